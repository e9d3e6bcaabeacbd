/**
 * A board as the picker and the preview lay it out, which follows from its game's declared piles.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Kind, Pile } from "../rules/variant.js"
 * @typedef {object} Section where cards are entered: a pile, one deal of a stock that has rows, or
 *   all the foundations
 * @property {Pile} pile
 * @property {Kind} kind
 * @property {string} name
 * @property {number} room for how many cards
 * @typedef {object} Entered the cards of a section: a stock's in dealing order, and of the
 *   foundations only the top ones
 * @property {string[]} faces
 * @property {number} down how many are face down, once it is high enough to hold them
 */
import { gettext } from "../i18n.js";
import { faceOf, RANK_LETTERS, UNKNOWN } from "../rules/cards.js";
import { pileTitle } from "../words.js";

/**
 * The columns, the other piles as they are declared, and last the foundations.
 * @param {Position} position which says how many rows a stock has
 * @returns {Section[]}
 */
export function sectionsOf({ variant, piles, foundations }) {
  const columns = variant.piles.filter(({ kind }) => kind === "column");
  const others = variant.piles.filter(({ kind }) => kind !== "column" && kind !== "foundation");
  const sections = [...columns, ...others].flatMap(({ id: pile, kind, fan }) => {
    if (fan.group === 1)
      return { pile, kind, name: pileTitle(pile), room: kind === "cell" ? 1 : Infinity };
    return Array.from({ length: piles[pile].length / fan.group }, (_, row) => {
      const name = gettext("Stock, deal %(number)s", { number: row + 1 });
      return { pile, kind, name, room: fan.group };
    });
  });
  const name = gettext("Foundations");
  return [...sections, { pile: "f", kind: "foundation", name, room: foundations.length }];
}

/** @param {Position} position @param {Section[]} sections @returns {Entered[]} */
export function enteredIn({ piles, faceDown, foundations }, sections) {
  const stock = [...(piles.stock ?? [])].reverse();
  const tops = foundations.flatMap((cards) => cards.slice(-1));
  return sections.map(({ pile, room }) => ({
    faces: (pile === "stock" ? stock.splice(0, room) : (piles[pile] ?? tops)).map(faceOf),
    down: typeof pile === "number" ? faceDown[pile] : 0,
  }));
}

/** How many cards of a column are face down: never its top one, and always an unknown one.
 * @param {Entered} column */
export const hiddenIn = ({ faces, down }) =>
  Math.max(Math.min(down, faces.length - 1), faces.lastIndexOf(UNKNOWN) + 1);

/** A foundation's cards, from the Ace up. @param {string} top */
export const upTo = ([rank, suit]) =>
  [...RANK_LETTERS.slice(0, RANK_LETTERS.indexOf(rank) + 1)].map((letter) => letter + suit);
