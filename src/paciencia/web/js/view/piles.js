/**
 * What the page says about the piles and cards: their roles, labels and data attributes. It always
 * tells the true position, however far behind an animation is. Columns claim their cards through
 * aria-owns, because moving a card's element makes the browser lay its whole drawing out again.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Pile, Variant } from "../rules/variant.js"
 * @import { Grid } from "./grid.js"
 * @import { LaidPile, Place, Rect } from "./layout.js"
 * @import { Sprite } from "./sprite.js"
 */
import { suitMarkup } from "../art/faces.js";
import { addBox, update } from "../dom.js";
import { faceOf, SUITS, shownSuit } from "../rules/cards.js";
import { foundationOf, isFoundation, pilesOf, targetOf } from "../rules/piles.js";
import { withinReach } from "../rules/rules.js";
import { cardLabel, pileLabel, turnsOver } from "../words.js";
import { enclose } from "./layout.js";

/**
 * @param {HTMLElement} box
 * @param {Rect} rect
 */
export function cover(box, rect) {
  box.style.translate = `${rect.x}px ${rect.y}px`;
  box.style.width = `${rect.width}px`;
  box.style.height = `${rect.height}px`;
}

const TURN_OVER = '<svg class="icon" aria-hidden="true"><use href="#icon-restart"/></svg>';

/** @param {Pile} pile */
const dataName = (pile) => (typeof pile === "number" ? String(pile + 1) : pile);

export class Piles {
  /**
   * What a keyboard can visit: each with its own element, which is its base, the piles that it
   * stands for, and its cards' elements from the bottom up. Foundations whose cards cannot move
   * are visited as one, "f".
   * @type {Map<Pile, {base: HTMLElement, piles: Pile[], cards: HTMLElement[]}>}
   */
  #stops = new Map();
  /** @type {Map<Pile, HTMLElement>} */
  #foundationSlots = new Map();
  /** @type {Position | null} */
  #shown = null;
  #table;

  /**
   * @param {HTMLElement} table
   * @param {Variant} variant
   */
  constructor(table, variant) {
    this.#table = table;
    for (const { id, kind, isSource } of variant.piles) {
      const stop = isSource ? id : targetOf(id);
      if (!this.#stops.has(stop)) {
        const base = addBox(isFoundation(id) ? "base" : `base slot ${kind}`, table);
        if (kind === "stock") base.innerHTML = TURN_OVER;
        update(base, { tabindex: "-1", "data-slot": dataName(stop) });
        this.#stops.set(stop, { base, piles: [], cards: [] });
      }
      this.#stops.get(stop)?.piles.push(id);
    }
    /** What a keyboard can visit, in reading order. */
    this.order = [...this.#stops.keys()];
    for (const pile of pilesOf(variant, "foundation")) {
      const box = addBox("slot foundation", table);
      const suit = [...SUITS].find((it) => foundationOf(it) === pile);
      box.setAttribute("aria-hidden", "true");
      if (suit) box.innerHTML = suitMarkup(shownSuit(suit));
      this.#foundationSlots.set(pile, box);
    }
  }

  /** @param {Grid} grid */
  fit(grid) {
    /** @param {Pile} pile */
    const originOf = (pile) =>
      typeof pile === "number" ? { ...grid.columns[pile], ...grid.card } : grid.bases[pile];
    for (const { base, piles } of this.#stops.values()) {
      cover(base, enclose(piles.map(originOf)));
    }
    for (const [pile, box] of this.#foundationSlots) cover(box, originOf(pile));
  }

  /**
   * @param {Position} position
   * @param {LaidPile[]} laidPiles
   * @param {Sprite[]} sprites by card id
   */
  fill(position, laidPiles, sprites) {
    const before = this.#shown;
    this.#shown = position;
    for (const [pile, stop] of this.#stops) {
      // What an empty stock can do depends on the waste.
      if (pile === "stock" && !position.piles.stock.length) {
        update(stop.base, { "aria-label": pileLabel(position, pile) });
      }
      if (pile === "stock") stop.base.classList.toggle("turns-over", turnsOver(position));
      // Positions share the piles that a move has not touched.
      if (stop.piles.every((it) => before?.piles[it] === position.piles[it])) continue;
      const cards = laidPiles
        .filter((it) => stop.piles.includes(it.pile))
        .flatMap((it) => it.cards);
      const reach = withinReach(position, pile);
      stop.cards = cards.map(({ card, down }, index) => {
        const { element } = sprites[card.id];
        const above = cards.length - index - 1;
        const spoken = above < reach;
        if (!element.isConnected) this.#table.append(element);
        update(element, {
          "data-card": down ? "down" : faceOf(card),
          "data-pile": dataName(targetOf(pile)),
          role: spoken ? "button" : null,
          tabindex: spoken ? (element.getAttribute("tabindex") ?? "-1") : null,
          "aria-label": spoken ? cardLabel(card, pile, above) : null,
          "aria-hidden": spoken ? null : "true",
        });
        return element;
      });
      const owned = stop.cards.filter((card) => card.hasAttribute("role")).map((card) => card.id);
      update(stop.base, {
        role: owned.length ? "group" : "button",
        "aria-label": pileLabel(position, pile),
        "aria-owns": owned.join(" ") || null,
      });
    }
  }

  /**
   * @param {Place} place
   * @returns {HTMLElement} the lowest of its cards, or the pile's base
   */
  elementAt({ pile, count }) {
    const stop = this.#stops.get(pile);
    if (!stop) throw new RangeError(`This game has no pile ${dataName(pile)}.`);
    return stop.cards[stop.cards.length - count] ?? stop.base;
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Place | null}
   */
  placeOf(target) {
    if (!(target instanceof Node)) return null;
    for (const [pile, { base, cards }] of this.#stops) {
      const index = cards.findIndex((card) => card.contains(target));
      if (index >= 0) return { pile, count: cards.length - index };
      if (base === target) return { pile, count: 0 };
    }
    return null;
  }
}
