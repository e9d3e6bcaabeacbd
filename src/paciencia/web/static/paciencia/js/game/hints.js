/**
 * What is known about one game's positions: the next move from each that lies on a winning line,
 * and those proved lost. While the player stays on a line, Hint asks nobody.
 *
 * @import { Move, Position, Variant } from "../rules/position.js"
 * @typedef {{verdict: "winnable" | "unwinnable" | "unknown", move: Move | null}} Advice
 *   Unless the verdict is "winnable", any move is only a guess.
 */
import { readBoard, readMove, writeBoard } from "../rules/notation.js";
import { play } from "../rules/rules.js";

export class Hints {
  /** @type {Map<string, Advice>} by the text of the board */
  #known = new Map();
  #variant;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
  }

  /** Whether some position of this game is known to have been winnable. */
  get onceWinnable() {
    return [...this.#known.values()].some(({ verdict }) => verdict === "winnable");
  }

  /**
   * Where lines cross, the later move replaces the earlier. So following hints only ever leads
   * onward along the newest line, and cannot go round in a circle.
   * @param {string} board
   * @param {string[]} line moves that win from it
   */
  learnLine(board, line) {
    let position = readBoard(this.#variant, board);
    for (const move of line.map(readMove)) {
      this.#known.set(writeBoard(position), { verdict: "winnable", move });
      [position] = play(position, move).slice(-1);
    }
  }

  /**
   * Take in the solver's answer. "Unknown" is not kept, since another try may do better.
   * @param {string} board
   * @param {{verdict: Advice["verdict"], line: string[], guess: string | null}} answer
   * @returns {Advice}
   */
  learn(board, { verdict, line, guess }) {
    if (verdict === "winnable") this.learnLine(board, line);
    if (verdict === "unwinnable") this.#known.set(board, { verdict, move: null });
    return this.#known.get(board) ?? { verdict, move: guess ? readMove(guess) : null };
  }

  /** @param {Position} position */
  adviceFor(position) {
    return this.#known.get(writeBoard(position));
  }
}
