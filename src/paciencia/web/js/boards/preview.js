/**
 * A board drawn small, with every face showing, so that it can be checked against the real one.
 *
 * @import { Entered, Section } from "./draft.js"
 */
import { faceMarkup, loadArt } from "../art/faces.js";
import { addBox } from "../dom.js";
import { gettext } from "../i18n.js";
import { nameOf, readFace, shownFace } from "../rules/cards.js";
import { hiddenIn } from "./draft.js";

/** @param {string} face */
export const faceName = (face) => nameOf(readFace(face));

/** @param {string} face @param {Element} parent */
export function addCard(face, parent) {
  loadArt();
  const card = parent.appendChild(document.createElement("span"));
  card.className = "card-face";
  card.innerHTML = faceMarkup(shownFace(readFace(face)));
  return card;
}

export class Preview {
  /** @type {{name: string, cards: HTMLElement, labelled: HTMLElement, drawn?: Entered}[]} */
  #boxes;

  /**
   * @param {HTMLElement} element
   * @param {Section[]} sections
   * @param {(index: number) => void} [onChoose] makes each section a radio button
   */
  constructor(element, sections, onChoose) {
    const columns = sections.filter(({ pile }) => typeof pile === "number");
    element.style.setProperty("--columns", String(columns.length));
    element.replaceChildren();
    this.#boxes = sections.map(({ pile, name }, index) => {
      const box = addBox(typeof pile === "number" ? "pile" : "pile across", element);
      const caption = addBox("pile-name", box);
      caption.textContent = typeof pile === "number" ? String(pile + 1) : name;
      caption.ariaHidden = "true";
      if (!onChoose) box.role = "img";
      const cards = addBox("pile-cards", box);
      return { name, cards, labelled: onChoose ? addRadio(box, () => onChoose(index)) : box };
    });
  }

  /** @param {Entered[]} piles @param {number} [chosen] */
  show(piles, chosen) {
    for (const [index, box] of this.#boxes.entries()) {
      const pile = piles[index];
      if (box.labelled instanceof HTMLInputElement) box.labelled.checked = index === chosen;
      if (box.drawn === pile) continue;
      box.drawn = pile;
      box.cards.replaceChildren();
      const names = pile.faces.map((face, depth) => {
        const [card, isDown] = [faceName(face), depth < hiddenIn(pile)];
        addCard(face, box.cards).classList.toggle("is-down", isDown);
        return isDown ? gettext("%(card)s face down", { card }) : card;
      });
      const values = { pile: box.name, cards: names.join(", ") };
      box.labelled.ariaLabel = names.length
        ? gettext("%(pile)s: %(cards)s", values)
        : gettext("%(pile)s: empty", values);
    }
  }
}

/** @param {HTMLElement} box @param {() => void} onChoose */
function addRadio(box, onChoose) {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "pile" });
  radio.addEventListener("change", onChoose);
  return box.appendChild(radio);
}
