/**
 * Positions and moves. None is ever changed: playing a move gives a new position, which shares the
 * piles that the move has not touched.
 *
 * @import { Card } from "./cards.js"
 * @import { Pile, Variant } from "./variant.js"
 * @typedef {Record<Pile, Card[]>} Piles each from its most buried card to its top card
 *
 * @typedef {object} Position
 * @property {Variant} variant
 * @property {Piles} piles every one that the variant declares
 * @property {number[]} faceDown how many cards of each column are face down
 * @property {Card[][]} columns the same as in `piles`, as a list
 * @property {Card[][]} foundations likewise
 *
 * @typedef {{from: Pile, to: Pile, count: number}} Shift
 * @typedef {Shift | "deal"} Move
 */
import { foundationOf, isFoundation, pilesOf } from "./piles.js";

/**
 * @param {Variant} variant
 * @param {Partial<Piles>} filled the piles that are not empty
 * @param {number[]} [faceDown]
 * @returns {Position}
 */
export function makePosition(variant, filled, faceDown = Array(variant.columns).fill(0)) {
  /** @type {Piles} */
  const piles = {};
  for (const { id } of variant.piles) piles[id] = filled[id] ?? [];
  const columns = faceDown.map((_, column) => piles[column]);
  const foundations = pilesOf(variant, "foundation").map((pile) => piles[pile]);
  return { variant, piles, faceDown, columns, foundations };
}

/**
 * The position with other cards in some piles. A card that is uncovered turns up.
 * @param {Position} position
 * @param {Piles} changes
 */
export function withPiles({ variant, piles, faceDown }, changes) {
  const next = { ...piles, ...changes };
  const down = faceDown.map((count, at) => Math.min(count, Math.max(0, next[at].length - 1)));
  return makePosition(variant, next, down);
}

/**
 * The position with the move's cards lifted and put down.
 * @param {Position} position
 * @param {Shift} move
 */
export function shift(position, move) {
  const { piles } = position;
  const [{ from, count }, to] = [move, landingPile(position, move)];
  const [left, lifted] = [piles[from].slice(0, -count), piles[from].slice(-count)];
  return withPiles(position, { [from]: left, [to]: [...piles[to], ...lifted] });
}

/** @param {Position} position @param {Shift} move */
export const landingPile = (position, { from, to }) =>
  to === "f" ? foundationOf(cardAt(position, from).suit) : to;

/** Whether it brings a card back from a foundation. @param {Move} move */
export const bringsBack = (move) => move !== "deal" && isFoundation(move.from);

/** @param {Position} position @param {Pile} pile which is empty if the game lacks it */
export const cardsIn = ({ piles }, pile) => piles[pile] ?? [];

/** The lowest of the top `count` cards of a pile.
 * @param {Position} position @param {Pile} pile @param {number} [count] */
export function cardAt(position, pile, count = 1) {
  const cards = cardsIn(position, pile);
  return cards[cards.length - count];
}

/** @param {Position} position @param {Pile} pile */
export function faceDownIn(position, pile) {
  if (pile === "stock") return cardsIn(position, pile).length;
  return typeof pile === "number" ? position.faceDown[pile] : 0;
}

/**
 * How many face-up cards at the top of a column each follow the one beneath.
 * @param {Position} position
 * @param {Pile} column
 * @param {(under: Card, over: Card) => boolean} follows
 */
export function countRun(position, column, follows) {
  const [cards, down] = [position.piles[column], faceDownIn(position, column)];
  let start = Math.max(0, cards.length - 1);
  while (start > down && follows(cards[start - 1], cards[start])) start -= 1;
  return cards.length - start;
}

/** @param {Position} position */
export const cardsHome = ({ foundations }) =>
  foundations.reduce((sum, cards) => sum + cards.length, 0);

/** @param {Position} position */
export const isWon = ({ variant, piles }) =>
  variant.piles.every(({ id, kind }) => kind === "foundation" || !piles[id].length);

/** @param {Position} position */
export const hasHiddenCards = (position) =>
  position.variant.piles.some(({ id }) => faceDownIn(position, id) > 0);

/** Those of a board that was brought from elsewhere which its player has yet to see.
 * @param {Position} position */
export const unknownCards = ({ piles }) =>
  Object.values(piles).flatMap((cards) => cards.filter(({ rank }) => !rank));
