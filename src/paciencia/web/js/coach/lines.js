/**
 * Lines of play, kept as the next move from each of their positions.
 *
 * @import { Move, Position } from "../rules/position.js"
 */
import { writeBoard } from "../rules/notation.js";
import { hasWaste } from "../rules/piles.js";
import { bringsBack, cardAt, cardsIn, isWon } from "../rules/position.js";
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
 * How many deals a line begins with, if it then plays the card that they bring up. Otherwise 0.
 * @param {Move[]} line
 */
export function drawsAhead(line) {
  const next = line.find((move) => move !== "deal");
  return next?.from === "waste" ? line.indexOf(next) : 0;
}

/**
 * A winning line as the table will play it. Cards are drawn only when the next move needs one, and
 * no further than to that card, so the stock never goes round for nothing. Safe cards may go home
 * after every move: they leave early, so the line's own moves of them fall away, and its runs may
 * be shorter.
 * @param {Position} start
 * @param {Move[]} line
 * @param {boolean} sendsHome
 * @returns {Move[]} which wins too: the line itself, if there is nothing to change or that fails
 */
export function asPlayed(start, line, sendsHome = true) {
  const safeMove = sendsHome ? start.variant.rules.safeMove : undefined;
  if (!hasWaste(start.variant) && (!safeMove || line.includes("deal"))) return line;
  /** @type {Move[]} */
  const played = [];
  let actual = start;
  /** @param {Move | undefined} move */
  const play = (move) => {
    for (; move; move = bringsBack(move) ? undefined : safeMove?.(actual)) {
      played.push(move);
      actual = after(actual, move);
    }
  };
  const planned = positionsAlong(start, line);
  for (const [at, move] of line.entries()) {
    if (move === "deal") continue;
    const card = cardAt(planned[at], move.from, move.count);
    const waiting = () => [...cardsIn(actual, "stock"), ...cardsIn(actual, "waste")];
    // The rest of this pass and one more show every card that can be shown.
    let drawsLeft = 2 * waiting().length + 1;
    while (cardAt(actual, "waste") !== card && waiting().includes(card) && drawsLeft--) {
      play("deal");
    }
    const cards = actual.piles[move.from];
    if (!cards.includes(card)) continue;
    const next = { ...move, count: cards.length - cards.indexOf(card) };
    if (refusal(actual, next)) return line;
    play(next);
  }
  return isWon(actual) ? played : line;
}
