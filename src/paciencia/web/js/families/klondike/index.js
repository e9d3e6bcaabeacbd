/**
 * Klondike: seven columns, and a stock that is drawn onto a waste as often as the player likes.
 *
 * @import { Family } from "../../rules/family.js"
 * @import { Move, Piles, Position } from "../../rules/position.js"
 * @import { Variant } from "../../rules/variant.js"
 */
import { gettext } from "../../i18n.js";
import { homeByColour, refuseColour, refuseGroup, runLength } from "../../rules/alternating.js";
import { KING } from "../../rules/cards.js";
import { lowestHome } from "../../rules/family.js";
import { offer } from "../../rules/offered.js";
import { isFoundation } from "../../rules/piles.js";
import { cardAt, isWon, makePosition, shift, withPiles } from "../../rules/position.js";
import { legalMoves } from "../../rules/rules.js";

const POINTS = { fromWaste: 5, turnedUp: 5, home: 10, backFromHome: -15 };
/** By the cards drawn: how often the waste turns over for nothing, and what it scores after that.
 * @type {Record<number, [number, number]>} */
const TURNING_OVER = { 1: [0, -100], 3: [2, -20] };

/** @type {Family} */
const klondike = {
  dims: null,

  layOut(variant, shuffled) {
    /** @type {Piles} */
    const piles = { stock: [...shuffled] };
    for (const leftmost of [1, 2, 3, 4, 5, 6, 0]) {
      for (let column = variant.columns - 1; column >= leftmost; column -= 1) {
        piles[column] = [...(piles[column] ?? []), ...piles.stock.splice(-1)];
      }
    }
    return makePosition(variant, piles, [0, 1, 2, 3, 4, 5, 6]);
  },

  runLength,
  refuseGroup,

  refuseColumn(position, move) {
    if (cardAt(position, move.to)) return refuseColour(position, move);
    const isKing = cardAt(position, move.from, move.count).rank === KING;
    return isKing ? null : gettext("Only a King can go into an empty column.");
  },

  refuseDeal: ({ piles }) =>
    piles.stock.length || piles.waste.length ? null : gettext("The stock is used up."),

  stages: (position, move) => [after(position, move)],

  /** The score, and how often the waste has been turned over. */
  tally([points = 0, turns = 0], before, move, next) {
    if (move === "deal") {
      if (before.piles.stock.length) return [points, turns];
      const [freeTurns, price] = TURNING_OVER[drawOf(before.variant)];
      return [Math.max(0, points + (turns < freeTurns ? 0 : price)), turns + 1];
    }
    let gain = 0;
    if (move.to === "f") gain = POINTS.home;
    else if (move.from === "waste") gain = POINTS.fromWaste;
    else if (isFoundation(move.from)) gain = POINTS.backFromHome;
    if (next.faceDown.some((count, at) => count < before.faceDown[at])) gain += POINTS.turnedUp;
    return [Math.max(0, points + gain), turns];
  },

  score: (_position, _moveCount, [points = 0]) => points,

  /**
   * A card that is home may come back, so it is not enough that the two which could lie on this one
   * are home: those that could lie on them must be free to go home too. When three are drawn, taking
   * one from the waste changes which others come to the top, so none there is safe.
   */
  safeMove: (position) =>
    lowestHome(position, (card, from) => {
      if (from === "waste" && drawOf(position.variant) > 1) return false;
      const { own, other } = homeByColour(position, card);
      return card.rank <= Math.max(2, Math.min(other + 1, own + 3));
    }),

  /** Turning the waste over costs points, so that is left to the player. */
  finishingMove(position) {
    if (position.faceDown.some(Boolean)) return undefined;
    let end = position;
    for (let move = playOff(end); move; move = playOff(end)) end = after(end, move);
    return isWon(end) ? playOff(position) : undefined;
  },

  deadEnd(position) {
    // Dealing keeps the cards in their order, so the waste's height tells the positions apart.
    const heights = new Set();
    for (let at = position; !heights.has(at.piles.waste.length); at = after(at, "deal")) {
      // A deal is the last of the legal moves.
      if (legalMoves(at).next().value !== "deal") return null;
      heights.add(at.piles.waste.length);
    }
    return {
      title: gettext("No card left to play"),
      text: gettext("You can go on drawing, but a whole pass through the stock offers no move."),
    };
  },
};

export default offer("klondike", klondike);

/** @param {Variant} variant */
const drawOf = (variant) => /** @type {Variant & {draw: number}} */ (variant).draw;

/** @param {Position} position @param {Move} move */
function after(position, move) {
  if (move !== "deal") return shift(position, move);
  const { stock, waste } = position.piles;
  if (!stock.length) return withPiles(position, { stock: [...waste].reverse(), waste: [] });
  const left = [...stock];
  const drawn = left.splice(-drawOf(position.variant)).reverse();
  return withPiles(position, { stock: left, waste: [...waste, ...drawn] });
}

/** @param {Position} position @returns {Move | undefined} */
const playOff = (position) =>
  lowestHome(position) ?? (position.piles.stock.length ? "deal" : undefined);
