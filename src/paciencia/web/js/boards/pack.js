/**
 * The pack as a keypad: a card is named by one tap, or by typing its rank and suit.
 *
 * @import { Variant } from "../rules/variant.js"
 */
import { suitMarkup } from "../art/faces.js";
import { addBox, update } from "../dom.js";
import { ngettext, pgettext } from "../i18n.js";
import {
  hasCopies,
  nameOf,
  RANK_LETTERS,
  rankSign,
  readFace,
  SUITS,
  shownSuit,
} from "../rules/cards.js";
import { ourSuits } from "./suits.js";

/** Black and red by turns, so that a neighbouring suit is not picked by mistake. */
const SUIT_ORDER = "SHCD";
/** By their keys. The English letters stay, unless this language's cards give them another sense.
 * @type {Record<string, string>} */
const TYPED_RANKS = Object.fromEntries([
  ...[...RANK_LETTERS].map((letter) => [letter, letter]),
  ...[...RANK_LETTERS].map((letter) => [rankSign(letter)[0].toUpperCase(), letter]),
  ["1", "A"],
  ["0", "T"],
]);
// Translators: a capital each for clubs, diamonds, hearts and spades. A rank's letter may be reused.
const SUIT_KEYS = pgettext("the keys for the suits", "C D H S").split(" ");

/** @param {string} face */
export const faceName = (face) => nameOf(readFace(face));

/** Write a card's rank and suit in an element, as in its corner.
 * @param {HTMLElement} element @param {string} face */
export function drawIndex(element, [rank, suit]) {
  element.className = `index suit-${shownSuit(suit)}`;
  element.innerHTML = `<b aria-hidden="true" translate="no">${rankSign(rank)}</b>${suitMarkup(shownSuit(suit))}`;
}

export class Pack {
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  #typedRank = "";
  #element;
  #variant;
  #onPick;

  /** @param {HTMLElement} element @param {Variant} variant @param {(face: string) => void} onPick */
  constructor(element, variant, onPick) {
    this.#element = element;
    this.#variant = variant;
    this.#onPick = onPick;
    element.dataset.suits = String(ourSuits(variant).length);
    this.draw();
  }

  /** In the suits that are now in use. */
  draw() {
    /** @param {string} suit */
    const place = (suit) => SUIT_ORDER.indexOf(shownSuit(suit));
    this.#keys.clear();
    this.#element.replaceChildren();
    for (const suit of ourSuits(this.#variant).sort((a, b) => place(a) - place(b))) {
      const row = addBox("suit", this.#element);
      for (const face of [...RANK_LETTERS].map((letter) => letter + suit)) {
        const key = row.appendChild(document.createElement("button"));
        Object.assign(key, { type: "button", tabIndex: this.#keys.size ? -1 : 0 });
        drawIndex(key, face);
        key.addEventListener("click", () => this.#onPick(face));
        key.addEventListener("focus", () => {
          for (const other of this.#keys.values()) other.tabIndex = other === key ? 0 : -1;
        });
        this.#keys.set(face, key);
      }
    }
  }

  /** @param {((face: string) => number) | null} countLeft null if any card may be picked */
  show(countLeft) {
    const isCounted = countLeft && hasCopies(this.#variant.suits);
    for (const [face, key] of this.#keys) {
      const [card, left] = [faceName(face), countLeft?.(face) ?? 1];
      update(key, {
        "aria-label": isCounted
          ? ngettext("%(card)s, %(count)s left", "%(card)s, %(count)s left", left, { card })
          : String(card),
        "aria-disabled": String(left <= 0),
      });
    }
  }

  focus() {
    [...this.#keys.values()].find((key) => key.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it meant something here */
  press(event) {
    return this.#steer(event) || (!event.repeat && this.#type(event.key.toUpperCase()));
  }

  /** @param {KeyboardEvent} event */
  #steer({ key, target }) {
    const keys = [...this.#keys.values()];
    const at = keys.indexOf(/** @type {HTMLButtonElement} */ (target));
    const row = RANK_LETTERS.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[key];
    if (at < 0 || !step) return false;
    keys[at + step]?.focus();
    return true;
  }

  /** @param {string} key in upper case */
  #type(key) {
    const suits = ourSuits(this.#variant);
    // A letter that could be either, as T is in French, is a suit once a rank has been typed.
    let suit =
      this.#typedRank && suits.find((it) => shownSuit(it) === SUITS[SUIT_KEYS.indexOf(key)]);
    if (!suit) {
      if (!(key in TYPED_RANKS)) return false;
      this.#typedRank = TYPED_RANKS[key];
      // With one suit the rank is enough, but a 1 may be the start of 10.
      if (suits.length > 1 || key === "1") return true;
      suit = suits[0];
    }
    const face = this.#typedRank + suit;
    this.#typedRank = "";
    this.#onPick(face);
    return true;
  }
}
