/**
 * A board that is being entered card by card. It is never changed: each edit gives a new draft.
 *
 * @import { Position } from "../rules/position.js"
 * @typedef {object} Pile a column or, after the columns, one deal of the stock
 * @property {string[]} faces
 * @property {number} down how many are face down, once it is high enough to hold them
 * @typedef {object} Draft
 * @property {Pile[]} piles
 * @property {number} at the pile that takes the next card
 * @property {boolean} [wasRead] it is as it came from a text
 */
import { faceOf } from "../rules/position.js";

/** @param {Position} position @param {number} deals @returns {Pile[]} */
export function pilesOf({ columns, faceDown, stock }, deals = stock.length / columns.length) {
  const width = columns.length;
  const rows = Array.from({ length: deals }, (_, row) => stock.slice(row * width).slice(0, width));
  return [...columns, ...rows].map((cards, index) => ({
    faces: cards.map(faceOf),
    down: faceDown[index] ?? 0,
  }));
}

/** A top card is always face up.
 * @param {Pile} pile */
export const hiddenIn = ({ faces, down }) => Math.max(0, Math.min(down, faces.length - 1));

/** The edits that one game allows. */
export class Drafting {
  #variant;
  #fresh;

  /** @param {Position} newDeal any, to tell how high each pile begins */
  constructor(newDeal) {
    this.#variant = newDeal.variant;
    this.#fresh = pilesOf(newDeal);
  }

  /** @returns {Draft} */
  empty() {
    return { piles: this.#fresh.map(() => ({ faces: [], down: 0 })), at: 0 };
  }

  /** @param {Position} position @returns {Draft | null} Null if its stock is beyond any deal's. */
  of(position) {
    const deals = this.#fresh.length - this.#variant.columns;
    if (position.stock.length > deals * this.#variant.columns) return null;
    return { piles: pilesOf(position, deals), at: 0, wasRead: true };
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
    return at >= this.#variant.columns && piles[at].faces.length >= this.#variant.columns;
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

  /** For the server's reader, which finds any fault but a short deal: it sees only the whole stock.
   * @param {Draft} draft */
  write({ piles }) {
    const width = this.#variant.columns;
    const deals = piles.slice(width).map((pile) => pile.faces);
    const short = deals.findIndex((faces) => faces.length % width);
    if (short >= 0) {
      throw new Error(`Deal ${short + 1} of the stock needs a card for each of ${width} columns.`);
    }
    if (!piles.some((pile) => pile.faces.length)) throw new Error("Pick the cards first.");
    const columns = piles.slice(0, width).map((pile) => {
      const words = pile.faces.map((face, depth) => (depth < hiddenIn(pile) ? `<${face}>` : face));
      return `: ${words.join(" ")}`;
    });
    return [...columns, `Stock: ${deals.flat().join(" ")}`].join("\n");
  }
}

/** @param {Draft} draft @param {Pile} pile @returns {Draft} */
function withPile({ piles, at }, pile) {
  return { piles: piles.with(at, pile), at };
}
