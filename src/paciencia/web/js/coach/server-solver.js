/**
 * The server's solver. Each question is repeated until its answer is ready, and never sooner than
 * the server allows. Every error's message can be shown to the player.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { GameStore } from "../sync/index.js"
 * @import { Inquiry, Loss, OnVerdict, Solution } from "./solver.js"
 */
import { gettext } from "../i18n.js";
import { SUITS, shownSuit } from "../rules/cards.js";
import { readMove, writeMove } from "../rules/notation.js";
import { after } from "../rules/rules.js";
import { pause, refusalText, request } from "../sync/api.js";
import { boardOf, positionsAlong, wins } from "./lines.js";

const TIMEOUT_MS = 30_000;
const POLL_MS = 150;
const OFFLINE = gettext("Help from here needs the connection.");

/** A reason must name cards as the player sees them, and a brought board has its own suits. */
const shownSuits = () => [...SUITS].map(shownSuit).join("");

export class ServerSolver {
  /** The server's latest refusal holds for the next question too. */
  #refusal = { until: 0, text: "" };
  #store;

  /** @param {GameStore} [store] of the table, if the questions come from one */
  constructor(store) {
    this.#store = store;
  }

  /**
   * @param {Position} position
   * @param {Inquiry} inquiry
   * @returns {Promise<Solution>}
   */
  async solve(position, inquiry) {
    const more = { suits: shownSuits() };
    const { verdict, line, reason, guess } = await this.#ask("hints", position, more, inquiry);
    const moves = verdict === "winnable" ? checked(position, line) : [];
    return { verdict, line: moves, reason: reason?.text, guess: guess ? readMove(guess) : null };
  }

  /**
   * @param {Position} position
   * @param {boolean} stockSeen
   * @param {Inquiry} inquiry
   * @returns {Promise<Move[]>}
   */
  async fairLine(position, stockSeen, inquiry) {
    const more = { stock_seen: String(stockSeen) };
    const { line } = await this.#ask("fair-hints", position, more, inquiry);
    return line.map(readMove);
  }

  /**
   * @param {Position} position
   * @param {Move[]} moves
   * @param {OnVerdict} onVerdict
   * @param {Inquiry} inquiry
   */
  async judge(position, moves, onVerdict, inquiry) {
    const more = { each_move: String(moves.length > 0), suits: shownSuits() };
    const { verdict, reason, moves: judged } = await this.#ask("outlooks", position, more, inquiry);
    for (const [move, outcome] of Object.entries(judged)) {
      onVerdict(after(position, readMove(move)), outcome);
    }
    onVerdict(position, verdict, reason?.text);
  }

  /**
   * @param {Position} start
   * @param {Move[]} moves
   * @param {Inquiry} inquiry
   * @returns {Promise<Loss>}
   */
  async findLoss(start, moves, inquiry) {
    const more = { moves: moves.map(writeMove).join(" ") };
    const found = await this.#ask("take-backs", start, more, inquiry);
    const { last_winnable: lastWinnable, first_lost: firstLost } = found;
    const from = lastWinnable === null ? null : positionsAlong(start, moves)[lastWinnable];
    return { lastWinnable, firstLost, line: from ? checked(from, found.line) : [] };
  }

  /**
   * @param {string} route
   * @param {Position} position
   * @param {Record<string, string>} more parameters
   * @param {Inquiry} inquiry
   */
  async #ask(route, position, more, { signal, onBusy }) {
    const daily = this.#store?.daily;
    // Help that reached the server ahead of an earlier win would be held against that win.
    if (daily) await this.#store?.flush();
    const query = { board: boardOf(position), ...more, ...(daily && { daily: daily.deal }) };
    const path = `/${route}/${position.variant.id}?${new URLSearchParams(query)}`;
    const deadline = performance.now() + TIMEOUT_MS;
    while (performance.now() < deadline) {
      const { until, text } = this.#refusal;
      if (until > deadline) throw new Error(text);
      if (until > performance.now()) await pause(until - performance.now());
      signal.throwIfAborted();
      const { status, body, retryAfterMs } = await request(path, OFFLINE);
      const problem = refusalText(body);
      if (retryAfterMs) this.#refusal = { until: performance.now() + retryAfterMs, text: problem };
      signal.throwIfAborted();
      if (status === 200) return body;
      if (status === 503) onBusy?.();
      // A short 429 means that a search for a position the player has left is still running.
      else if (status !== 202 && status !== 429) throw new Error(problem);
      await pause(POLL_MS);
    }
    throw new Error(gettext("The solver is busy. Try again in a moment."));
  }
}

/**
 * @param {Position} position
 * @param {string[]} written a line that the server says wins from it
 */
function checked(position, written) {
  const line = written.map(readMove);
  if (!wins(position, line)) throw new Error(gettext("The server's solution does not win."));
  return line;
}
