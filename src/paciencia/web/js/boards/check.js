/**
 * Checking a board with no server. This only accepts: the server's reader says what is wrong.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 */
import { faceOf, hasCopies, RANK_LETTERS } from "../rules/cards.js";
import { dealBoard } from "../rules/deals.js";
import { readBoard, writeBoard } from "../rules/notation.js";
import { declared } from "../rules/piles.js";
import { cardsIn, unknownCards } from "../rules/position.js";
import { packOf, unnamedFaces } from "./unknown.js";

/** Any new deal tells how high each pile begins. @param {Variant} variant */
export const newDealOf = (variant) => readBoard(variant, dealBoard(variant, 1n));

/**
 * @param {Variant} variant
 * @param {string} text which may be anything
 * @returns {Position | null} if the text is in our exact form, and certainly a board of the game
 */
export function readIfValid(variant, text) {
  try {
    const position = readBoard(variant, text);
    const whole = writeBoard(position).trim();
    const isExact = [whole, whole.replace(/^Foundations:.*\n/, "")].includes(text.trim());
    return isExact && isPlainlyValid(position) ? position : null;
  } catch {
    return null;
  }
}

/** @param {Position} position */
export function isPlainlyValid(position) {
  const { variant, piles, columns } = position;
  const unknown = unknownCards(position).length;
  return (
    columns.length === variant.columns &&
    Object.values(piles).flat().length === packOf(variant).length &&
    unnamedFaces(position).length === unknown &&
    (variant.hidesCards || !(unknown || position.faceDown.some(Boolean))) &&
    stockFits(position) &&
    columns.every((_, column) => columnFits(position, column))
  );
}

/** @param {Position} position */
export function stockFits(position) {
  const { variant } = position;
  const [stock, waste] = [cardsIn(position, "stock"), cardsIn(position, "waste")];
  const atFirst = cardsIn(newDealOf(variant), "stock");
  return stock.length % rowOf(variant) === 0 && stock.length + waste.length <= atFirst.length;
}

/** How many cards of the stock lie together as one deal. @param {Variant} variant */
export const rowOf = (variant) => declared(variant, "stock")?.fan.group ?? 1;

/** @param {Position} position @param {number} column */
function columnFits(position, column) {
  const { variant, columns, faceDown } = position;
  const shown = columns[column].slice(faceDown[column]);
  if (!shown.length) return !faceDown[column];
  if (hasCopies(variant.suits)) {
    // A whole suit would have left by itself.
    const faces = shown.map(faceOf).reverse().join("");
    return ![...variant.suits].some((suit) => faces.includes([...RANK_LETTERS, ""].join(suit)));
  }
  // Where one card shows at first and none is dealt onto it, the others can only have been built.
  const wereBuilt = variant.hidesCards && rowOf(variant) === 1;
  const isRun = variant.rules.runLength(position, column) === shown.length;
  return !wereBuilt || (isRun && faceDown[column] < columns.length);
}
