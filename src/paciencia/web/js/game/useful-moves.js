/**
 * The moves that a player would want pointed out, judged at a glance: with no search, and with no
 * look at a hidden card.
 *
 * @import { Move, Position, Shift } from "../rules/position.js"
 */
import { cellNumber, isFoundation } from "../rules/piles.js";
import { cardAt, cardsIn, faceDownIn, shift } from "../rules/position.js";
import { legalMoves } from "../rules/rules.js";

/** What each gain is worth. It decides only the order. */
const WORTH = { home: 100, turnsUp: 40, empties: 30, inSuit: 25, builds: 10, deal: 2, parks: 1 };

/**
 * @param {Position} position
 * @returns {{moves: Move[], gains: boolean}} best first. If no move gains anything, the others.
 */
export function usefulMoves(position) {
  const moves = [...legalMoves(position)].filter((move) => isDistinct(position, move));
  const gaining = moves
    .map((move) => ({ move, worth: move === "deal" ? WORTH.deal : worthOf(position, move) }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .map(({ move }) => move);
  return { moves: gaining.length ? gaining : moves, gains: gaining.length > 0 };
}

/**
 * One empty column or cell is as good as another, and so is the one that the cards already fill.
 * @param {Position} position @param {Move} move
 */
function isDistinct(position, move) {
  if (move === "deal" || move.to === "f" || cardAt(position, move.to)) return true;
  const { piles } = position.variant;
  const kind = cellNumber(move.to) ? "cell" : "column";
  const alike = piles.filter((pile) => pile.kind === kind).map(({ id }) => id);
  const isWholePile = cardsIn(position, move.from).length === move.count;
  if (isWholePile && alike.includes(move.from)) return false;
  return move.to === alike.find((pile) => !cardAt(position, pile));
}

/** @param {Position} position @param {Shift} move */
function worthOf(position, move) {
  return gainOf(position, move) || (freesAGain(position, move) ? WORTH.builds : 0);
}

/**
 * What the move gains by itself.
 * @param {Position} position @param {Shift} move
 */
function gainOf(position, { from, to, count }) {
  if (to === "f") return WORTH.home;
  if (cellNumber(to) || isFoundation(from)) return 0;
  const { rules } = position.variant;
  const [card, onto] = [cardAt(position, from, count), cardAt(position, to)];
  const inSuit = onto && rules.prefers(card, onto) ? WORTH.inSuit : 0;
  const landing = onto ? WORTH.builds + inSuit : WORTH.parks;
  if (typeof from !== "number") return landing;
  const left = cardsIn(position, from).length - count;
  if (!left) return landing + WORTH.empties;
  if (left === faceDownIn(position, from)) return landing + WORTH.turnsUp;
  const run = rules.runLength(position, from);
  if (count < run) return inSuit && rules.runLength(position, to) + count > run ? landing : 0;
  // Where a family prefers some cards to lie on, one that lies on another gains only by those.
  const beneath = cardAt(position, from, count + 1);
  const isPlaced =
    beneath.rank === card.rank + 1 && rules.prefers({ ...card, suit: beneath.suit }, beneath);
  return isPlaced && !inSuit ? 0 : landing;
}

/**
 * Whether the card that the move uncovers then has a move that gains.
 * @param {Position} position @param {Shift} move
 */
function freesAGain(position, move) {
  const { from, count } = move;
  const faceUp = cardsIn(position, from).length - faceDownIn(position, from);
  if (typeof from !== "number" || count >= faceUp) return false;
  // What could as well have moved together gains nothing by moving in two parts.
  const wasRun = count < position.variant.rules.runLength(position, from);
  const next = shift(position, move);
  return [...legalMoves(next)].some(
    (then) =>
      then !== "deal" &&
      then.from === from &&
      (!wasRun || then.to === "f") &&
      gainOf(next, then) > WORTH.parks,
  );
}
