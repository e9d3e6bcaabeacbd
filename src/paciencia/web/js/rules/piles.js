/**
 * What a variant's declaration says of its piles.
 *
 * @import { Declaration, Fan, Kind, Pile } from "./variant.js"
 */

/** @param {Declaration} variant @param {Pile} pile */
export const declared = ({ piles }, pile) => piles.find(({ id }) => id === pile);

/** @param {Declaration} variant @param {Kind} kind */
export const pilesOf = ({ piles }, kind) =>
  piles.filter((pile) => pile.kind === kind).map(({ id }) => id);

/** @param {Declaration} variant */
export const hasWaste = (variant) => declared(variant, "waste") !== undefined;

/** Whether a player may move its cards.
 * @param {Declaration} variant @param {Pile} pile */
export const isSource = (variant, pile) => declared(variant, pile)?.isSource ?? false;

/** @param {Pile} pile */
export const isFoundation = (pile) => typeof pile === "string" && pile[0] === "f";

/** @param {Pile} pile @returns {number} which cell it is, counted from 1; 0 if it is none */
export const cellNumber = (pile) =>
  typeof pile === "string" && pile[0] === "c" ? Number(pile.slice(1)) : 0;

/** Only in a pack without copies does a foundation belong to a suit.
 * @param {string} suit */
export const foundationOf = (suit) => `f${suit.toLowerCase()}`;

/** @param {Pile} pile @returns {Pile} how a move names it as its target */
export const targetOf = (pile) => (isFoundation(pile) ? "f" : pile);

/**
 * How many steps from its pile's base a card lies.
 * @param {Fan} fan
 * @param {number} index of the card, from the bottom
 * @param {number} height of the pile
 */
export function stepsOut({ shown, group }, index, height) {
  const covered = Math.max(0, Math.ceil(height / group) - shown);
  return Math.max(0, Math.floor(index / group) - covered);
}
