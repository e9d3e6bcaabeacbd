// New deals. Winnable ones are fetched ahead, so that they are instant and need no network.

import { afterNextFrame } from "../dom.js";
import { gettext } from "../i18n.js";
import { backOffMs, busyText, isBusy, pause, refusalText, request, Unreachable } from "./api.js";
import { numberedDeal, proveDeal } from "./dealing.js";
import { IMPORTED } from "./local-games.js";
import { loadSettings } from "./settings.js";
import { local } from "./storage.js";

/** @typedef {import("./api.js").Deal} Deal */
/** @typedef {import("../rules/variant.js").Variant} Variant */

const GRADES = ["easy", "medium", "hard"];
const ANY_GRADE = "";
/** Of the grade that the player is taking. Every other grade has one, ready for a change of mind. */
const AHEAD = 4;
const REMEMBERED = 12;
/** The server takes a list of at most 500 characters. */
const MOST_HELD = 23;
/** After this long, a deal of another grade or one proved here is better than waiting on. */
const SHORT_WAIT_MS = 1500;
const LONG_WAIT_MS = 30_000;
const POLL_MS = 300;
/** A grade that stays short is not asked for without end. The next deal asks again. */
const MOST_TRIES = 8;

class Busy extends Error {}

/** @param {string} [setting] */
function gradeOf(setting = ANY_GRADE) {
  return GRADES.includes(setting) ? setting : ANY_GRADE;
}

export class DealCache {
  #variant;
  /** Numbers dealt lately, which the server may not know were played. @type {string[]} */
  #recent;
  #gradeInUse = gradeOf(loadSettings({ grade: "any" }).grade);
  /** One request at a time, so that each can name what the last one brought. */
  #fetching = Promise.resolve();
  #failures = 0;
  #timer = 0;
  #notBefore = 0;

  /**
   * @param {Variant} variant
   * @param {Deal[]} played the latest first
   * @param {Deal | null} offered with the page, and taken if there is none like it to start with
   */
  constructor(variant, played, offered) {
    this.#variant = variant;
    const numbers = played.map(({ deal }) => deal).filter((deal) => deal !== IMPORTED);
    this.#recent = numbers.slice(0, REMEMBERED);
    if (offered?.line && !this.#keys(offered.grade ?? ANY_GRADE).length) this.#add(offered);
    addEventListener("online", () => this.#topUp());
    setTimeout(() => this.#topUp());
  }

  /** @param {{winnable: boolean, grade?: string}} wish @returns {Promise<Deal>} */
  async next(wish) {
    if (!wish.winnable) return numberedDeal(this.#variant);
    const grade = gradeOf(wish.grade);
    const deal = this.#take(grade) ?? (await this.#obtain(grade));
    this.#recent = [deal.deal, ...this.#recent].slice(0, REMEMBERED);
    this.#gradeInUse = grade;
    this.#failures = 0;
    afterNextFrame(() => this.#topUp());
    return deal;
  }

  /** Fetch ahead in the background, and keep at it while the server is short or away. */
  async #topUp() {
    /** @type {[string, number][]} */
    const wanted = [[this.#gradeInUse, AHEAD]];
    for (const grade of GRADES) wanted.push([grade, 1]);
    try {
      for (const [grade, count] of wanted) await this.#fetch(grade, count);
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof Busy)) console.warn(error);
    }
    clearTimeout(this.#timer);
    const isShort = wanted.some(([grade, count]) => this.#keys(grade).length < count);
    const mayRest = this.#failures >= MOST_TRIES && this.#keys(ANY_GRADE).length > 0;
    if (!isShort) this.#failures = 0;
    if (!isShort || mayRest) return;
    const ms = Math.max(backOffMs(++this.#failures), this.#notBefore - performance.now());
    this.#timer = setTimeout(() => this.#topUp(), ms);
  }

  /** @param {string} grade of which none is stored @returns {Promise<Deal>} */
  async #obtain(grade) {
    const tooLong = pause(SHORT_WAIT_MS);
    for (const sought of new Set([grade, ANY_GRADE])) {
      await Promise.race([this.#fetch(sought, AHEAD).catch(() => {}), tooLong]);
      const deal = this.#take(grade) ?? this.#take(ANY_GRADE);
      if (deal) return deal;
    }
    return (await proveDeal(this.#variant)) ?? this.#waitForServer();
  }

  async #waitForServer() {
    const deadline = performance.now() + LONG_WAIT_MS;
    while (performance.now() < deadline) {
      await this.#fetch(ANY_GRADE, AHEAD).catch((error) => {
        if (!(error instanceof Busy) || this.#notBefore > deadline) throw error;
      });
      const deal = this.#take(ANY_GRADE);
      if (deal) return deal;
      await pause(POLL_MS);
    }
    throw new Error(gettext("The solver has no winnable deal ready. Try again in a moment."));
  }

  /** @param {string} grade @param {number} count how many there should then be */
  #fetch(grade, count) {
    const fetching = this.#fetching.then(() => this.#fetchMissing(grade, count));
    this.#fetching = fetching.catch(() => {});
    return fetching;
  }

  /** @param {string} grade @param {number} count */
  async #fetchMissing(grade, count) {
    const keys = this.#keys(grade);
    if (keys.length >= count) return;
    if (performance.now() < this.#notBefore) throw new Busy(busyText());
    const stocked = keys.map((key) => key.slice(key.lastIndexOf(".") + 1));
    const held = [...stocked, ...this.#recent].slice(0, MOST_HELD).join(",");
    const query = `${grade && `grade=${grade}&`}count=${count - keys.length}&held=${held}`;
    const offlineText = gettext("A new winnable deal needs the connection.");
    const answer = await request(`/deals/${this.#variant.id}?${query}`, offlineText);
    if (isBusy(answer)) {
      this.#notBefore = performance.now() + (answer.retryAfterMs || backOffMs(2));
      throw new Busy(busyText());
    }
    if (answer.status !== 200) throw new Error(refusalText(answer.body));
    for (const deal of answer.body) if (!grade || deal.grade === grade) this.#add(deal);
  }

  /** @param {Deal} deal */
  #add(deal) {
    if (this.#recent.includes(deal.deal)) return;
    local.set(this.#prefix(deal.grade ?? ANY_GRADE) + deal.deal, deal);
  }

  /** @param {string} grade @returns {Deal | undefined} */
  #take(grade) {
    // The keys sort by grade, and a player who takes any must not get all the easy ones first.
    const keys = this.#keys(grade);
    while (keys.length) {
      const [key] = keys.splice(Math.floor(Math.random() * keys.length), 1);
      const deal = local.get(key);
      local.remove(key);
      if (typeof deal?.board === "string") return deal;
    }
    return undefined;
  }

  /** @param {string} grade */
  #keys(grade) {
    return local.keys(this.#prefix(grade));
  }

  /** That of any grade is the start of each grade's own. @param {string} grade */
  #prefix(grade) {
    return `deal.${this.#variant.id}.proved.${grade && `${grade}.`}`;
  }
}
