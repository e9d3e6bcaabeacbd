/**
 * Lines of play, kept as the next move from each of their positions.
 *
 * @import { Move, Position } from "../rules/position.js"
 */
import { writeBoard } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { after, refusal } from "../rules/rules.js";

/** @type {WeakMap<Position, string>} */
const boards = new WeakMap();

/**
 * The text of a position, by which it is known however it was reached.
 * @param {Position} position
 */
export function boardOf(position) {
  const board = boards.get(position) ?? writeBoard(position);
  boards.set(position, board);
  return board;
}

/**
 * @param {Position} start
 * @param {Move[]} line
 * @returns {Position[]} the start, and the position after each move
 */
export function positionsAlong(start, line) {
  const positions = [start];
  for (const [at, move] of line.entries()) positions.push(after(positions[at], move));
  return positions;
}

/**
 * Whether every move is legal, and the last leaves the game won.
 * @param {Position} position
 * @param {Move[]} line
 */
export function wins(position, line) {
  for (const move of line) {
    if (refusal(position, move)) return false;
    position = after(position, move);
  }
  return isWon(position);
}

export class Lines {
  /** @type {Map<string, Move>} */
  #next = new Map();

  /**
   * Where lines cross, the later move replaces the earlier. So following them only ever leads
   * onward along the newest, and cannot go round in a circle.
   * @param {Position} position
   * @param {Move[]} line
   */
  learn(position, line) {
    for (const move of line) {
      this.#next.set(boardOf(position), move);
      position = after(position, move);
    }
  }

  /** @param {Position} position */
  nextMove(position) {
    return this.#next.get(boardOf(position));
  }

  /**
   * The rest of the line that a position lies on, if any.
   * @param {Position} position
   */
  from(position) {
    /** @type {Move[]} */
    const line = [];
    for (let move = this.nextMove(position); move; move = this.nextMove(position)) {
      line.push(move);
      position = after(position, move);
    }
    return line;
  }
}

/**
 * A winning line as it goes when safe cards are sent home after every move. Those cards leave
 * early, so the line's own moves of them fall away, and its runs may be shorter.
 * @param {Position} start
 * @param {Move[]} line
 * @returns {Move[]} which wins too
 */
export function withSafeMoves(start, line) {
  const { safeMove } = start.variant.rules;
  if (!safeMove) return line;
  const played = [];
  let [planned, actual] = [start, start];
  for (const move of line) {
    if (move === "deal") return line;
    const gone = planned.piles[move.from].length - actual.piles[move.from].length;
    planned = after(planned, move);
    if (gone >= move.count) continue;
    /** @type {Move | undefined} */
    let next = { ...move, count: move.count - gone };
    if (refusal(actual, next)) return line;
    for (; next; next = safeMove(actual)) {
      played.push(next);
      actual = after(actual, next);
    }
  }
  return isWon(actual) ? played : line;
}
