/**
 * Questions to the server's solver. Each is repeated until its answer is ready, and never sooner
 * than the server allows. Every error's message can be shown to the player.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Keeper } from "../sync/index.js"
 * @typedef {"hints" | "fair-hints" | "outlooks" | "take-backs"} Route
 * @typedef {(route: Route, position: Position, more?: Record<string, string>) => Promise<any>} Ask
 */
import { gettext } from "../i18n.js";
import { pause, request } from "../sync/api.js";
import { boardOf } from "./lines.js";

const PATIENCE_MS = 30_000;
const POLL_MS = 150;
const BUSY = "The solver is busy. Try again in a moment.";

export class Solver {
  /** The server's latest refusal holds for the next question too. */
  #refusal = { until: 0, detail: "" };
  #keeper;

  /** @param {Keeper} [keeper] of the table, if the questions come from one */
  constructor(keeper) {
    this.#keeper = keeper;
  }

  /**
   * @param {AbortSignal} signal once it is aborted, no answer gets through
   * @param {() => void} onBusy called when the workers are full, and the question must wait
   * @returns {Ask}
   */
  asker(signal, onBusy) {
    return async (route, position, more) => {
      const daily = this.#keeper?.daily;
      // Help that reached the server ahead of an earlier win would be held against that win.
      if (daily) await this.#keeper?.flush();
      const question = { board: boardOf(position), ...more, ...(daily && { daily: daily.deal }) };
      const path = `/${route}/${position.variant.id}?${new URLSearchParams(question)}`;
      return this.poll(path, signal, onBusy);
    };
  }

  /**
   * @param {string} path of a question, under the API's root
   * @param {AbortSignal} signal
   * @param {() => void} onBusy
   */
  async poll(path, signal, onBusy) {
    const deadline = performance.now() + PATIENCE_MS;
    while (performance.now() < deadline) {
      const { until, detail } = this.#refusal;
      if (until > deadline) throw new Error(detail);
      if (until > performance.now()) await pause(until - performance.now());
      signal.throwIfAborted();
      const { status, body, retryAfterMs } = await request(
        path,
        gettext("Help from here needs the connection."),
      );
      if (retryAfterMs) this.#refusal = { until: performance.now() + retryAfterMs, ...body };
      signal.throwIfAborted();
      if (status === 200) return body;
      if (status === 503) onBusy();
      // A short 429 means that a search for a position the player has left is still running.
      else if (status !== 202 && status !== 429) throw new Error(body.detail);
      await pause(POLL_MS);
    }
    throw new Error(BUSY);
  }
}
