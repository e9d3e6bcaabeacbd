// Deals fetched ahead, so that New deal is instant and works with no network.

import { afterNextFrame } from "../dom.js";
import { BUSY, backOffMs, isBusy, pause, request, Unreachable } from "./api.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {{winnable: boolean, grade?: string}} Kind */

const GRADES = ["easy", "medium", "hard"];
/** Of the kind that the player is taking. Every other grade has one, ready for a change of mind. */
const AHEAD = 4;
const REMEMBERED = 12;
/** The server takes a list of at most 500 characters. */
const MOST_HELD = 23;
const PATIENCE_MS = 30_000;
/** After this long, a winnable deal of another grade is better than none. */
const GRADE_PATIENCE_MS = 2000;
const POLL_MS = 300;
/** A grade that stays short is not asked for without end. The next deal asks again. */
const MOST_TRIES = 8;
const ANY = { winnable: true };

class Busy extends Error {}

/** @param {Kind} wish @returns {Kind} */
function kindOf({ winnable, grade = "" }) {
  return { winnable, grade: winnable && GRADES.includes(grade) ? grade : "" };
}

export class Deals {
  #variant;
  #store;
  /** Numbers dealt lately, which the server may not know were played. @type {string[]} */
  #recent;
  /** @type {Kind} */
  #inUse;
  /** One request at a time, so that each can name what the last one brought. */
  #fetching = Promise.resolve();
  #failures = 0;
  #timer = 0;
  #notBefore = 0;

  /**
   * @param {string} variant
   * @param {import("./storage.js").Store} store
   * @param {string[]} recent
   * @param {string} grade that the player is likely to ask for
   */
  constructor(variant, store, recent, grade) {
    this.#inUse = kindOf({ winnable: true, grade });
    this.#variant = variant;
    this.#store = store;
    this.#recent = recent.slice(0, REMEMBERED);
    addEventListener("online", () => this.topUp());
  }

  /** Take in the deal that came with the page, if there is none like it to start with.
   * @param {Deal} deal */
  offer(deal) {
    if (this.#keys({ winnable: true, grade: deal.grade ?? "" }).length === 0) this.#add(deal);
  }

  /** @param {Kind} wish @returns {Promise<Deal>} */
  async next(wish) {
    const kind = kindOf(wish);
    const deal = this.#take(kind) ?? (await this.#await(kind));
    this.#recent = [deal.deal, ...this.#recent].slice(0, REMEMBERED);
    this.#inUse = kind;
    this.#failures = 0;
    afterNextFrame(() => this.topUp());
    return deal;
  }

  /** @param {string} number As the player wrote it. @returns {Promise<Deal>} */
  async numbered(number) {
    const path = `/deals/${this.#variant}/${encodeURIComponent(number)}`;
    const { status, body } = await request(path, "A deal by its number");
    if (status === 200) return body;
    throw new Error(status === 404 ? "That is not a deal number." : body.detail);
  }

  /** Fetch ahead in the background, and keep at it while the server is short or away. */
  async topUp() {
    /** @type {[Kind, number][]} */
    const wanted = [[this.#inUse, AHEAD]];
    for (const grade of GRADES) wanted.push([{ winnable: true, grade }, 1]);
    try {
      for (const [kind, count] of wanted) await this.#fetch(kind, count);
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof Busy)) console.warn(error);
    }
    clearTimeout(this.#timer);
    const isShort = wanted.some(([kind, count]) => this.#keys(kind).length < count);
    const mayRest = this.#failures >= MOST_TRIES && this.#keys(ANY).length > 0;
    if (!isShort) this.#failures = 0;
    if (!isShort || mayRest) return;
    const ms = Math.max(backOffMs(++this.#failures), this.#notBefore - performance.now());
    this.#timer = setTimeout(() => this.topUp(), ms);
  }

  /** @param {Kind} kind of which none is at hand @returns {Promise<Deal>} */
  async #await(kind) {
    const began = performance.now();
    const waited = () => performance.now() - began;
    while (waited() < PATIENCE_MS) {
      const isPicky = waited() < GRADE_PATIENCE_MS;
      const sought = isPicky ? kind : { winnable: kind.winnable };
      try {
        await this.#fetch(sought, AHEAD);
      } catch (error) {
        // With no server, any winnable deal is better than none.
        const spare = this.#take(ANY);
        if (spare) return spare;
        if (!(error instanceof Busy) || this.#notBefore > began + PATIENCE_MS) throw error;
      }
      const deal = this.#take(kind) ?? this.#take(sought);
      if (deal) return deal;
      await pause(POLL_MS);
    }
    throw new Error("The solver has no winnable deal ready. Try again in a moment.");
  }

  /** @param {Kind} kind @param {number} count how many there should then be */
  #fetch(kind, count) {
    const fetching = this.#fetching.then(() => this.#fetchMissing(kind, count));
    this.#fetching = fetching.catch(() => {});
    return fetching;
  }

  /** @param {Kind} kind @param {number} count */
  async #fetchMissing(kind, count) {
    const { winnable, grade } = kind;
    const keys = this.#keys(kind);
    if (keys.length >= count) return;
    if (performance.now() < this.#notBefore) throw new Busy(BUSY);
    const stocked = keys.map((key) => key.slice(key.lastIndexOf(".") + 1));
    const held = [...stocked, ...this.#recent].slice(0, MOST_HELD).join(",");
    const wish = `winnable=${winnable}${grade ? `&grade=${grade}` : ""}`;
    const query = `${wish}&count=${count - keys.length}&held=${held}`;
    const answer = await request(`/deals/${this.#variant}?${query}`, "A new deal");
    if (isBusy(answer)) {
      this.#notBefore = performance.now() + (answer.retryAfterMs || backOffMs(2));
      throw new Busy(BUSY);
    }
    if (answer.status !== 200) throw new Error(answer.body.detail);
    for (const deal of answer.body) if (!grade || deal.grade === grade) this.#add(deal);
  }

  /** @param {Deal} deal */
  #add(deal) {
    if (this.#recent.includes(deal.deal)) return;
    const kind = { winnable: deal.line !== null, grade: deal.grade ?? "" };
    this.#store.set(this.#shelf(kind) + deal.deal, deal);
  }

  /** @param {Kind} kind @returns {Deal | undefined} */
  #take(kind) {
    // The keys sort by grade, and a player who takes any must not get all the easy ones first.
    const keys = this.#keys(kind);
    while (keys.length) {
      const [key] = keys.splice(Math.floor(Math.random() * keys.length), 1);
      const deal = this.#store.get(key);
      this.#store.remove(key);
      if (typeof deal?.board === "string") return deal;
    }
    return undefined;
  }

  /** @param {Kind} kind */
  #keys(kind) {
    return this.#store.keys(this.#shelf(kind));
  }

  /** Each grade's shelf lies within that of all winnable deals.
   * @param {Kind} kind */
  #shelf({ winnable, grade }) {
    return `deal.${this.#variant}.${winnable ? "proved" : "shuffled"}.${grade ? `${grade}.` : ""}`;
  }
}
