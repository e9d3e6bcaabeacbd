// Deals fetched ahead, so that New deal is instant and works with no network.

import { backOffMs, pause, request, Unreachable } from "./api.js";

/** @typedef {import("./api.js").Deal} Deal */

const AHEAD = 4;
const REMEMBERED = 12;
const PATIENCE_MS = 30_000;
const POLL_MS = 300;

export class Deals {
  #variant;
  #store;
  /** Numbers dealt lately, which the server may not know were played. @type {string[]} */
  #recent;
  /** @type {Map<boolean, Promise<void>>} */
  #fetching = new Map();
  #failures = 0;
  #timer = 0;

  /** @param {string} variant @param {import("./storage.js").Store} store @param {string[]} recent */
  constructor(variant, store, recent) {
    this.#variant = variant;
    this.#store = store;
    this.#recent = recent.slice(0, REMEMBERED);
    addEventListener("online", () => this.topUp(true));
  }

  /** Take in the deal that came with the page, if there is no other to start with.
   * @param {Deal} deal */
  offer(deal) {
    if (this.#keys(true).length === 0) this.#add(deal);
  }

  /** @param {boolean} winnable @returns {Promise<Deal>} */
  async next(winnable) {
    const deadline = performance.now() + PATIENCE_MS;
    let deal = this.#take(winnable);
    while (!deal) {
      try {
        await this.#fetch(winnable);
      } catch (error) {
        // Whoever does not insist on a winnable deal will not mind getting one.
        if (winnable || this.#keys(true).length === 0) throw error;
        return this.next(true);
      }
      deal = this.#take(winnable);
      if (deal) break;
      if (performance.now() > deadline) {
        throw new Error("The solver has no winnable deal ready. Try again in a moment.");
      }
      await pause(POLL_MS);
    }
    this.#recent = [deal.deal, ...this.#recent].slice(0, REMEMBERED);
    void this.topUp(winnable);
    return deal;
  }

  /** @param {string} number As the player wrote it. @returns {Promise<Deal>} */
  async numbered(number) {
    const path = `/deals/${this.#variant}/${encodeURIComponent(number)}`;
    const { status, body } = await request(path, "A deal by its number");
    if (status === 200) return body;
    throw new Error(status === 404 ? "That is not a deal number." : body.detail);
  }

  /** Fetch ahead in the background, and keep at it while the server is short or away.
   * @param {boolean} winnable */
  async topUp(winnable) {
    try {
      await this.#fetch(winnable);
    } catch (error) {
      if (!(error instanceof Unreachable)) console.warn(error);
    }
    if (this.#keys(winnable).length >= AHEAD) {
      this.#failures = 0;
    } else {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.topUp(winnable), backOffMs(this.#failures++));
    }
  }

  /** @param {boolean} winnable */
  #fetch(winnable) {
    const fetching =
      this.#fetching.get(winnable) ??
      this.#fetchMissing(winnable).finally(() => this.#fetching.delete(winnable));
    this.#fetching.set(winnable, fetching);
    return fetching;
  }

  /** @param {boolean} winnable */
  async #fetchMissing(winnable) {
    const stocked = this.#keys(winnable).map((key) => key.slice(this.#shelf(winnable).length));
    if (stocked.length >= AHEAD) return;
    const held = [...stocked, ...this.#recent].join(",");
    const query = `winnable=${winnable}&count=${AHEAD - stocked.length}&held=${held}`;
    const { status, body } = await request(`/deals/${this.#variant}?${query}`, "A new deal");
    if (status !== 200) throw new Error(body.detail);
    for (const deal of body) this.#add(deal);
  }

  /** @param {Deal} deal */
  #add(deal) {
    if (this.#recent.includes(deal.deal)) return;
    this.#store.set(this.#shelf(deal.line !== null) + deal.deal, deal);
  }

  /** @param {boolean} winnable @returns {Deal | undefined} */
  #take(winnable) {
    for (const key of this.#keys(winnable)) {
      const deal = this.#store.get(key);
      this.#store.remove(key);
      if (typeof deal?.board === "string") return deal;
    }
    return undefined;
  }

  /** @param {boolean} winnable */
  #keys(winnable) {
    return this.#store.keys(this.#shelf(winnable));
  }

  /** @param {boolean} winnable */
  #shelf(winnable) {
    return `deal.${this.#variant}.${winnable ? "proved" : "shuffled"}.`;
  }
}
