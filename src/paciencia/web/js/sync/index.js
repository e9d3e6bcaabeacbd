// The keeper: all that the table knows of storage and the network.

import "./account.js";
import { afterNextFrame } from "../dom.js";
import { fetchStanding } from "./api.js";
import { Copies, continues, IMPORTED, isDaily, NOTHING_SYNCED, newCopy } from "./copies.js";
import { Deals } from "./deals.js";
import { prepareForOffline } from "./offline.js";
import { Outbox } from "./outbox.js";
import { loadSettings } from "./settings.js";
import { local, Store } from "./storage.js";

export { IMPORTED } from "./copies.js";
export { loadSettings, saveSettings } from "./settings.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("./copies.js").Copy} Copy */
/** @typedef {{board: string, line: string[]}} KeptHint */
/** @typedef {[board: string, verdict: import("../coach/knowledge.js").Verdict]} KeptVerdict */
/** @typedef {{unsynced: number, online: boolean, durable: boolean}} Status */
/**
 * With `takeUp`, an earlier game of that number or board goes on, if there is one.
 * @typedef {({number: string} | {board: string}) & {takeUp?: boolean}} Request
 */
/**
 * A grade is "easy", "medium" or "hard", and holds only for a winnable deal.
 * @typedef {{winnable: boolean, grade?: string} | Request} Wish
 */
/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} variant
 * @property {string} deal The number, the date of a Daily, or `IMPORTED`.
 * @property {string} board The text form of the deal.
 * @property {boolean} proved
 * @property {string[] | null} line A winning line from the deal.
 * @property {string | null} grade Of the deal as given, which offline may not be as wished.
 * @property {string[]} actions
 * @property {number} clockMs
 * @property {KeptHint | null} hint The solver's latest line, and the board that it starts from.
 * @property {KeptVerdict[]} verdicts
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

const BRANCHED = "This game went another way in a different tab. Both versions are kept.";

/** @param {string} variant @param {Listeners} listeners */
export async function openKeeper(variant, listeners) {
  const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "null");
  const keeper = new Keeper(variant, listeners, opening ?? { games: [], deal: null });
  // A Daily's page is a member's alone, and the service worker keeps only what anyone may see.
  if (!keeper.daily) afterNextFrame(prepareForOffline);
  return keeper;
}

/** @param {{deal: string, board: string}} game @param {Request} request */
export function answers({ deal, board }, request) {
  if ("number" in request) return deal === request.number;
  return deal === IMPORTED && board.trim() === request.board.trim();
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
    const recent = this.#games().flatMap(({ deal }) => (deal === IMPORTED ? [] : deal));
    this.#deals = new Deals(variant, local, recent, loadSettings({ grade: "any" }).grade);
    if (opening.deal?.line && opening.deal.deal !== IMPORTED) this.#deals.offer(opening.deal);

    addEventListener("storage", () => this.#catchUp());
    addEventListener("pagehide", () => this.#outbox.sendBeforeLeaving(local.durable));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#outbox.sendBeforeLeaving(local.durable);
      else this.#askForNews();
    });
    this.#outbox.sendWithin(0);
    setTimeout(() => {
      if (!this.daily) void this.#deals.topUp();
      this.#catchUp();
    });
  }

  /** The game in hand. With a request, the latest game of that number or board.
   * @param {Request | null} request @returns {Promise<SavedGame | null>} */
  async resume(request) {
    const games = this.#games().filter((copy) => !request || answers(copy, request));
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
      "takeUp" in wish && wish.takeUp && this.#games().find((it) => answers(it, wish));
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
    this.#outbox.sendWithin(local.durable ? this.#outbox.gatherMs : 0);
    this.#report();
  }

  /** The server hears of it with the next move, or when the player leaves.
   * @param {number} clockMs */
  saveClock(clockMs) {
    if (this.#hand) this.#save(this.#hand, clockMs);
  }

  /** @param {KeptHint} hint */
  keepHint({ board, line }) {
    this.#keep("hint", { board, line });
  }

  /** @param {KeptVerdict[]} verdicts */
  keepVerdicts(verdicts) {
    this.#keep("verdicts", verdicts);
  }

  /** Send all that is unsent.
   * @returns {Promise<boolean>} Whether the server now has every move. */
  flush() {
    return this.#outbox.drain();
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
    if ("winnable" in wish) return this.#deals.next(wish);
    const known = [this.#opening.deal, ...this.#games()].find((it) => it && answers(it, wish));
    if (known) return known;
    if ("number" in wish) return this.#deals.numbered(wish.number);
    // A board comes with its page, since only the server can read one.
    throw new Error("Opening a board needs the connection.");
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
    if (document.hidden) this.#outbox.sendBeforeLeaving(local.durable);
  }

  /** Something that the coach has found out about the deal in hand.
   * @param {"hint" | "verdicts"} name @param {unknown} value */
  #keep(name, value) {
    const about = { deal: this.#hand?.deal, game: this.#hand?.id };
    local.set(`${name}.${this.#place}`, { ...about, [name]: value });
  }

  /** @param {Copy} copy @returns {SavedGame} */
  #saved({ id, variant, deal, board, line, grade = null, actions, clockMs }) {
    /** @param {string} name */
    const recall = (name) => {
      const kept = local.get(`${name}.${this.#place}`);
      return kept?.deal === deal && (deal !== IMPORTED || kept.game === id) ? kept[name] : null;
    };
    const known = { hint: recall("hint"), verdicts: recall("verdicts") ?? [] };
    const proved = line !== null || this.daily !== null;
    const origin = { variant, deal, board, proved, line, grade };
    return structuredClone({ id, ...origin, actions, clockMs, ...known });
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
    if (copy?.actions.length && !this.#outbox.isResting) void this.#outbox.send(copy);
  }

  #report() {
    const unsynced = this.#copies.all().reduce((sum, it) => sum + it.actions.length - it.synced, 0);
    const status = { unsynced, online: this.#outbox.online, durable: local.durable };
    if (JSON.stringify(status) === this.#reported) return;
    this.#reported = JSON.stringify(status);
    this.#listeners.onStatus(status);
  }
}
