/**
 * A board drawn small, with every face showing, so that it can be checked against the real one.
 *
 * @import { Pile } from "./draft.js"
 */
import { faceMarkup, loadArt } from "../art/faces.js";
import { addBox } from "../dom.js";
import { nameOf, RANK_LETTERS } from "../rules/position.js";
import { hiddenIn } from "./draft.js";

/** @param {string} face */
export const faceName = ([letter, suit]) =>
  nameOf({ rank: RANK_LETTERS.indexOf(letter) + 1, suit });

/** @param {string} face @param {Element} parent */
export function addCard(face, parent) {
  loadArt();
  const card = parent.appendChild(document.createElement("span"));
  card.className = "card-face";
  card.innerHTML = faceMarkup(face);
  return card;
}

export class Layout {
  #width;
  /** @type {{box: HTMLElement, cards: HTMLElement, named: HTMLElement, drawn?: Pile}[]} */
  #places = [];

  /**
   * @param {HTMLElement} element
   * @param {number} width how many of the piles are columns
   * @param {number} count
   * @param {(index: number) => void} [onChoose] makes each pile a radio button
   */
  constructor(element, width, count, onChoose) {
    this.#width = width;
    element.style.setProperty("--columns", String(width));
    element.replaceChildren();
    for (let index = 0; index < count; index += 1) {
      const box = addBox(index < width ? "pile" : "pile across", element);
      const caption = addBox("pile-name", box);
      caption.textContent = index < width ? String(index + 1) : this.nameOf(index);
      caption.ariaHidden = "true";
      const cards = addBox("pile-cards", box);
      this.#places.push({
        box,
        cards,
        named: onChoose ? addRadio(box, () => onChoose(index)) : box,
      });
      if (!onChoose) box.role = "img";
    }
  }

  /** @param {number} index */
  nameOf(index) {
    return index < this.#width ? `Column ${index + 1}` : `Stock, deal ${index - this.#width + 1}`;
  }

  /** @param {Pile[]} piles @param {number} [chosen] */
  show(piles, chosen) {
    for (const [index, place] of this.#places.entries()) {
      const pile = piles[index];
      if (place.named instanceof HTMLInputElement) place.named.checked = index === chosen;
      if (place.drawn === pile) continue;
      place.drawn = pile;
      place.cards.replaceChildren();
      const names = pile.faces.map((face, depth) => {
        const isDown = depth < hiddenIn(pile);
        addCard(face, place.cards).classList.toggle("is-down", isDown);
        return faceName(face) + (isDown ? " face down" : "");
      });
      place.named.ariaLabel = `${this.nameOf(index)}: ${names.join(", ") || "empty"}`;
    }
  }
}

/** @param {HTMLElement} box @param {() => void} onChoose */
function addRadio(box, onChoose) {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "pile" });
  radio.addEventListener("change", onChoose);
  return box.appendChild(radio);
}
