/**
 * Leaving one game for another: New deal, a deal by number and Restart, each asking first if
 * something would be lost.
 *
 * @import { Table } from "../main.js"
 * @import { Wish } from "../sync/index.js"
 */
import { byId, update, write } from "../dom.js";
import { IMPORTED } from "../sync/index.js";
import { addressOf, readDealNumber, setAddress } from "./address.js";
import { confirm } from "./confirm.js";
import { closeMenu } from "./menus.js";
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
      const number = readDealNumber(field.value);
      if (!number) return complain("A deal number is a whole number from 1, of up to 20 digits.");
      field.value = "";
      closeMenu();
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
    setAddress(location.pathname);
    return false;
  }

  async restart() {
    const { session } = this.#table;
    if (session.paused || !session.game.moveCount) return;
    const { game, saved } = session;
    // A won game is finished, so playing it again is a new game. A Daily has only the one.
    if (game.hasWon && !session.keeper.daily) {
      const again = saved.deal === IMPORTED ? { board: saved.board } : { number: saved.deal };
      if (!this.#busy) await this.#deal(again);
      return;
    }
    const fate = session.keeper.daily ? "still count towards your result" : "cannot be redone";
    const text = `The cards go back to the deal, and your moves ${fate}.`;
    const agreed = !this.#atStake() || (await confirm("Restart this game?", text, "Restart"));
    if (agreed && game === session.game) session.restart();
  }

  async copyLink() {
    const { session, messages } = this.#table;
    const link = new URL(addressOf(session.saved), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      messages.show("Copied a link to this deal.");
    } catch {
      // Browsers offer no clipboard over plain HTTP.
      setAddress(addressOf(session.saved));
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
      setAddress("winnable" in wish ? location.pathname : addressOf(saved));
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
}
