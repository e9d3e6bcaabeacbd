/**
 * A board that is being entered card by card. It is never changed: each edit gives a new draft.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Entered } from "./sections.js"
 * @typedef {object} Options
 * @property {boolean} isFresh whether the columns are as high, and as hidden, as in a new deal
 * @property {boolean} knowsHidden whether hidden cards are picked too, and not merely counted
 * @property {boolean} isLongFirst whether a new deal's longer columns are its first ones, as most
 *   apps have them, and not where we deal them
 * @typedef {object} Cards
 * @property {Entered[]} piles for each section
 * @property {number} at the section that takes the next card
 * @property {boolean} [wasRead] it is as it came from a text
 * @typedef {Options & Cards} Draft
 */
import { gettext } from "../i18n.js";
import { hasCopies, UNKNOWN } from "../rules/cards.js";
import { writePicked } from "./picked.js";
import { enteredIn, hiddenIn, sectionsOf, upTo } from "./sections.js";
import { packOf } from "./unknown.js";

const FACE = /^([A2-9TJQK][CDHS]|\?\?)$/;
/** Those of a draft that was stored before drafts had any. */
const FIRST_OPTIONS = { isFresh: true, knowsHidden: true, isLongFirst: false };

/** @param {Draft} draft */
export const hasPicks = ({ piles }) =>
  piles.some(({ faces }) => faces.some((face) => face !== UNKNOWN));

/** The edits that one game allows. */
export class Drafting {
  #variant;
  #ours;

  /** @param {Position} newDeal any, to tell how high each pile begins */
  constructor(newDeal) {
    this.#variant = newDeal.variant;
    this.sections = sectionsOf(newDeal);
    this.#ours = enteredIn(newDeal, this.sections);
    const heights = newDeal.columns.map((cards) => cards.length);
    const [least, most] = [Math.min(...heights), Math.max(...heights)];
    const long = [...heights.keys()].filter((at) => heights[at] === most);
    /** Where we deal the cards that are left over from the last whole row, if apps may differ. */
    this.longColumns = most === least + 1 && long.at(-1) !== long.length - 1 ? long : [];
  }

  /** The piles of a new deal. @param {Options} options */
  #fresh({ isLongFirst }) {
    if (!isLongFirst || !this.longColumns.length) return this.#ours;
    const { columns } = this.#variant;
    const sorted = this.#ours.slice(0, columns).sort((a, b) => b.faces.length - a.faces.length);
    return [...sorted, ...this.#ours.slice(columns)];
  }

  /** @param {Partial<Options>} [options] @returns {Draft} */
  empty({ isFresh = true, knowsHidden = !this.#variant.hidesCards, isLongFirst = true } = {}) {
    const options = { isFresh, knowsHidden, isLongFirst };
    const piles = this.#fresh(options).map(({ down }) => ({
      faces: knowsHidden ? [] : Array(down).fill(UNKNOWN),
      down: 0,
    }));
    return { ...options, piles, at: 0 };
  }

  /** @param {Position} position @returns {Draft | null} Null if its stock is beyond any deal's. */
  of(position) {
    if (sectionsOf(position).length > this.sections.length) return null;
    const entered = enteredIn(position, this.sections);
    /** @param {Entered} pile @param {number} at */
    const hidden = ({ faces, down }, at) =>
      this.sections[at].kind === "stock" ? faces : faces.slice(0, down);
    const faces = entered.flatMap(hidden);
    const knowsHidden = !faces.length || faces.some((face) => face !== UNKNOWN);
    const piles = entered.map((pile, at) =>
      !knowsHidden && this.sections[at].kind === "stock" ? { faces: [], down: 0 } : pile,
    );
    return { isFresh: false, knowsHidden, isLongFirst: true, piles, at: 0, wasRead: true };
  }

  /** @param {any} stored which may be anything @returns {Draft} */
  restore(stored) {
    /** @param {any} pile */
    const isPile = (pile) =>
      Number.isInteger(pile?.down) &&
      pile.faces?.every?.((/** @type {string} */ face) => FACE.test(face));
    // An earlier release had no section for the foundations.
    const piles = this.sections.map((_, at) => stored?.piles?.[at] ?? { faces: [], down: 0 });
    const isWhole = stored?.piles?.[stored.at] && piles[stored.at] && piles.every(isPile);
    if (!isWhole || !("isFresh" in stored || hasPicks({ ...stored, piles }))) return this.empty();
    return { ...FIRST_OPTIONS, ...stored, piles };
  }

  /** @param {Draft} draft @param {Partial<Options>} change @returns {Draft} */
  with(draft, change) {
    const next = { ...draft, ...change };
    if (!hasPicks(draft) && !("isFresh" in change)) return this.empty(next);
    if (next.isLongFirst !== draft.isLongFirst) return this.#relaid(next);
    return this.isOffered(next, next.at) ? next : { ...next, at: 0 };
  }

  /** The same picks, in columns of the heights that the options now give. @param {Draft} draft */
  #relaid(draft) {
    const { columns } = this.#variant;
    const picks = draft.piles.slice(0, columns).flatMap(({ faces }) => faces);
    const piles = this.#fresh(draft).map(({ faces: { length }, down }, at) => {
      if (at >= columns) return draft.piles[at];
      if (draft.knowsHidden) return { faces: picks.splice(0, length), down };
      const shown = draft.piles[at].faces.filter((face) => face !== UNKNOWN);
      return { faces: [...Array(down).fill(UNKNOWN), ...shown], down: 0 };
    });
    const unfinished = this.#fresh(draft).findIndex(
      ({ faces }, at) => at < columns && piles[at].faces.length < faces.length,
    );
    return { ...draft, piles, at: unfinished < 0 ? draft.at : unfinished };
  }

  /** Whether a section is on show, as one that cards may be picked for.
   * @param {Draft} draft @param {number} at */
  isOffered({ piles, isFresh, knowsHidden }, at) {
    const { kind } = this.sections[at];
    if (kind === "column" || piles[at].faces.length) return true;
    return kind === "stock" ? knowsHidden : !isFresh;
  }

  /** The next section on show, if there is one. @param {Draft} draft */
  following(draft) {
    return [...this.sections.keys()].find((at) => at > draft.at && this.isOffered(draft, at));
  }

  /** @param {Draft} draft */
  #placed({ piles }) {
    return piles.flatMap(({ faces }, at) =>
      this.sections[at].kind === "foundation" ? faces.flatMap(upTo) : faces,
    );
  }

  /** How many of each card of the pack are still to be had. @param {Draft} draft */
  left(draft) {
    /** @type {Record<string, number>} */
    const left = {};
    for (const face of packOf(this.#variant)) left[face] = (left[face] ?? 0) + 1;
    for (const face of this.#placed(draft)) if (face in left) left[face] -= 1;
    return left;
  }

  /** Beside unknown cards, those that lie nowhere else are the stock, and otherwise they are home.
   * @param {Draft} draft */
  unknownStock(draft) {
    const placed = this.#placed(draft);
    const isPartial = !draft.knowsHidden || placed.includes(UNKNOWN);
    return isPartial ? packOf(this.#variant).length - placed.length : 0;
  }

  /** @param {Draft} draft */
  isFull({ piles, at }) {
    const { kind, room } = this.sections[at];
    return kind !== "foundation" && piles[at].faces.length >= room;
  }

  /** On the foundations a card stands for its whole pile.
   * @param {Draft} draft @param {string} face */
  add(draft, face) {
    const { faces, down } = draft.piles[draft.at];
    if (this.sections[draft.at].kind === "foundation") {
      if (face === UNKNOWN) return draft;
      const tops = hasCopies(this.#variant.suits)
        ? [...faces, `K${face[1]}`]
        : [...faces.filter((top) => top[1] !== face[1]), face];
      return withPile(draft, { faces: tops, down });
    }
    const { isFresh } = draft;
    const fresh = this.#fresh(draft)[draft.at];
    const pile = { faces: [...faces, face], down: isFresh && !faces.length ? fresh.down : down };
    const added = withPile(draft, pile);
    const isDone = this.isFull(added) || (isFresh && pile.faces.length === fresh.faces.length);
    return isDone ? { ...added, at: this.following(added) ?? draft.at } : added;
  }

  /** From a pile with no pick it goes back, as Backspace does at the start of a line.
   * @param {Draft} draft */
  takeOff(draft) {
    const at = draft.piles.findLastIndex(
      ({ faces }, index) =>
        index <= draft.at && faces.length && (draft.knowsHidden || faces.at(-1) !== UNKNOWN),
    );
    if (at < 0) return draft;
    const { faces, down } = draft.piles[at];
    return withPile({ ...draft, at }, { faces: faces.slice(0, -1), down: faces[1] ? down : 0 });
  }

  /** @param {Draft} draft @param {1 | -1} change in how many cards are hidden */
  hide(draft, change) {
    const { faces, down } = draft.piles[draft.at];
    const isColumn = this.sections[draft.at].kind === "column";
    if (change < 0 ? faces[0] === UNKNOWN : !(draft.knowsHidden && isColumn)) {
      const changed = change < 0 ? faces.slice(1) : [UNKNOWN, ...faces];
      return withPile(draft, { faces: changed, down: down && down + change });
    }
    const hidden = hiddenIn({ faces, down: hiddenIn({ faces, down }) + change });
    return isColumn ? withPile(draft, { faces, down: hidden }) : draft;
  }

  /** @param {Draft} draft */
  write(draft) {
    if (!hasPicks(draft)) throw new Error(gettext("Pick the cards first."));
    return writePicked(this.#variant, this.sections, draft.piles, this.unknownStock(draft));
  }
}

/** @param {Draft} draft @param {Entered} pile @returns {Draft} */
function withPile(draft, pile) {
  return { ...draft, piles: draft.piles.with(draft.at, pile), wasRead: false };
}
