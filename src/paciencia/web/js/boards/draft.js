/**
 * A board that is being entered card by card. It is never changed: each edit gives a new draft.
 *
 * @import { Piles, Position } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 * @typedef {object} Section where cards are entered: a pile, or one deal of a stock that has rows
 * @property {Pile} pile
 * @property {string} name
 * @property {number} room for how many cards
 * @typedef {object} Entered the cards of a section, with a stock's in dealing order
 * @property {string[]} faces
 * @property {number} down how many are face down, once it is high enough to hold them
 * @typedef {object} Draft
 * @property {Entered[]} piles for each section
 * @property {number} at the section that takes the next card
 * @property {boolean} [wasRead] it is as it came from a text
 */
import { gettext } from "../i18n.js";
import { faceOf, hasCopies, RANK_LETTERS, readFace } from "../rules/cards.js";
import { writeBoard } from "../rules/notation.js";
import { makePosition } from "../rules/position.js";
import { pileTitle } from "../words.js";

/**
 * The columns, and then every other pile but the foundations, which follow from what is absent.
 * @param {Position} position which says how many rows a stock has
 * @returns {Section[]}
 */
export function sectionsOf({ variant, piles }) {
  const columns = variant.piles.filter(({ kind }) => kind === "column");
  const others = variant.piles.filter(({ kind }) => kind !== "column" && kind !== "foundation");
  return [...columns, ...others].flatMap(({ id: pile, kind, fan }) => {
    if (fan.group === 1)
      return { pile, name: pileTitle(pile), room: kind === "cell" ? 1 : Infinity };
    return Array.from({ length: piles[pile].length / fan.group }, (_, row) => {
      const name = gettext("Stock, deal %(number)s", { number: row + 1 });
      return { pile, name, room: fan.group };
    });
  });
}

/** @param {Position} position @param {Section[]} sections @returns {Entered[]} */
export function enteredIn({ piles, faceDown }, sections) {
  const stock = [...(piles.stock ?? [])].reverse();
  return sections.map(({ pile, room }) => ({
    faces: (pile === "stock" ? stock.splice(0, room) : piles[pile]).map(faceOf),
    down: typeof pile === "number" ? faceDown[pile] : 0,
  }));
}

/** A top card is always face up.
 * @param {Entered} pile */
export const hiddenIn = ({ faces, down }) => Math.max(0, Math.min(down, faces.length - 1));

/** The edits that one game allows. */
export class Drafting {
  #variant;
  #fresh;

  /** @param {Position} newDeal any, to tell how high each pile begins */
  constructor(newDeal) {
    this.#variant = newDeal.variant;
    this.sections = sectionsOf(newDeal);
    this.#fresh = enteredIn(newDeal, this.sections);
  }

  /** @returns {Draft} */
  empty() {
    return { piles: this.#fresh.map(() => ({ faces: [], down: 0 })), at: 0 };
  }

  /** @param {Position} position @returns {Draft | null} Null if its stock is beyond any deal's. */
  of(position) {
    if (sectionsOf(position).length > this.sections.length) return null;
    return { piles: enteredIn(position, this.sections), at: 0, wasRead: true };
  }

  /** @param {any} stored which may be anything @returns {Draft} */
  restore(stored) {
    /** @param {any} pile */
    const isPile = (pile) =>
      Number.isInteger(pile?.down) &&
      pile.faces?.every?.((/** @type {string} */ face) => /^[A2-9TJQK][CDHS]$/.test(face));
    const isWhole = stored?.piles?.length === this.#fresh.length && stored.piles.every?.(isPile);
    return isWhole && stored.piles[stored.at] ? stored : this.empty();
  }

  /** @param {Draft} draft @param {string} face */
  left({ piles }, face) {
    const inPack = this.#variant.suits.split(face[1]).length - 1;
    return inPack - piles.flatMap((pile) => pile.faces).filter((it) => it === face).length;
  }

  /** @param {Draft} draft */
  isFull({ piles, at }) {
    return piles[at].faces.length >= this.sections[at].room;
  }

  /**
   * @param {Draft} draft
   * @param {string} face
   * @param {boolean} isFresh whether the columns are as high, and as hidden, as in a new deal
   */
  add(draft, face, isFresh) {
    const { faces, down } = draft.piles[draft.at];
    const fresh = this.#fresh[draft.at];
    const pile = { faces: [...faces, face], down: isFresh && !faces.length ? fresh.down : down };
    const added = withPile(draft, pile);
    const isDone = this.isFull(added) || (isFresh && pile.faces.length === fresh.faces.length);
    return isDone ? { ...added, at: Math.min(draft.at + 1, draft.piles.length - 1) } : added;
  }

  /** From an empty pile it goes back, as Backspace does at the start of a line.
   * @param {Draft} draft */
  takeOff(draft) {
    const at = draft.piles.findLastIndex((pile, index) => index <= draft.at && pile.faces.length);
    if (at < 0) return draft;
    const { faces, down } = draft.piles[at];
    return withPile({ ...draft, at }, { faces: faces.slice(0, -1), down: faces[1] ? down : 0 });
  }

  /** @param {Draft} draft @param {number} change in how many cards are face down */
  hide(draft, change) {
    const pile = draft.piles[draft.at];
    const down = hiddenIn({ ...pile, down: hiddenIn(pile) + change });
    return draft.at < this.#variant.columns ? withPile(draft, { ...pile, down }) : draft;
  }

  /**
   * Whether it is certainly a position of the game, so that it can be solved with no server to read
   * it: the absent cards are such as can have gone home, and no column shows a whole suit in order.
   * @param {Draft} draft
   */
  isPlainlyValid(draft) {
    const { suits } = this.#variant;
    const shown = draft.piles.map((pile) => pile.faces.slice(hiddenIn(pile)).reverse().join(""));
    return [...new Set(suits)].every((suit) => {
      const faces = [...RANK_LETTERS].map((letter) => letter + suit);
      const absent = faces.map((face) => this.left(draft, face));
      // Copies go home as whole suits, and a single pack's cards from the Ace up.
      const areHome = absent.every((count, at) =>
        hasCopies(suits) ? count === absent[0] : count <= (absent[at - 1] ?? 1),
      );
      return areHome && !shown.some((cards) => cards.includes(faces.join("")));
    });
  }

  /** For the server's reader, which finds any fault but a short deal: it sees only the whole stock.
   * @param {Draft} draft */
  write({ piles: entered }) {
    const { columns } = this.#variant;
    const short = this.sections.findIndex(
      ({ room }, at) => entered[at].faces.length % room > 0 && room < Infinity,
    );
    if (short >= 0) {
      const values = { deal: short - columns + 1, columns };
      throw new Error(
        gettext("Deal %(deal)s of the stock needs a card for each of %(columns)s columns.", values),
      );
    }
    if (!entered.some(({ faces }) => faces.length))
      throw new Error(gettext("Pick the cards first."));
    /** @type {Piles} */
    const piles = {};
    for (const [at, { pile }] of this.sections.entries()) {
      const cards = entered[at].faces.map((face) => ({ id: 0, ...readFace(face) }));
      piles[pile] = [...(piles[pile] ?? []), ...cards];
    }
    piles.stock?.reverse();
    return writeBoard(makePosition(this.#variant, piles, entered.slice(0, columns).map(hiddenIn)));
  }
}

/** @param {Draft} draft @param {Entered} pile @returns {Draft} */
function withPile({ piles, at }, pile) {
  return { piles: piles.with(at, pile), at };
}
