/**
 * What is known about one deal's positions: verdicts, and lines that win. What is known is never
 * asked again, so it is there at once and offline.
 *
 * @import { Game } from "../game/game.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { SavedGame } from "../sync/index.js"
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 */
import { outcomeOf } from "../game/choices.js";
import { readBoard, readMove } from "../rules/notation.js";
import { after } from "../rules/rules.js";
import { boardOf, Lines, wins } from "./lines.js";

/** Across a reload. Each is a whole board, and the latest few imply most of the others. */
const VERDICTS_KEPT = 200;

export class Knowledge {
  wins = new Lines();
  /** @type {Map<string, Verdict>} */
  #verdicts;
  /** @type {Map<string, string>} by board: why it is lost, or how unlikely a win is */
  #reasons = new Map();

  /**
   * @param {Position} start
   * @param {SavedGame} saved
   */
  constructor(start, { proved, line, hint, verdicts }) {
    this.#verdicts = new Map(verdicts);
    if (proved) this.learn(start, "winnable");
    if (line) this.#recall(start, line);
    if (hint) this.#recall(readBoard(start.variant, hint.board), hint.line);
  }

  /**
   * @param {Position} position
   * @param {string[]} written a stored line, which is believed only if it wins
   */
  #recall(position, written) {
    const line = written.map(readMove);
    if (wins(position, line)) this.wins.learn(position, line);
  }

  /** The verdicts that are worth keeping, by board. */
  get proved() {
    return [...this.#verdicts].filter(([, verdict]) => verdict !== "unknown").slice(-VERDICTS_KEPT);
  }

  /**
   * @param {Position} position
   * @param {Verdict} verdict
   * @param {string} [reason]
   */
  learn(position, verdict, reason) {
    const board = boardOf(position);
    const known = this.#verdicts.get(board) ?? "unknown";
    if (verdict === "unknown" && known !== "unknown") return;
    this.#verdicts.set(board, verdict);
    if (reason) this.#reasons.set(board, reason);
    else if (verdict !== known) this.#reasons.delete(board);
  }

  /**
   * What the solver said of this very position, since a reason names where cards lie.
   * @param {Position} position
   */
  reason(position) {
    return this.#reasons.get(boardOf(position)) ?? "";
  }

  /**
   * Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost.
   * @param {Game} game
   * @returns {{lastWinnable: number, firstLost: number}} the moves played at the last position
   *   proved winnable and at the first proved lost; -1 and Infinity where there is none
   */
  bounds({ path }) {
    this.#learnIfOver(path[path.length - 1]);
    const verdicts = path.map((position) => this.verdictOn(position));
    const won = verdicts.lastIndexOf("winnable");
    const lost = verdicts.includes("unwinnable") ? verdicts.indexOf("unwinnable") : Infinity;
    for (const position of path.slice(0, won + 1)) this.learn(position, "winnable");
    for (const position of path.slice(lost)) this.learn(position, "unwinnable");
    return { lastWinnable: won, firstLost: lost };
  }

  /**
   * @param {Game} game
   * @returns {Verdict | undefined} on its present position, unless nobody has looked
   */
  verdict(game) {
    this.bounds(game);
    return this.verdictOn(game.position);
  }

  /**
   * Whether a move is proved to lose a game that is not known to be lost already.
   * @param {Game} game
   * @param {Move} move
   */
  loses(game, move) {
    const next = after(game.position, move);
    this.#learnIfOver(next);
    return this.verdictOn(next) === "unwinnable" && this.verdict(game) !== "unwinnable";
  }

  /** @param {Position} position */
  verdictOn(position) {
    return this.wins.nextMove(position) ? "winnable" : this.#verdicts.get(boardOf(position));
  }

  /** @param {Position} position */
  #learnIfOver(position) {
    const outcome = outcomeOf(position);
    if (outcome) this.learn(position, outcome === "won" ? "winnable" : "unwinnable");
  }
}
