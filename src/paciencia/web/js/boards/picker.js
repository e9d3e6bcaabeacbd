/**
 * Entering a board by picking its cards from the pack. What is picked outlives a reload.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Draft } from "./draft.js"
 */
import { addBox, byId, update, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { hasCopies, RANK_LETTERS } from "../rules/cards.js";
import { StorageArea } from "../sync/storage.js";
import { Drafting, hiddenIn } from "./draft.js";
import { addCard, faceName, Preview } from "./preview.js";

/** Black and red by turns, so that a neighbouring suit is not picked by mistake. */
const SUIT_ORDER = "SHCD";
/** @type {Record<string, string>} */
const TYPED_RANKS = { 1: "A", 0: "T" };

/** @param {Draft} draft */
const faceDownText = ({ piles, at }) =>
  ngettext("%(count)s face down", "%(count)s face down", hiddenIn(piles[at]));

export class Picker {
  #drafting;
  #draft;
  /** @type {Draft[]} */
  #earlier = [];
  #preview;
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  #typedRank = "";
  #tab = new StorageArea("sessionStorage");
  #variant;
  #onEdit;

  /** @param {Position} newDeal @param {() => void} onEdit */
  constructor(newDeal, onEdit) {
    const drafting = new Drafting(newDeal);
    this.#variant = newDeal.variant;
    this.#drafting = drafting;
    this.#onEdit = onEdit;
    this.#draft = drafting.restore(this.#tab.get(`draft.${this.#variant.id}`));
    const count = this.#draft.piles.length;
    this.#preview = new Preview(byId("piles"), drafting.sections, (at) => this.#go(at));
    const height = Math.max(...newDeal.columns.map((cards) => cards.length));
    byId("piles").style.setProperty("--height", String(height));
    this.#addPack();
    const buttons = {
      "next-pile": () => this.#go((this.#draft.at + 1) % count, true),
      "take-off": () => this.#edit(drafting.takeOff(this.#draft), gettext("Removed.")),
      "hide-fewer": () => this.#hide(-1),
      "hide-more": () => this.#hide(1),
      clear: () => this.#edit(drafting.empty(), gettext("Cleared. Undo brings the cards back.")),
      undo: () => this.#undo(),
    };
    for (const [id, run] of Object.entries(buttons)) byId(id).addEventListener("click", run);
    byId("entry").addEventListener("keydown", (event) => {
      if (byId("by-cards").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#steer(event) || this.#type(event.key.toUpperCase())) event.preventDefault();
    });
    this.#show();
  }

  /** Throws if there is no board to speak of yet. */
  get text() {
    return this.#drafting.write(this.#draft);
  }

  get isPlainlyValid() {
    return this.#drafting.isPlainlyValid(this.#draft);
  }

  /** Take in a board that was read from text, so that it can be put right here. Cards that were
   * picked one by one never give way to it.
   * @param {Position} position */
  load(position) {
    const draft = this.#drafting.of(position);
    const isPicked = !this.#draft.wasRead && this.#draft.piles.some((pile) => pile.faces.length);
    if (!draft || isPicked) return;
    this.#earlier.push(this.#draft);
    this.#draft = draft;
    this.#show();
  }

  #addPack() {
    for (const suit of [...SUIT_ORDER].filter((it) => this.#variant.suits.includes(it))) {
      const row = addBox("suit", byId("pack"));
      for (const face of [...RANK_LETTERS].map((letter) => letter + suit)) {
        const key = row.appendChild(document.createElement("button"));
        Object.assign(key, { type: "button", tabIndex: this.#keys.size ? -1 : 0 });
        addCard(face, key);
        key.addEventListener("click", () => this.#pick(face));
        key.addEventListener("focus", () => {
          for (const other of this.#keys.values()) other.tabIndex = other === key ? 0 : -1;
        });
        this.#keys.set(face, key);
      }
    }
  }

  /** @param {string} face */
  #pick(face) {
    const [drafting, draft] = [this.#drafting, this.#draft];
    const names = { card: faceName(face), pile: this.#nameOf(draft.at) };
    if (drafting.left(draft, face) <= 0) return this.#say(gettext("No %(card)s is left.", names));
    if (drafting.isFull(draft)) return this.#say(gettext("%(pile)s is full.", names));
    const isFresh = /** @type {HTMLInputElement} */ (byId("is-fresh")).checked;
    const next = drafting.add(draft, face, isFresh);
    const news =
      next.at === draft.at
        ? gettext("%(card)s, %(pile)s.", names)
        : gettext("%(card)s, %(pile)s. Next: %(next)s.", { ...names, next: this.#nameOf(next.at) });
    this.#edit(next, news);
  }

  /** @param {number} at */
  #nameOf(at) {
    return this.#drafting.sections[at].name;
  }

  /** @param {number} change */
  #hide(change) {
    const next = this.#drafting.hide(this.#draft, change);
    this.#edit(next, `${faceDownText(next)}.`);
  }

  /** @param {number} at */
  #go(at, aloud = false) {
    this.#draft = { ...this.#draft, at };
    this.#show();
    if (aloud) this.#say(`${this.#nameOf(at)}.`);
  }

  /** @param {Draft} next @param {string} news */
  #edit(next, news) {
    if (next === this.#draft) return;
    this.#earlier.push(this.#draft);
    this.#become(next, news);
  }

  #undo() {
    const last = this.#earlier.pop();
    if (last) this.#become(last, gettext("Undone."));
  }

  /** @param {Draft} draft @param {string} news */
  #become(draft, news) {
    this.#draft = draft;
    this.#show();
    this.#say(news);
    this.#onEdit();
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was an arrow within the pack */
  #steer({ key, target }) {
    const keys = [...this.#keys.values()];
    const at = keys.indexOf(/** @type {HTMLButtonElement} */ (target));
    const row = RANK_LETTERS.length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[key];
    if (at < 0 || !step) return false;
    keys[at + step]?.focus();
    return true;
  }

  /** @param {string} key in upper case @returns {boolean} whether it meant something */
  #type(key) {
    const rank = TYPED_RANKS[key] ?? key;
    if (key === "BACKSPACE") byId("take-off").click();
    else if (key === "N") byId("next-pile").click();
    else if (rank.length === 1 && RANK_LETTERS.includes(rank)) this.#typedRank = rank;
    else if (this.#keys.has(this.#typedRank + key)) this.#pick(this.#typedRank + key);
    else return false;
    if (this.#typedRank !== rank) this.#typedRank = "";
    return true;
  }

  /** @param {string} news */
  #say(news) {
    write("picked", news);
  }

  #show() {
    const draft = this.#draft;
    const { piles, at } = draft;
    this.#tab.set(`draft.${this.#variant.id}`, draft);
    this.#preview.show(piles, at);
    const isCounted = hasCopies(this.#variant.suits);
    let total = 0;
    for (const [face, key] of this.#keys) {
      const left = this.#drafting.left(draft, face);
      total += left;
      const card = faceName(face);
      update(key, {
        "aria-label": isCounted
          ? ngettext("%(card)s, %(count)s left", "%(card)s, %(count)s left", left, { card })
          : card,
        "aria-disabled": String(left <= 0),
        "data-left": isCounted && left > 0 ? String(left) : null,
      });
    }
    const where = ngettext(
      "%(pile)s · %(count)s card left",
      "%(pile)s · %(count)s cards left",
      total,
      { pile: this.#nameOf(at) },
    );
    write("next-card", total ? where : gettext("Every card is placed"));
    byId("hiding").inert = at >= this.#variant.columns;
    write("hidden-count", faceDownText(draft));
    update(byId("undo"), { "aria-disabled": String(!this.#earlier.length) });
  }
}
