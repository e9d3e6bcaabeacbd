// Sends the server whatever it lacks of the games kept here, whichever tab played them.

import { backOffMs, isBusy, post, Unreachable } from "./api.js";
import { hasNews, IMPORTED, isDaily, isUnsynced } from "./local-games.js";

/** @typedef {import("./local-games.js").LocalGame} LocalGame */

const ACTIONS_PER_BATCH = 500;
/** A visitor who tries a move or two is saved at once. One who stays costs the server less. */
const QUICK_BATCHES = 5;
const FIRST_GATHER_MS = 1000;
/** With the way there, a move must still reach the server within five seconds. */
const GATHER_MS = 4400;
/** However long the network has been away, a new move gets a try this soon. */
const RETRY_AFTER_MOVE_MS = 3000;
/** Answers about one game, which must not hold up the others. */
const REFUSALS = [400, 404, 413, 422];

export class Outbox {
  /** Whether the server took the last batch, or failing any, whether the browser has a network. */
  online = navigator.onLine;
  #localGames;
  #onChange;
  #batches = 0;
  #failures = 0;
  #timer = 0;
  #dueAt = Number.POSITIVE_INFINITY;
  #notBefore = 0;
  /** A game has one batch on its way at a time, unless the page is closing.
   * @type {Map<string, string>} */
  #onTheWay = new Map();
  /** Logs that the server called illegal. They stay here, and get one more try per page load.
   * @type {Set<string>} */
  #refused = new Set();

  /** @param {import("./local-games.js").LocalGames} localGames @param {() => void} onChange */
  constructor(localGames, onChange) {
    this.#localGames = localGames;
    this.#onChange = onChange;
    addEventListener("online", () => {
      this.online = true;
      this.#failures = 0;
      this.sendWithin(0);
      onChange();
    });
    addEventListener("offline", () => {
      this.online = false;
      onChange();
    });
  }

  /** How long a move may wait for others to travel with. */
  get gatherMs() {
    return this.#batches < QUICK_BATCHES ? FIRST_GATHER_MS : GATHER_MS;
  }

  /** @param {number} ms */
  sendWithin(ms) {
    this.#schedule(this.#failures > 0 ? Math.max(ms, RETRY_AFTER_MOVE_MS) : ms);
  }

  /** Whether the server has asked to be left alone for now. */
  get isResting() {
    return performance.now() < this.#notBefore;
  }

  /** There may be no later: send now, even what overlaps a batch on its way.
   * @param {boolean} isDurable Whether the moves can wait here for the next visit. */
  sendBeforeLeaving(isDurable) {
    if (this.isResting && isDurable) return;
    for (const game of this.#waiting().reverse()) void this.send(game);
  }

  /** Send everything, for as long as the server takes it.
   * @returns {Promise<boolean>} Whether it now has every move, which a refusal rules out. */
  async drain() {
    const failures = this.#failures;
    const next = () => this.#waiting().findLast(hasNews);
    for (let game = next(); game && this.#failures <= failures; game = next()) {
      if (this.isResting) break;
      this.#onTheWay.delete(game.id);
      await this.send(game);
    }
    return !this.#localGames.all().some(hasNews);
  }

  /** With nothing to send, this asks whether the server has more.
   * @param {LocalGame} game */
  async send(game) {
    const { id, variant, deal, synced: index, clockMs } = game;
    const actions = game.actions.slice(index, index + ACTIONS_PER_BATCH);
    const board = deal === IMPORTED || isDaily(game) ? game.board : undefined;
    const origin = index === 0 ? { board, line: game.line, branch_of: game.branchOf } : {};
    const progress = { clock_ms: clockMs, left: game.leftAfter === index + actions.length };
    const news = { variant, deal, index, actions, ...progress, ...origin };
    const batch = JSON.stringify(news);
    if (this.#onTheWay.get(id) === batch) return;
    this.#onTheWay.set(id, batch);
    const playedAt = game.playedAt ?? (game.heldAt > 1 ? game.heldAt : Date.now());
    const body = JSON.stringify({
      ...news,
      idle_ms: Math.max(0, Math.round(Date.now() - playedAt)),
    });
    this.#batches += 1;
    try {
      this.#receive(await post(`/games/${id}/actions`, body), game, index + actions.length);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      this.#backOff();
    } finally {
      if (this.#onTheWay.get(id) === batch) this.#onTheWay.delete(id);
      this.#onChange();
    }
  }

  /** @param {import("./api.js").Answer} answer @param {LocalGame} game @param {number} end */
  #receive(answer, game, end) {
    const { status, body } = answer;
    const { id, actions } = game;
    if (status === 200) {
      this.#localGames.confirm(id, actions.slice(0, end), game);
    } else if (status === 409) {
      this.#localGames.reconcile(id, body.actions, body.clock_ms);
    } else if (body?.code === "daily_replaced") {
      this.#localGames.keepAsOwnBoard(game);
    } else if (REFUSALS.includes(status)) {
      this.#refused.add(id);
      console.warn(`The server will not keep game ${id}. ${body.detail}`);
    } else {
      this.#backOff(answer);
      return;
    }
    this.online = true;
    this.#failures = 0;
    // A long backlog, a branch, or moves made meanwhile. A clock that merely ran on can wait.
    if (this.#waiting().some(hasNews)) this.#schedule(end < actions.length ? 0 : this.gatherMs / 2);
  }

  /** @param {import("./api.js").Answer} [answer] */
  #backOff(answer) {
    this.online = false;
    this.#failures += 1;
    const ms = Math.max(backOffMs(this.#failures), answer?.retryAfterMs ?? 0);
    // New moves may try a network that was away, but must not press a server that is busy.
    if (answer && isBusy(answer)) this.#notBefore = performance.now() + ms;
    this.#schedule(ms);
  }

  /** @param {number} ms */
  #schedule(ms) {
    const dueAt = Math.max(performance.now() + ms, this.#notBefore);
    if (dueAt >= this.#dueAt && this.#dueAt >= this.#notBefore) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#sendAll(), dueAt - performance.now());
  }

  /** In the order in which they were played. */
  async #sendAll() {
    this.#dueAt = Number.POSITIVE_INFINITY;
    const failures = this.#failures;
    for (const game of this.#waiting().reverse()) {
      if (this.#onTheWay.has(game.id) || this.#failures > failures) return;
      await this.send(game);
    }
  }

  #waiting() {
    return this.#localGames.all().filter((game) => isUnsynced(game) && !this.#refused.has(game.id));
  }
}
