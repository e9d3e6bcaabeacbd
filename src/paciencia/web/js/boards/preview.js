/**
 * A board drawn small, with every known face showing, so that it can be checked against the real one.
 *
 * @import { Entered, Section } from "./sections.js"
 */
import { faceMarkup, loadArt } from "../art/faces.js";
import { addBox } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { readFace, shownFace, UNKNOWN } from "../rules/cards.js";
import { faceName } from "./pack.js";
import { hiddenIn } from "./sections.js";

export class Preview {
  /** @type {{name: string, box: HTMLElement, cards: HTMLElement, labelled: HTMLElement, drawn?: Entered}[]} */
  #boxes;

  /**
   * @param {HTMLElement} element
   * @param {Section[]} sections
   * @param {(index: number) => void} [onChoose] makes each section a radio button
   */
  constructor(element, sections, onChoose) {
    loadArt();
    const columns = sections.filter(({ kind }) => kind === "column").length;
    element.style.setProperty("--columns", String(columns));
    element.replaceChildren();
    this.#boxes = sections.map(({ pile, name, room }, index) => {
      const box = addBox(typeof pile === "number" ? "pile" : "pile across", element);
      box.style.setProperty("--span", String(Math.min(room, columns)));
      const caption = addBox("pile-name", box);
      caption.textContent = typeof pile === "number" ? String(pile + 1) : name;
      caption.ariaHidden = "true";
      if (!onChoose) box.role = "img";
      const cards = addBox("pile-cards", box);
      return { name, box, cards, labelled: onChoose ? addRadio(box, () => onChoose(index)) : box };
    });
  }

  /** @param {Entered[]} piles @param {(index: number) => boolean} isShown @param {number} [chosen] */
  show(piles, isShown, chosen) {
    for (const [index, box] of this.#boxes.entries()) {
      const pile = piles[index];
      box.box.hidden = !isShown(index);
      if (box.labelled instanceof HTMLInputElement) box.labelled.checked = index === chosen;
      if (box.drawn === pile) continue;
      box.drawn = pile;
      const down = box.box.matches(".across") ? 0 : hiddenIn(pile);
      box.cards.replaceChildren(...pile.faces.map((face, depth) => drawCard(face, depth < down)));
      const values = { pile: box.name, cards: namesOf(pile.faces, down) };
      box.labelled.ariaLabel = pile.faces.length
        ? gettext("%(pile)s: %(cards)s", values)
        : gettext("%(pile)s: empty", values);
    }
  }
}

/** @param {string} face @param {boolean} isDown */
function drawCard(face, isDown) {
  const card = document.createElement("span");
  card.className = face === UNKNOWN ? "card-back" : "card-face";
  card.classList.toggle("is-down", isDown);
  if (face !== UNKNOWN) card.innerHTML = faceMarkup(shownFace(readFace(face)));
  return card;
}

/** The unknown cards at the bottom are counted, not listed.
 * @param {string[]} faces @param {number} down */
function namesOf(faces, down) {
  const unknown = [...faces, ""].findIndex((face) => face !== UNKNOWN);
  const names = faces.map((face, depth) => {
    const card = faceName(face);
    return depth < down ? gettext("%(card)s face down", { card }) : card;
  });
  const count = ngettext("%(count)s unknown card", "%(count)s unknown cards", unknown);
  return unknown ? [count, ...names.slice(unknown)] : names;
}

/** @param {HTMLElement} box @param {() => void} onChoose */
function addRadio(box, onChoose) {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "pile" });
  radio.addEventListener("change", onChoose);
  return box.appendChild(radio);
}
