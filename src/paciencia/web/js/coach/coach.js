/**
 * What every kind of help shares: the knowledge, the player's consent, the mark of a helped game,
 * and the rule that an answer for a position that has been left is dropped.
 *
 * @import { Table } from "../main.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Verdict } from "./knowledge.js"
 * @import { Ask } from "./solver.js"
 */
import { confirm } from "../chrome/confirm.js";
import { readMove, writeMove } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { Knowledge } from "./knowledge.js";
import { boardOf, withSafeMoves } from "./lines.js";
import { Solver } from "./solver.js";

export class Coach {
  /** @type {Knowledge | null} made when first needed, since most games never need it */
  #knowledge = null;
  /** @type {AbortController | null} */
  #asking = null;
  /** @type {(() => void)[]} */
  #watchers = [];
  #solver;

  /** @param {Table} table */
  constructor(table) {
    const { session } = table;
    this.table = table;
    this.#solver = new Solver(session.keeper);
    let { board } = session.saved;
    session.watch(() => {
      this.#asking?.abort();
      if (session.saved.board !== board) this.#knowledge = null;
      board = session.saved.board;
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#knowledge) session.keeper.keepVerdicts(this.#knowledge.proved);
    });
  }

  get knowledge() {
    const { game, saved } = this.table.session;
    this.#knowledge ??= new Knowledge(game.start, saved);
    return this.#knowledge;
  }

  /** Whether help would cost a place among a Daily's unaided, which only the player may decide. */
  get needsConsent() {
    const { keeper, game } = this.table.session;
    return keeper.daily !== null && !game.helped && !game.hasWon;
  }

  /** @param {() => void} watcher called each time that the player has been given help */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Give help that the player has asked for, in place of any that is still awaited.
   * @param {string} waiting what to say while the server is asked
   * @param {(ask: Ask) => Promise<() => void>} prepare finds the help, and returns what gives it
   * @param {string[]} [consent] the question and its "yes", where consent is needed
   */
  async consult(waiting, prepare, consent = ["Ask the coach?", "Ask the coach"]) {
    const { session, messages, hand } = this.table;
    const { position } = session;
    if (session.paused || isWon(position)) return;
    const cost = "A win will then be counted among those with hints.";
    if (this.needsConsent && !(await confirm(consent[0], cost, consent[1]))) return;
    this.#asking?.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    /** @param {string} text */
    const tell = (text) => messages.isShowing(text) || messages.show(text, { tone: "hint" });
    const ask = this.#solver.asker(signal, () => tell("The solver is busy. Waiting for a turn…"));
    try {
      const give = await prepare((...question) => {
        tell(waiting);
        return ask(...question);
      });
      if (signal.aborted) return;
      session.markHelped();
      hand.putBack();
      give();
      for (const watcher of this.#watchers) watcher();
    } catch (error) {
      if (!signal.aborted) messages.showError(error);
    }
  }

  /**
   * Have the solver search a position, and learn what it finds.
   * @param {Ask} ask
   * @param {Position} position
   * @returns {Promise<Move | null>} a guess, if it found no line and has one
   */
  async search(ask, position) {
    /** @type {{verdict: Verdict, line: string[], guess: string | null}} */
    const { verdict, line, guess } = await ask("hints", position);
    this.knowledge.learn(position, verdict);
    if (line.length) this.learnLine(position, line.map(readMove));
    return guess ? readMove(guess) : null;
  }

  /**
   * @param {Position} position
   * @param {Move[]} line which wins from it, and is kept across a reload
   */
  learnLine(position, line) {
    this.knowledge.wins.learn(position, line);
    this.table.session.keeper.keepHint({ board: boardOf(position), line: line.map(writeMove) });
  }

  /** The known way to win from here, as this player's table will play it. Empty if none is. */
  wayToWin() {
    const { session, settings } = this.table;
    const { position } = session;
    const line = this.knowledge.wins.from(position);
    if (!settings.values.sendHome || position.variant.family !== "dozen") return line;
    if (line.length) this.learnLine(position, withSafeMoves(position, line));
    return this.knowledge.wins.from(position);
  }

  /**
   * Find the way to win from here, unless it is known, or known not to exist.
   * @param {Ask} ask
   * @returns {Promise<Move | null>} a guess, if the solver could not tell and has one
   */
  async findWay(ask) {
    const { game, position } = this.table.session;
    const { knowledge } = this;
    const isKnown = knowledge.wins.nextMove(position) || knowledge.verdict(game) === "unwinnable";
    const guess = isKnown ? null : await this.search(ask, position);
    // Only the verdict on the deal tells "no longer" from "never could".
    const { won, lost } = knowledge.span(game);
    if (won < 0 && lost > 0 && lost < Infinity) await this.search(ask, game.start).catch(() => {});
    return guess;
  }
}
