// The game on the table: dealing it, saving each move, and following changes made elsewhere.

import { afterNextFrame } from "../dom.js";
import { gettext } from "../i18n.js";
import { fetchComparison, fetchStanding } from "./api.js";
import { loadNotes, saveNote } from "./coach-notes.js";
import { DealCache } from "./deal-cache.js";
import { numberedDeal } from "./dealing.js";
import { continues, isDaily, LocalGames, NOTHING_SYNCED, newLocalGame } from "./local-games.js";
import { askToPersist, prepareForOffline } from "./offline.js";
import { Outbox } from "./outbox.js";
import { local } from "./storage.js";
import { answers, dailyWasReplaced, TableGames } from "./table-games.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("./coach-notes.js").Notes} Notes */
/** @typedef {import("./local-games.js").LocalGame} LocalGame */
/** @typedef {import("./table-games.js").Opening} Opening */
/** @typedef {import("./table-games.js").Request} Request */
/** @typedef {import("../rules/variant.js").Variant} Variant */
/**
 * `unsynced` counts the actions that the server lacks, and `moves` those that are no mark of help.
 * @typedef {{unsynced: number, moves: number, online: boolean, durable: boolean}} Status
 */
/**
 * A grade is "easy", "medium" or "hard", and holds only for a winnable deal.
 * @typedef {{winnable: boolean, grade?: string} | Request} Wish
 */
/**
 * `deal` is the number, the date of a Daily, or `IMPORTED`. `line` wins from the deal. `grade` is
 * that of the deal as given, which offline may not be as wished.
 * @typedef {Required<Deal> & Notes & {id: string, proved: boolean, actions: string[], clockMs: number}} SavedGame
 */
/**
 * @typedef {object} Listeners
 * @property {(saved: SavedGame, why: string) => void} onReplaced The game changed elsewhere.
 * @property {(status: Status) => void} onStatus
 */

/** @param {Variant} variant @param {Listeners} listeners */
export async function openGameStore(variant, listeners) {
  const sent = JSON.parse(document.getElementById("opening")?.textContent ?? "null");
  const opening = sent ?? { games: [], deal: null };
  const store = new GameStore(variant, listeners, opening);
  const { daily } = store;
  afterNextFrame(() => prepareForOffline(daily && `/daily/${daily.variant}/${daily.deal}`));
  return store;
}

export class GameStore {
  #variant;
  #games;
  #listeners;
  #offeredDeal;
  #deals;
  #localGames = new LocalGames(local);
  #outbox = new Outbox(this.#localGames, () => this.#catchUp());
  /** The game exactly as the table has it. @type {LocalGame | null} */
  #current = null;
  #reported = "";

  /** @param {Variant} variant @param {Listeners} listeners @param {Opening} opening */
  constructor(variant, listeners, opening) {
    this.#variant = variant;
    this.#listeners = listeners;
    this.#offeredDeal = opening.deal;
    this.#games = new TableGames(variant.id, this.#localGames, opening);
    this.daily = this.#games.daily;
    this.notice = this.#games.notice;
    this.#deals = this.daily ? null : new DealCache(variant, this.#games.all(), opening.deal);

    addEventListener("storage", () => this.#catchUp());
    addEventListener("pagehide", () => this.#outbox.sendBeforeLeaving(local.durable));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#outbox.sendBeforeLeaving(local.durable);
      else this.#askForNews();
    });
    this.#outbox.sendWithin(0);
    setTimeout(() => this.#catchUp());
  }

  /** The current game. With a request, the latest game of that number or board.
   * @param {Request | null} request @returns {Promise<SavedGame | null>} */
  async resume(request) {
    const game = this.#games.toOpen(request);
    if (!game) return null;
    this.#makeCurrent(game);
    // A reload asks for the page before the last moves are sent, so the page may be behind.
    if (!local.durable) setTimeout(() => this.#askForNews(), 300);
    return this.#saved(game);
  }

  /** @param {Wish} wish @returns {Promise<SavedGame>} */
  async deal(wish) {
    const earlier =
      "takeUp" in wish && wish.takeUp && this.#games.all().find((it) => answers(it, wish));
    const game = earlier
      ? { ...earlier, heldAt: Date.now() }
      : newLocalGame(await this.#next(wish));
    const left = this.#current;
    if (left?.actions.length) {
      this.#localGames.put({ ...left, leftAfter: left.actions.length, playedAt: Date.now() });
      this.#outbox.sendWithin(0);
    }
    this.#localGames.put(game);
    this.#localGames.prune(this.#variant.id);
    this.#makeCurrent(game);
    return this.#saved(game);
  }

  /** @param {string[]} actions @param {number} clockMs @param {boolean} [hasWon] */
  record(actions, clockMs, hasWon = false) {
    if (!this.#current) throw new Error("No game is being played.");
    const [log, now] = [[...this.#current.actions, ...actions], Date.now()];
    this.#save({ ...this.#current, actions: log, hasWon, heldAt: now, playedAt: now }, clockMs);
    this.#outbox.sendWithin(local.durable ? this.#outbox.gatherMs : 0);
    this.#report();
  }

  /** The server hears of it with the next move, or when the player leaves.
   * @param {number} clockMs */
  saveClock(clockMs) {
    if (this.#current) this.#save(this.#current, clockMs);
  }

  /** @param {NonNullable<Notes["hint"]>} hint */
  keepHint({ board, line }) {
    if (this.#current) saveNote(this.#games.key, this.#current, "hint", { board, line });
  }

  /** @param {Notes["verdicts"]} verdicts */
  keepVerdicts(verdicts) {
    if (this.#current) saveNote(this.#games.key, this.#current, "verdicts", verdicts);
  }

  /** Send all that is unsent.
   * @returns {Promise<boolean>} Whether the server now has every move. */
  flush() {
    return this.#outbox.drain();
  }

  /** How the player did on this Daily, by the server's replay of every move so far. */
  async standing() {
    await this.#outbox.drain();
    return this.daily && fetchStanding(this.#variant.id, this.daily.deal);
  }

  /** @param {string} id of a won game */
  async comparison(id) {
    await this.#outbox.drain();
    return this.#outbox.online && !this.#outbox.isResting ? fetchComparison(id) : null;
  }

  /** Whether the server has any of the current game. */
  get isOnServer() {
    return Boolean(this.#successor()?.synced);
  }

  /** @param {Wish} wish @returns {Promise<Deal>} */
  async #next(wish) {
    if (!this.#deals) return /** @type {Deal} */ (this.daily);
    if ("winnable" in wish) return this.#deals.next(wish);
    // A deal that is known here may have its winning line.
    const deals = [this.#offeredDeal, ...this.#games.all(), this.#games.checked];
    const known = deals.find((it) => it && answers(it, wish));
    if (known) return known;
    if ("number" in wish) return numberedDeal(this.#variant, wish.number);
    // A board must have been checked: by the server, for this page, or by Solve my board.
    throw new Error(gettext("Opening a board needs the connection."));
  }

  /** @param {LocalGame} game */
  #makeCurrent(game) {
    // What the server has is recorded in the stored copies alone, where it is kept up to date.
    this.#current = { ...game, ...NOTHING_SYNCED };
    this.#games.hold(game.id);
  }

  /** @param {LocalGame} game @param {number} clockMs */
  #save(game, clockMs) {
    this.#current = { ...game, clockMs: Math.max(game.clockMs, Math.round(clockMs)) };
    this.#localGames.put(this.#current);
    if (document.hidden) this.#outbox.sendBeforeLeaving(local.durable);
  }

  /** @param {LocalGame} game @returns {SavedGame} */
  #saved(game) {
    const { id, variant, deal, board, line, grade = null, actions, clockMs } = game;
    const origin = { variant, deal, board, proved: line !== null || isDaily(game), line, grade };
    return structuredClone({
      id,
      ...origin,
      actions,
      clockMs,
      ...loadNotes(this.#games.key, game),
    });
  }

  /** The stored copy that the current game has become. */
  #successor() {
    if (!this.#current) return undefined;
    const { id, board, actions } = this.#current;
    const onward = this.#localGames
      .all()
      .filter((it) => it.board === board && continues(it.actions, actions));
    return onward.find((it) => it.id === id) ?? onward.find((it) => it.branchOf === id);
  }

  /** Follow what another tab, or the server, has added to the current game. */
  #catchUp() {
    const [shown, game] = [this.#current, this.#successor()];
    if (shown && game && (game.id !== shown.id || game.actions.length > shown.actions.length)) {
      this.#makeCurrent(game);
      this.#listeners.onReplaced(this.#saved(game), whyReplaced(shown, game));
    }
    this.#report();
  }

  #askForNews() {
    this.#catchUp();
    const game = this.#successor();
    if (game?.actions.length && !this.#outbox.isResting) void this.#outbox.send(game);
  }

  #report() {
    const waiting = this.#localGames.all().flatMap((it) => it.actions.slice(it.synced));
    const [unsynced, moves] = [waiting.length, waiting.filter((it) => it !== "hint").length];
    const status = { unsynced, moves, online: this.#outbox.online, durable: local.durable };
    if (JSON.stringify(status) === this.#reported) return;
    this.#reported = JSON.stringify(status);
    if (unsynced && !status.online) askToPersist();
    this.#listeners.onStatus(status);
  }
}

/** @param {LocalGame} before @param {LocalGame} after */
function whyReplaced(before, after) {
  if (before.deal !== after.deal) return dailyWasReplaced();
  if (before.id === after.id) return "";
  return gettext("This game went another way in a different tab. Both versions are kept.");
}
