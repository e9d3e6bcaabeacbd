/**
 * What every family of rules shares. This folder mirrors the Python rules, down to the wording of
 * refusals, so that a move never waits for the server; a differential test keeps the two equal.
 *
 * @import { Move, Position, Shift, Variant } from "./position.js"
 * @typedef {object} Family
 * @property {number} foundations
 * @property {boolean} hasStock
 * @property {boolean} runsInSuit
 * @property {(position: Position, column: number) => number} runLength
 * @property {(position: Position, move: Move) => Position[]} stages what a legal move passes
 *   through: the cards land, and then any finished suit leaves. The last is the result.
 * @property {(position: Position, moveCount: number) => number | null} score
 * @property {(position: Position) => string | null} refuseDeal
 * @property {(position: Position, move: Shift) => string | null} refuseFoundation
 * @property {(position: Position, from: number, count: number) => string | null} refuseGroup why
 *   these cards cannot move together, wherever to
 * @property {(position: Position, from: number, to: number, count: number) => string | null} refuseRun
 */
import { dozen } from "./dozen.js";
import { cardAt, nameOf } from "./position.js";
import { spider } from "./spider.js";

const FAMILIES = { dozen, spider };

export const FACE_DOWN = "A face-down card cannot be moved.";

/** Its message is the reason, in a player's words. */
export class IllegalMoveError extends Error {}

/** @param {Variant} variant */
export const familyOf = (variant) => FAMILIES[variant.family];

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {string | null} why the move cannot be played, or null if it can
 */
export function refusal(position, move) {
  const family = familyOf(position.variant);
  if (move === "deal") return family.refuseDeal(position);
  const { from, to, count } = move;
  const height = position.columns[from]?.length;
  if (height === undefined) return `There is no column ${from + 1}.`;
  if (height === 0) return `Column ${from + 1} is empty.`;
  if (count > height) return `Column ${from + 1} does not hold ${count} cards.`;
  if (count > height - position.faceDown[from]) return FACE_DOWN;
  if (to === "f") return family.refuseFoundation(position, move);
  if (!position.columns[to]) return `There is no column ${to + 1}.`;
  if (to === from) return "The cards are already in that column.";
  const card = cardAt(position, from, count);
  const onto = cardAt(position, to);
  if (onto && onto.rank !== card.rank + 1) {
    return `The ${nameOf(card)} cannot go on the ${nameOf(onto)}: it needs a card one rank higher.`;
  }
  return family.refuseRun(position, from, to, count);
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position[]} the stages that the move passes through; the last is the result
 * @throws {IllegalMoveError}
 */
export function play(position, move) {
  const reason = refusal(position, move);
  if (reason) throw new IllegalMoveError(reason);
  return familyOf(position.variant).stages(position, move);
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position} where it leads
 */
export function after(position, move) {
  return play(position, move).slice(-1)[0];
}

/**
 * Every way to put down the top `count` cards of a column, legal or not: home, then each other
 * column from the next on the right, wrapping round.
 * @param {Position} position
 * @param {number} from
 * @param {number} count
 * @returns {Shift[]}
 */
export function shiftsFrom({ columns }, from, count) {
  const others = columns.slice(1).map((_, step) => (from + step + 1) % columns.length);
  return [/** @type {const} */ ("f"), ...others].map((to) => ({ from, to, count }));
}

/**
 * @param {Position} position
 * @returns {Generator<Move>}
 */
export function* legalMoves(position) {
  for (const from of position.columns.keys()) {
    for (let count = familyOf(position.variant).runLength(position, from); count > 0; count -= 1) {
      yield* shiftsFrom(position, from, count).filter((move) => !refusal(position, move));
    }
  }
  if (!refusal(position, "deal")) yield "deal";
}
