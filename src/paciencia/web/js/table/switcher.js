/**
 * Leaving one game for another: New deal, a deal by number and Restart, each asking first if
 * something would be lost.
 *
 * @import { Table } from "../main.js"
 * @import { Wish } from "../sync/index.js"
 */
import { byId, update, write } from "../dom.js";
import { gettext } from "../i18n.js";
import { IMPORTED } from "../sync/index.js";
import { addressOf, readDealNumber, setAddress } from "./address.js";
import { confirm } from "./confirm.js";
import { closeMenu } from "./menus.js";
import { reviewOf } from "./review-link.js";

/** After this long, the player is told that a deal is on its way. */
const SLOW_MS = 250;

export class GameSwitcher {
  #isDealing = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    onNumberEntered((number) => this.switchTo({ number }));
  }

  async newDeal() {
    if (await this.#mayLeave(gettext("New deal"), this.#mustAsk())) {
      await this.#deal(this.#table.settings.dealOptions);
    }
  }

  /**
   * @param {Wish} wish for one deal or board in particular
   * @returns {Promise<boolean>} whether it is now on the table
   */
  async switchTo(wish) {
    const label =
      "number" in wish
        ? gettext("Play deal %(number)s", { number: wish.number })
        : gettext("Play that board");
    const agreed = await this.#mayLeave(label, this.#table.session.inProgress);
    if (agreed && (await this.#deal(wish))) return true;
    setAddress(location.pathname);
    return false;
  }

  async restart() {
    const { session } = this.#table;
    const { game, saved, store } = session;
    if (session.paused || !game.moveCount || this.#isDealing) return;
    // A won game is finished, so playing it again is a new game. A Daily has only the one.
    if (game.hasWon && !store.daily) {
      await this.#deal(saved.deal === IMPORTED ? { board: saved.board } : { number: saved.deal });
      return;
    }
    const text = store.daily
      ? gettext("The cards go back to the deal, and your moves still count towards your result.")
      : gettext("The cards go back to the deal, and your moves cannot be redone.");
    const agreed =
      !this.#mustAsk() || (await confirm(gettext("Restart this game?"), text, gettext("Restart")));
    if (agreed && game === session.game) session.restart();
  }

  /** The panel of a stuck game has already asked what to do, for as long as it shows. */
  #mustAsk() {
    return this.#table.session.inProgress && byId("outcome").hidden === true;
  }

  /**
   * @param {string} label of the button that agrees
   * @param {boolean} mustAsk
   */
  async #mayLeave(label, mustAsk) {
    if (this.#isDealing) return false;
    if (!mustAsk) return true;
    const text =
      this.#table.session.saved.deal === IMPORTED
        ? gettext("It stays in your history, and counts in no statistics.")
        : gettext("It will count as a loss.");
    return confirm(gettext("Leave this game?"), text, label);
  }

  /** @param {Wish} wish */
  async #deal(wish) {
    const { session, messages } = this.#table;
    this.#isDealing = true;
    const slow = setTimeout(() => messages.show(gettext("Shuffling…"), { tone: "hint" }), SLOW_MS);
    try {
      session.saveClock();
      const left = session.inProgress && session.saved;
      const saved = await session.store.deal(wish);
      session.load(saved, saved.actions.length ? "resume" : "deal");
      setAddress("winnable" in wish ? location.pathname : addressOf(saved));
      if (left && left.id !== saved.id) {
        const action = { label: gettext("Review"), run: () => location.assign(reviewOf(left)) };
        messages.show(gettext("See how your last game went."), { action });
      }
      return true;
    } catch (error) {
      const run = () => this.#deal({ winnable: false });
      const isUnproved = "winnable" in wish && wish.winnable;
      messages.showError(error, isUnproved ? { label: gettext("Deal anyway"), run } : undefined);
      return false;
    } finally {
      clearTimeout(slow);
      this.#isDealing = false;
    }
  }
}

/** @param {(number: string) => void} play called when the menu's form has a valid deal number */
function onNumberEntered(play) {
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
    if (!number) {
      return complain(gettext("A deal number is a whole number from 1, of up to 20 digits."));
    }
    field.value = "";
    closeMenu();
    play(number);
  });
}
