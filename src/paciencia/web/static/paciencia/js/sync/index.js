// The keeper: all that the table knows of storage and the network.

import "./account.js";
import { afterNextFrame } from "../dom.js";
import { fetchHint, fetchStanding } from "./api.js";
import { Copies, continues, isDaily, NOTHING_SYNCED, newCopy } from "./copies.js";
import { Deals } from "./deals.js";
import { prepareForOffline } from "./offline.js";
import { Outbox } from "./outbox.js";
import { local, Store } from "./storage.js";

export { loadSettings, saveSettings } from "./settings.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("./copies.js").Copy} Copy */
/** @typedef {{board: string, line: string[]}} KeptHint */
/** @typedef {{unsynced: number, online: boolean, durable: boolean}} Status */
/**
 * With `takeUp`, an earlier game of that number goes on, if there is one.
 * @typedef {{winnable: boolean} | {number: string, takeUp?: boolean}} Wish
 */
/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} variant
 * @property {string} deal The number, or the date of a Daily.
 * @property {string} board The text form of the deal.
 * @property {boolean} proved
 * @property {string[] | null} line A winning line from the deal.
 * @property {string[]} actions
 * @property {number} clockMs
 * @property {KeptHint | null} hint The solver's latest line, and the board that it starts from.
 */
/**
 * @typedef {object} Listeners
 * @property {(saved: SavedGame, why: string) => void} onReplaced The game changed elsewhere.
 * @property {(status: Status) => void} onStatus
 */
/**
 * What the server sent along with the page.
 * @typedef {object} Opening
 * @property {(Deal & {id: string, actions: string[], clock_ms: number, idle_ms: number})[]} games
 * @property {Deal | null} deal
 */

/** Moves made within this time of each other travel together. */
const BATCH_MS = 1000;
const BRANCHED = "This game went another way in a different tab. Both versions are kept.";

/** @param {string} variant @param {Listeners} listeners */
export async function openKeeper(variant, listeners) {
  const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "null");
  const keeper = new Keeper(variant, listeners, opening ?? { games: [], deal: null });
  // A Daily's page is a member's alone, and the service worker keeps only what anyone may see.
  if (!keeper.daily) afterNextFrame(prepareForOffline);
  return keeper;
}

export class Keeper {
  #variant;
  /** What this table's own values are stored under. */
  #place;
  #listeners;
  #opening;
  #deals;
  #copies = new Copies(local);
  #outbox = new Outbox(this.#copies, () => this.#catchUp());
  /** Which game is in hand is each tab's own affair. */
  #tab = new Store("sessionStorage");
  /** The game exactly as the table has it. @type {Copy | null} */
  #hand = null;
  #reported = "";

  /** @param {string} variant @param {Listeners} listeners @param {Opening} opening */
  constructor(variant, listeners, opening) {
    this.#variant = variant;
    this.#listeners = listeners;
    this.#opening = opening;
    /** On a Daily's table, its board, which is the only one that this keeper deals. */
    this.daily = opening.deal && isDaily(opening.deal) ? opening.deal : null;
    this.#place = this.daily ? `${variant}.daily` : variant;
    for (const game of opening.games) this.#takeIn(game);
    const recent = this.#games().map((copy) => copy.deal);
    this.#deals = new Deals(variant, local, recent);
    if (opening.deal?.line) this.#deals.offer(opening.deal);

    addEventListener("storage", () => this.#catchUp());
    addEventListener("pagehide", () => this.#outbox.sendBeforeLeaving());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#outbox.sendBeforeLeaving();
      else this.#askForNews();
    });
    this.#outbox.sendWithin(0);
    setTimeout(() => {
      if (!this.daily) void this.#deals.topUp(true);
      this.#catchUp();
    });
  }

  /** The game in hand. With a number, the latest game of that deal.
   * @param {string | null} number @returns {Promise<SavedGame | null>} */
  async resume(number) {
    const games = this.#games().filter((copy) => number === null || copy.deal === number);
    const id = this.#tab.get(`hand.${this.#place}`);
    const copy = games.find((game) => game.id === id) ?? games[0];
    if (!copy) return null;
    this.#hold(copy);
    // A reload asks for the page before the last moves are sent, so the page may be behind.
    if (!local.durable) setTimeout(() => this.#askForNews(), 300);
    return this.#saved(copy);
  }

  /** @param {Wish} wish @returns {Promise<SavedGame>} */
  async deal(wish) {
    const earlier =
      "number" in wish && wish.takeUp && this.#games().find(({ deal }) => deal === wish.number);
    const copy = earlier
      ? { ...earlier, heldAt: Date.now() }
      : newCopy(this.daily ?? (await this.#next(wish)));
    if (this.#hand?.actions.length) {
      this.#copies.put({ ...this.#hand, leftAfter: this.#hand.actions.length });
      this.#outbox.sendWithin(0);
    }
    this.#copies.put(copy);
    this.#copies.prune(this.#variant);
    this.#hold(copy);
    return this.#saved(copy);
  }

  /** @param {string[]} actions @param {number} clockMs */
  record(actions, clockMs) {
    if (!this.#hand) throw new Error("There is no game in hand.");
    const log = [...this.#hand.actions, ...actions];
    this.#save({ ...this.#hand, actions: log, heldAt: Date.now() }, clockMs);
    this.#outbox.sendWithin(local.durable ? BATCH_MS : 0);
    this.#report();
  }

  /** The server hears of it with the next move, or when the player leaves.
   * @param {number} clockMs */
  saveClock(clockMs) {
    if (this.#hand) this.#save(this.#hand, clockMs);
  }

  /** @param {KeptHint} hint */
  keepHint({ board, line }) {
    local.set(`hint.${this.#place}`, { deal: this.#hand?.deal, hint: { board, line } });
  }

  /** @param {string} board @param {AbortSignal} [signal] */
  async solve(board, signal) {
    // A hint that reached the server ahead of an earlier win would be held against that win.
    if (this.daily) await this.#outbox.drain();
    const question = this.daily ? { board, daily: this.daily.deal } : { board };
    return fetchHint(this.#variant, question, signal);
  }

  /** How the player did on this Daily, by the server's replay of every move so far. */
  async standing() {
    await this.#outbox.drain();
    return this.daily && fetchStanding(this.#variant, this.daily.deal);
  }

  #games() {
    const belongs = (/** @type {Copy} */ copy) =>
      this.daily ? copy.deal === this.daily.deal : !isDaily(copy);
    return this.#copies.all().filter((copy) => copy.variant === this.#variant && belongs(copy));
  }

  /** A game that has gone on in another browser since this tab's last move comes into hand.
   * @param {Opening["games"][number]} game */
  #takeIn({ id, actions, clock_ms: clockMs, idle_ms: idleMs, ...deal }) {
    const games = this.#games();
    const isNews = !games.some((copy) => copy.id === id && continues(copy.actions, actions));
    const heldAt = isNews ? Date.now() - idleMs : 0;
    const held = games.find((copy) => copy.id === this.#tab.get(`hand.${this.#place}`));
    if (held && held.heldAt < heldAt) this.#tab.remove(`hand.${this.#place}`);
    const known = { synced: actions.length, syncedClockMs: clockMs };
    this.#copies.put({ ...newCopy(deal), id, actions, clockMs, ...known, heldAt });
  }

  /** @param {Wish} wish @returns {Promise<Deal>} */
  async #next(wish) {
    if ("winnable" in wish) return this.#deals.next(wish.winnable);
    const { number } = wish;
    const known = [this.#opening.deal, ...this.#games()].find((deal) => deal?.deal === number);
    return known ?? this.#deals.numbered(number);
  }

  /** @param {Copy} copy */
  #hold(copy) {
    // What the server has is recorded in the stored copies alone, where it is kept up to date.
    this.#hand = { ...copy, ...NOTHING_SYNCED };
    this.#tab.set(`hand.${this.#place}`, copy.id);
  }

  /** @param {Copy} copy @param {number} clockMs */
  #save(copy, clockMs) {
    this.#hand = { ...copy, clockMs: Math.max(copy.clockMs, Math.round(clockMs)) };
    this.#copies.put(this.#hand);
    if (document.hidden) this.#outbox.sendBeforeLeaving();
  }

  /** @param {Copy} copy @returns {SavedGame} */
  #saved({ id, variant, deal, board, line, actions, clockMs }) {
    const kept = local.get(`hint.${this.#place}`);
    const hint = kept?.deal === deal ? kept.hint : null;
    const proved = line !== null || this.daily !== null;
    return structuredClone({ id, variant, deal, board, proved, line, actions, clockMs, hint });
  }

  /** The stored copy that the game in hand has become. */
  #successor() {
    const hand = this.#hand;
    if (!hand) return undefined;
    const onward = this.#games().filter((copy) => continues(copy.actions, hand.actions));
    return onward.find(({ id }) => id === hand.id) ?? onward.find((it) => it.branchOf === hand.id);
  }

  /** Follow what another tab, or the server, has added to the game in hand. */
  #catchUp() {
    const [hand, copy] = [this.#hand, this.#successor()];
    if (hand && copy && (copy.id !== hand.id || copy.actions.length > hand.actions.length)) {
      this.#hold(copy);
      this.#listeners.onReplaced(this.#saved(copy), copy.id === hand.id ? "" : BRANCHED);
    }
    this.#report();
  }

  #askForNews() {
    this.#catchUp();
    const copy = this.#successor();
    if (copy?.actions.length) void this.#outbox.send(copy);
  }

  #report() {
    const unsynced = this.#copies.all().reduce((sum, it) => sum + it.actions.length - it.synced, 0);
    const status = { unsynced, online: this.#outbox.online, durable: local.durable };
    if (JSON.stringify(status) === this.#reported) return;
    this.#reported = JSON.stringify(status);
    this.#listeners.onStatus(status);
  }
}
