/**
 * A deal and what the player has done since. Everything follows from the list of actions, exactly
 * as it does in the server's Game.
 *
 * @import { Tally } from "../rules/family.js"
 * @import { Move, Position } from "../rules/position.js"
 * @typedef {{before: Position, move: Move, stages: Position[], tally: Tally}} Step with the
 *   tally as it is after the move
 */
import { gettext } from "../i18n.js";
import { readMove } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { IllegalMoveError, play } from "../rules/rules.js";

export class Game {
  /** @type {Step[]} the way from the deal to the present position */
  done = [];
  /** @type {Step[]} what Redo would play, the next last */
  undone = [];
  /** Moves, deals, undos and redos since the deal or the last restart. */
  moveCount = 0;
  /** Whether a card has ever moved. A restart does not take this back. */
  started = false;
  helped = false;

  /** @param {Position} start */
  constructor(start) {
    this.start = start;
    this.position = start;
    /** Stays true once it is, so that undoing a win and winning again is one win. */
    this.hasWon = isWon(start);
  }

  /** Every position from the deal to the present one. */
  get path() {
    return [...this.done.map(({ before }) => before), this.position];
  }

  get score() {
    return this.start.variant.rules.score(this.position, this.moveCount, this.#tally);
  }

  get #tally() {
    return this.done.at(-1)?.tally ?? [];
  }

  /**
   * @param {string} action a move in the usual notation, "undo", "redo", "restart" or "hint"
   * @throws {IllegalMoveError} having changed nothing
   */
  act(action) {
    if (action === "undo") this.#undo();
    else if (action === "redo") this.#redo();
    else if (action === "restart") this.#restart();
    else if (action === "hint") this.helped = true;
    else this.#play(readMove(action));
  }

  /** @param {Move} move */
  #play(move) {
    const before = this.position;
    const stages = play(before, move);
    const tally = before.variant.rules.tally(this.#tally, before, move, stages[stages.length - 1]);
    this.#advance({ before, move, stages, tally });
    this.undone = [];
  }

  #undo() {
    const step = this.done.pop();
    if (!step) throw new IllegalMoveError(gettext("There is nothing to undo."));
    this.undone.push(step);
    this.position = step.before;
    this.moveCount += 1;
  }

  #redo() {
    const step = this.undone.pop();
    if (!step) throw new IllegalMoveError(gettext("There is nothing to redo."));
    this.#advance(step);
  }

  #restart() {
    this.position = this.start;
    this.moveCount = 0;
    this.done = [];
    this.undone = [];
  }

  /** @param {Step} step */
  #advance(step) {
    this.done.push(step);
    this.position = step.stages[step.stages.length - 1];
    this.moveCount += 1;
    this.started = true;
    this.hasWon ||= isWon(this.position);
  }
}
