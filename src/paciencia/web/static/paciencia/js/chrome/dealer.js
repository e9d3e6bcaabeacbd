/**
 * Leaving one game for another: New deal, a deal by number and Restart, each asking first if
 * something would be lost.
 *
 * @import { Table } from "../main.js"
 * @import { Wish } from "../sync/index.js"
 */
import { byId, update, write } from "../dom.js";
import { outcomeOf } from "../game/choices.js";
import { confirm } from "./confirm.js";

/** A deal that takes longer than this is worth a word. */
const SLOW_MS = 250;

export class Dealer {
  #busy = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    /** @type {HTMLInputElement} */
    const field = byId("number-field");
    /** @param {string} problem */
    const complain = (problem) => {
      write("number-error", problem);
      update(field, { "aria-invalid": problem ? "true" : null });
    };
    field.addEventListener("input", () => complain(""));
    byId("number-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const number = readNumber(field.value);
      if (!number) return complain("A deal number is a whole number from 1, of up to 20 digits.");
      field.value = "";
      byId("deal-menu").hidePopover();
      this.dealNumber(number);
    });
  }

  async newDeal() {
    if (await this.#mayLeave())
      await this.#deal({ winnable: this.#table.settings.values.winnable });
  }

  /** @param {string} number */
  async dealNumber(number, { takeUp = false } = {}) {
    if (await this.#mayLeave(`Play deal ${number}`)) await this.#deal({ number, takeUp });
    else this.#setAddress(null);
  }

  async restart() {
    const { session } = this.#table;
    if (session.paused || !session.game.moveCount) return;
    const { game } = session;
    const fate = session.keeper.daily ? "still count towards your result" : "cannot be redone";
    const text = `The cards go back to the deal, and your moves ${fate}.`;
    const agreed = !this.#atStake() || (await confirm("Restart this game?", text, "Restart"));
    if (agreed && game === session.game) session.restart();
  }

  async copyLink() {
    const { session, messages } = this.#table;
    const link = new URL(`?deal=${session.saved.deal}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      messages.show("Copied a link to this deal.");
    } catch {
      // Browsers offer no clipboard over plain HTTP.
      this.#setAddress(session.saved.deal);
      messages.show("The address bar now holds a link to this deal.");
    }
  }

  /** A game that is over has already put the question, on its own panel. */
  #atStake() {
    const { session } = this.#table;
    return session.inProgress && !outcomeOf(session.position);
  }

  async #mayLeave(label = "New deal") {
    if (this.#busy) return false;
    if (!this.#atStake()) return true;
    return confirm("Leave this game?", "It will count as a loss.", label);
  }

  /** @param {Wish} wish */
  async #deal(wish) {
    const { session, messages } = this.#table;
    this.#busy = true;
    const slow = setTimeout(() => messages.show("Shuffling…", { tone: "hint" }), SLOW_MS);
    try {
      session.saveClock();
      const saved = await session.keeper.deal(wish);
      session.load(saved, saved.actions.length ? "resume" : "deal");
      this.#setAddress("number" in wish ? wish.number : null);
    } catch (error) {
      messages.showError(error);
    } finally {
      clearTimeout(slow);
      this.#busy = false;
    }
  }

  /**
   * Keep the address true, so that a reload brings back the game in hand.
   * @param {string | null} number
   */
  #setAddress(number) {
    const search = number ? `?deal=${number}` : "";
    if (search !== location.search) history.replaceState(null, "", location.pathname + search);
  }
}

/**
 * @param {string} text as typed or pasted, perhaps with a # or digit separators
 * @returns {string | undefined}
 */
function readNumber(text) {
  const digits = text
    .normalize("NFKC")
    .trim()
    .replace(/(?<=\d)[\s,'_](?=\d{3})/g, "");
  return /^#?0*([1-9]\d{0,19})$/.exec(digits)?.[1];
}
