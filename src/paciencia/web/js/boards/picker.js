/**
 * Entering a board by picking its cards from the pack. What is picked outlives a reload.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 * @import { Draft } from "./draft.js"
 */
import { byId, update, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { UNKNOWN } from "../rules/cards.js";
import { Settings } from "../settings.js";
import { local, StorageArea } from "../sync/storage.js";
import { newDealOf } from "./check.js";
import { Drafting, hasPicks } from "./draft.js";
import { OptionsForm } from "./options.js";
import { faceName, Pack } from "./pack.js";
import { Preview } from "./preview.js";
import { hiddenIn } from "./sections.js";
import { suitChoices, useSuits } from "./suits.js";

/** The buttons that keys press. @type {Record<string, string>} */
const KEYS = { BACKSPACE: "take-off", N: "next-pile", "+": "hide-more", "-": "hide-fewer" };

/** @param {Draft} draft */
const faceDownText = ({ piles, at }) =>
  ngettext("%(count)s face down", "%(count)s face down", hiddenIn(piles[at]));

export class Picker {
  #drafting;
  #draft;
  /** @type {Draft[]} */
  #earlier = [];
  #options;
  #pack;
  /** @type {Preview | undefined} */
  #preview;
  #tab = new StorageArea("sessionStorage");
  #variant;
  #onEdit;

  /** @param {Variant} variant @param {() => void} onEdit */
  constructor(variant, onEdit) {
    const newDeal = newDealOf(variant);
    const drafting = new Drafting(newDeal);
    this.#variant = variant;
    this.#drafting = drafting;
    this.#onEdit = onEdit;
    this.#draft = drafting.restore(this.#tab.get(`draft.${variant.id}`));
    const key = `suits.${variant.id}`;
    /** Those of this tab's board, or else the last chosen: a player's app stays the same. */
    this.suits = String(this.#tab.get(key) ?? local.get(key) ?? suitChoices(variant)[0] ?? "");
    this.#pack = new Pack(byId("pack"), variant, (face) => this.#pick(face));
    this.#options = new OptionsForm(
      variant,
      drafting.longColumns,
      (change) => this.#edit(drafting.with(this.#draft, change), ""),
      (suits) => {
        this.suits = suits;
        local.set(key, suits);
        this.draw();
        onEdit();
      },
    );
    const height = Math.max(...newDeal.columns.map((cards) => cards.length));
    byId("piles").style.setProperty("--height", String(height));
    const buttons = {
      "next-pile": () => this.#go(drafting.following(this.#draft) ?? 0, true),
      "take-off": () => this.#edit(drafting.takeOff(this.#draft), gettext("Removed.")),
      "pick-unknown": () => this.#pick(UNKNOWN),
      "hide-fewer": () => this.#hide(-1),
      "hide-more": () => this.#hide(1),
      clear: () =>
        this.#edit(drafting.empty(this.#draft), gettext("Cleared. Undo brings the cards back.")),
      undo: () => this.#undo(),
    };
    for (const [id, run] of Object.entries(buttons)) byId(id).addEventListener("click", run);
    const settings = new Settings();
    document.addEventListener("keydown", (event) => {
      if (byId("by-cards").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      // A page that has just opened has the focus nowhere, and its cards can be typed at once.
      const isIdle = event.target === document.body && settings.values.shortcuts;
      if (!isIdle && !byId("entry").contains(document.activeElement)) return;
      const id = event.key === "?" ? "pick-unknown" : KEYS[event.key.toUpperCase()];
      const button = id && !byId(id).closest("[hidden], [inert]") ? byId(id) : null;
      button?.click();
      if (button || this.#pack.press(event)) event.preventDefault();
    });
  }

  /** Throws if there is no board to speak of yet. */
  get text() {
    return this.#drafting.write(this.#draft);
  }

  /** Take in a board that was read from text, so that it can be put right here. Cards that were
   * picked one by one never give way to it.
   * @param {Position} position @param {string} suits */
  load(position, suits) {
    const draft = this.#drafting.of(position);
    if (!draft || (!this.#draft.wasRead && hasPicks(this.#draft))) return;
    this.#earlier.push(this.#draft);
    this.#draft = draft;
    this.suits = suits;
    this.#keep();
  }

  #keep() {
    this.#tab.set(`draft.${this.#variant.id}`, this.#draft);
    this.#tab.set(`suits.${this.#variant.id}`, this.suits);
  }

  /** Draw everything, in the picker's own suits, which a text's may have replaced. */
  draw() {
    useSuits(this.#variant, this.suits);
    this.#preview = new Preview(byId("piles"), this.#drafting.sections, (at) => this.#go(at));
    this.#pack.draw();
    this.#show();
  }

  /** @param {string} face */
  #pick(face) {
    const [drafting, draft] = [this.#drafting, this.#draft];
    const pile = this.#nameOf(draft.at);
    if (drafting.isFull(draft)) return this.#say(gettext("%(pile)s is full.", { pile }));
    const next = drafting.add(draft, face);
    const [before, left] = [drafting.left(draft), drafting.left(next)];
    const lacking = Object.keys(left).findLast((it) => left[it] < Math.min(0, before[it]));
    if (lacking) return this.#say(gettext("No %(card)s is left.", { card: faceName(lacking) }));
    const names = { card: faceName(face), pile, next: this.#nameOf(next.at) };
    const news =
      next.at === draft.at
        ? gettext("%(card)s, %(pile)s.", names)
        : gettext("%(card)s, %(pile)s. Next: %(next)s.", names);
    this.#edit(next, news);
    this.keepInView();
    if (this.#isComplete()) byId("solve").scrollIntoView({ block: "nearest" });
  }

  /** The pack stays at the foot of the screen, and must not cover where its cards go. */
  keepInView() {
    const room = innerHeight - byId("keypad").offsetHeight;
    const fitsWhole = byId("piles").offsetHeight < room;
    const shown = fitsWhole ? byId("piles") : byId("piles").querySelector(".pile:has(:checked)");
    const { top = 0, bottom = 0 } = shown?.getBoundingClientRect() ?? {};
    if (bottom > room || top < 0) scrollBy(0, bottom > room ? bottom - room : top);
  }

  /** @param {number} at */
  #nameOf(at) {
    return this.#drafting.sections[at].name;
  }

  /** @param {1 | -1} change */
  #hide(change) {
    const next = this.#drafting.hide(this.#draft, change);
    this.#edit(next, `${faceDownText(next)}.`);
  }

  /** @param {number} at */
  #go(at, aloud = false) {
    this.#draft = { ...this.#draft, at };
    this.#show();
    this.keepInView();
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

  /** @param {string} news */
  #say(news) {
    write("picked", news);
  }

  #show() {
    const [drafting, draft] = [this.#drafting, this.#draft];
    const { piles, at, knowsHidden, isFresh } = draft;
    this.#keep();
    this.#options.show(draft, this.suits);
    this.#preview?.show(piles, (index) => drafting.isOffered(draft, index), at);
    const left = drafting.left(draft);
    this.#pack.show((face) => left[face]);
    write("next-card", this.#prompt(Object.values(left).reduce((sum, count) => sum + count)));
    const rest = drafting.unknownStock(draft);
    const isCounted = rest > 0 && piles.every(({ faces }, at) => !this.#lacksTop(faces, at));
    write("rest", isCounted && hasPicks(draft) ? restText(rest) : "");
    byId("piles").classList.toggle("knows-hidden", knowsHidden);
    byId("order").hidden = isFresh && !knowsHidden;
    byId("beside").hidden = knowsHidden;
    byId("pick-unknown").hidden = !(knowsHidden && this.#variant.hidesCards);
    byId("hiding").inert = !["column", "waste"].includes(drafting.sections[at].kind);
    write("hidden-count", faceDownText(draft));
    update(byId("undo"), { "aria-disabled": String(!this.#earlier.length) });
  }

  /** @param {string[]} faces @param {number} at */
  #lacksTop(faces, at) {
    return at < this.#variant.columns && faces.at(-1) === UNKNOWN;
  }

  /** Whether a new deal has all its cards, or all that show. */
  #isComplete() {
    const { piles, knowsHidden, isFresh } = this.#draft;
    if (knowsHidden) return !Object.values(this.#drafting.left(this.#draft)).some(Boolean);
    const columns = piles.slice(0, this.#variant.columns);
    return isFresh && columns.every(({ faces }) => (faces.at(-1) ?? UNKNOWN) !== UNKNOWN);
  }

  /** @param {number} left how many cards of the pack are nowhere yet */
  #prompt(left) {
    const { at, knowsHidden } = this.#draft;
    const pile = this.#nameOf(at);
    if (!left) return gettext("Every card is placed");
    if (this.#drafting.sections[at].kind === "foundation")
      return gettext("Foundations: the top card of each");
    if (knowsHidden) {
      return ngettext("%(pile)s · %(count)s card left", "%(pile)s · %(count)s cards left", left, {
        pile,
      });
    }
    if (this.#isComplete()) return gettext("That is all that shows");
    return gettext("%(pile)s: what shows?", { pile });
  }
}

/** @param {number} count */
const restText = (count) =>
  ngettext(
    "That leaves %(count)s unknown card in the stock.",
    "That leaves %(count)s unknown cards in the stock.",
    count,
  );
