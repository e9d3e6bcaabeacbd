/**
 * Leaving one game for another: New deal, a deal by number and Restart, each asking first if
 * something would be lost.
 *
 * @import { Table } from "../main.js"
 * @import { SavedGame, Wish } from "../sync/index.js"
 */
import { byId, update, write } from "../dom.js";
import { IMPORTED } from "../sync/index.js";
import { confirm } from "./confirm.js";
import { reviewOf } from "./review.js";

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
      this.dealAsked({ number });
    });
  }

  async newDeal() {
    if (await this.#mayLeave("New deal", this.#atStake()))
      await this.#deal(this.#table.settings.wish);
  }

  /**
   * @param {Wish} wish for one deal or board in particular
   * @returns {Promise<boolean>} whether it is now in hand
   */
  async dealAsked(wish) {
    const label = "number" in wish ? `Play deal ${wish.number}` : "Play that board";
    if (await this.#mayLeave(label, this.#table.session.inProgress)) return this.#deal(wish);
    this.#setAddress("");
    return false;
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
    const link = new URL(queryFor(session.saved), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      messages.show("Copied a link to this deal.");
    } catch {
      // Browsers offer no clipboard over plain HTTP.
      this.#setAddress(queryFor(session.saved));
      messages.show("The address bar now holds a link to this deal.");
    }
  }

  /** A game that is stuck has already put the question, for as long as its panel shows. */
  #atStake() {
    return this.#table.session.inProgress && byId("outcome").hidden === true;
  }

  /**
   * @param {string} label of the button that agrees
   * @param {boolean} mustAsk
   */
  async #mayLeave(label, mustAsk) {
    if (this.#busy) return false;
    if (!mustAsk) return true;
    const isOwn = this.#table.session.saved.deal === IMPORTED;
    const fate = isOwn
      ? "It stays in your history, and counts in no statistics."
      : "It will count as a loss.";
    return confirm("Leave this game?", fate, label);
  }

  /** @param {Wish} wish */
  async #deal(wish) {
    const { session, messages } = this.#table;
    this.#busy = true;
    const slow = setTimeout(() => messages.show("Shuffling…", { tone: "hint" }), SLOW_MS);
    try {
      session.saveClock();
      const left = session.inProgress && session.saved;
      const saved = await session.keeper.deal(wish);
      session.load(saved, saved.actions.length ? "resume" : "deal");
      this.#setAddress("winnable" in wish ? "" : queryFor(saved));
      if (left && left.id !== saved.id) {
        const action = { label: "Review", run: () => location.assign(reviewOf(left)) };
        messages.show("See how your last game went.", { action });
      }
      return true;
    } catch (error) {
      messages.showError(error);
      return false;
    } finally {
      clearTimeout(slow);
      this.#busy = false;
    }
  }

  /**
   * Keep the address true, so that a reload brings back the game in hand.
   * @param {string} search
   */
  #setAddress(search) {
    if (search !== location.search) history.replaceState(null, "", location.pathname + search);
  }
}

/**
 * The part of an address that brings up a game's deal.
 * @param {SavedGame} saved
 */
export function queryFor({ deal, board }) {
  return `?${new URLSearchParams(deal === IMPORTED ? { board } : { deal })}`;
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
