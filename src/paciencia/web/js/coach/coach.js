/**
 * What every kind of help shares: the knowledge, the player's consent, the mark of a helped game,
 * and the rule that an answer for a position that has been left is dropped.
 *
 * @import { Table } from "../main.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Inquiry } from "./solver.js"
 * @typedef {{question: string, yes: string}} Consent
 */

import { gettext } from "../i18n.js";
import { writeMove } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { confirm } from "../table/confirm.js";
import { Knowledge } from "./knowledge.js";
import { asPlayed, boardOf } from "./lines.js";
import { Solver } from "./solver.js";

/** Most answers come within this time, and a word about waiting would only flicker. */
const WAITING_AFTER_MS = 150;

export class Coach {
  /** @type {Knowledge | null} made when first needed, since most games never need it */
  #knowledge = null;
  /** @type {AbortController | null} of the help that the player is waiting for */
  #pending = null;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Table} table */
  constructor(table) {
    const { session } = table;
    this.table = table;
    this.solver = new Solver(session.store);
    let { board } = session.saved;
    session.onChange(() => {
      this.#pending?.abort();
      if (session.saved.board !== board) this.#knowledge = null;
      board = session.saved.board;
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#knowledge) session.store.keepVerdicts(this.#knowledge.proved);
    });
  }

  get knowledge() {
    const { game, saved } = this.table.session;
    this.#knowledge ??= new Knowledge(game.start, saved);
    return this.#knowledge;
  }

  /** Whether help would cost a place among a Daily's unaided, which only the player may decide. */
  get needsConsent() {
    const { store, game } = this.table.session;
    return store.daily !== null && !game.helped && !game.hasWon;
  }

  /** Whether the player is waiting for help. */
  get isSearching() {
    return this.#pending !== null && !this.#pending.signal.aborted;
  }

  /** The coach's switches, which rest during a pause and never cost a Daily its rank unasked. */
  get switches() {
    const { showOutlook, warnOfLoss } = this.table.settings.values;
    const allowed = !this.needsConsent && !this.table.session.paused;
    return { showVerdict: allowed && showOutlook, warn: allowed && warnOfLoss };
  }

  /** @param {() => void} listener called when a search for help begins, and when help has been
   *   given or has failed */
  onActivity(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Give help that the player has asked for, in place of any that is still awaited.
   * @param {(inquiry: Inquiry) => Promise<() => void>} find finds the help, and returns what gives it
   * @param {{waiting?: string, consent?: Consent}} [words] to say while the solver is asked, and
   *   where consent is needed
   */
  async help(find, words = {}) {
    const {
      waiting = gettext("Looking for a way to win…"),
      consent = { question: gettext("Ask the coach?"), yes: gettext("Ask the coach") },
    } = words;
    const { session, messages, input } = this.table;
    if (session.paused || isWon(session.position)) return;
    const cost = gettext("A win will then be counted among those with hints.");
    if (this.needsConsent && !(await confirm(consent.question, cost, consent.yes))) return;
    this.#pending?.abort();
    const pending = new AbortController();
    this.#pending = pending;
    const give = await find(this.#inquiry(pending.signal, waiting)).then(
      (show) => () => {
        session.markHelped();
        input.putBack();
        show();
      },
      (error) => () => messages.showError(error),
    );
    if (pending.signal.aborted) return;
    pending.abort();
    give();
    this.#notify();
  }

  /**
   * @param {AbortSignal} signal
   * @param {string} waiting what to say if the answer takes a while
   * @returns {Inquiry}
   */
  #inquiry(signal, waiting) {
    const { messages } = this.table;
    const tell = () =>
      signal.aborted || messages.isShowing(waiting) || messages.show(waiting, { tone: "hint" });
    return {
      signal,
      onAsk: () => {
        setTimeout(tell, WAITING_AFTER_MS);
        this.#notify();
      },
      onBusy() {
        waiting = gettext("The solver is busy. Waiting for a turn…");
        tell();
      },
    };
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {Position} position
   * @param {Move[]} line which wins from it, and is kept across a reload
   */
  learnLine(position, line) {
    this.knowledge.wins.learn(position, line);
    this.table.session.store.keepHint({ board: boardOf(position), line: line.map(writeMove) });
  }

  /** The known way to win from here, as this player's table will play it. Empty if none is. */
  wayToWin() {
    const { session, settings } = this.table;
    const { position } = session;
    const line = this.knowledge.wins.from(position);
    const played = line.length ? asPlayed(position, line, settings.values.sendHome) : line;
    if (played === line) return line;
    this.learnLine(position, played);
    return this.knowledge.wins.from(position);
  }

  /**
   * Find the way to win from here, unless it is known, or known not to exist.
   * @param {Inquiry} inquiry
   * @returns {Promise<Move | null>} a guess, if the solver could not tell and has one
   */
  async findWay(inquiry) {
    const { game, position } = this.table.session;
    const { knowledge } = this;
    const isKnown = knowledge.wins.nextMove(position) || knowledge.verdict(game) === "unwinnable";
    const guess = isKnown ? null : await this.#search(position, inquiry);
    // Only the verdict on the deal tells "no longer" from "never could".
    const { lastWinnable, firstLost } = knowledge.bounds(game);
    if (lastWinnable < 0 && firstLost > 0 && firstLost < Infinity) {
      await this.#search(game.start, inquiry).catch(() => {});
    }
    return guess;
  }

  /**
   * @param {Position} position
   * @param {Inquiry} inquiry
   */
  async #search(position, inquiry) {
    const { verdict, line, reason, guess } = await this.solver.solve(position, inquiry);
    this.knowledge.learn(position, verdict, reason);
    if (line.length) this.learnLine(position, line);
    return guess;
  }
}
