/**
 * The reader's questions about a text that can be read in more ways than one.
 *
 * @import { Question } from "./reader.js"
 */
import { addBox } from "../dom.js";

/**
 * @param {HTMLElement} element
 * @param {Question[]} questions
 * @param {(choices: string[]) => void} onAnswer is given the answer to each that has one
 */
export function showQuestions(element, questions, onAnswer) {
  element.replaceChildren();
  for (const [nth, { text, chosen, choices }] of questions.entries()) {
    const group = element.appendChild(document.createElement("fieldset"));
    group.appendChild(document.createElement("legend")).textContent = text;
    const row = addBox("answers", group);
    for (const { id, text } of choices) {
      const radio = { type: "radio", name: `question-${nth}`, value: id, checked: id === chosen };
      const label = row.appendChild(document.createElement("label"));
      label.append(Object.assign(document.createElement("input"), radio), text);
    }
    group.addEventListener("change", () => {
      const radios = [...element.querySelectorAll("input")];
      onAnswer(radios.filter(({ checked }) => checked).map(({ value }) => value));
    });
  }
}
