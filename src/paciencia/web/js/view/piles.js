/**
 * What the page says about the piles and cards: their roles, labels and data attributes. It always
 * tells the true position, however far behind an animation is. Columns claim their cards through
 * aria-owns, because moving a card's element makes the browser lay its whole drawing out again.
 *
 * @import { Pile, Position } from "../rules/position.js"
 * @import { Grid, Place, Point, Spot } from "./layout.js"
 * @import { Sprite } from "./sprite.js"
 */
import { suitMarkup } from "../art/faces.js";
import { addBox, update } from "../dom.js";
import { faceOf, SUITS } from "../rules/position.js";
import { cardLabel, pileLabel } from "../words.js";
import { enclose } from "./layout.js";

/**
 * @param {HTMLElement} box
 * @param {Point & {width: number, height: number}} rect
 */
export function cover(box, rect) {
  box.style.translate = `${rect.x}px ${rect.y}px`;
  box.style.width = `${rect.width}px`;
  box.style.height = `${rect.height}px`;
}

/** @param {Pile} pile */
const pileName = (pile) => (typeof pile === "number" ? String(pile + 1) : pile);

/**
 * @param {Position} position
 * @param {Pile} pile
 */
function contents({ columns, foundations, stock }, pile) {
  if (pile === "f") return foundations;
  return pile === "stock" ? stock : columns[pile];
}

export class Piles {
  /**
   * Each pile's own element, which is its base, and its cards' elements from the bottom up.
   * @type {Map<Pile, {base: HTMLElement, cards: HTMLElement[]}>}
   */
  #piles = new Map();
  /** @type {HTMLElement[]} */
  #foundationSlots;
  /** @type {Position | null} */
  #shown = null;
  #table;

  /**
   * @param {HTMLElement} table
   * @param {{columns: number, foundations: number, hasStock: boolean}} piles
   */
  constructor(table, { columns, foundations, hasStock }) {
    this.#table = table;
    /** @type {Pile[]} every pile, in reading order */
    this.order = [...Array(columns).keys(), "f"];
    if (hasStock) this.order.unshift("stock");
    for (const pile of this.order) {
      const base = addBox(pile === "f" ? "base" : "base slot", table);
      update(base, { tabindex: "-1", "data-slot": pileName(pile) });
      this.#piles.set(pile, { base, cards: [] });
    }
    this.#foundationSlots = Array.from({ length: foundations }, (_, slot) => {
      const box = addBox("slot foundation", table);
      box.setAttribute("aria-hidden", "true");
      if (foundations === SUITS.length) box.innerHTML = suitMarkup(SUITS[slot]);
      return box;
    });
  }

  /** @param {Grid} grid */
  fit(grid) {
    for (const [pile, { base }] of this.#piles) {
      const origin = typeof pile === "number" ? grid.columns[pile] : grid.stock;
      cover(base, enclose(grid, pile === "f" ? grid.foundations : [origin]));
    }
    this.#foundationSlots.forEach((box, slot) => {
      cover(box, enclose(grid, [grid.foundations[slot]]));
    });
  }

  /**
   * @param {Position} position
   * @param {Spot[]} spots
   * @param {Sprite[]} sprites by card id
   */
  fill(position, spots, sprites) {
    const before = this.#shown;
    this.#shown = position;
    for (const [pile, entry] of this.#piles) {
      // Positions share the piles that a move has not touched.
      if (before && contents(before, pile) === contents(position, pile)) continue;
      const cards = spots.filter((spot) => spot.pile === pile).flatMap((spot) => spot.cards);
      entry.cards = cards.map(({ card, down }, index) => {
        const { element } = sprites[card.id];
        const spoken = typeof pile === "number" && !down;
        if (!element.isConnected) this.#table.append(element);
        update(element, {
          "data-card": down ? "down" : faceOf(card),
          "data-pile": pileName(pile),
          role: spoken ? "button" : null,
          tabindex: spoken ? (element.getAttribute("tabindex") ?? "-1") : null,
          "aria-label": spoken ? cardLabel(card, pile, cards.length - index - 1) : null,
          "aria-hidden": spoken ? null : "true",
        });
        return element;
      });
      const owned = entry.cards.filter((card) => card.hasAttribute("role")).map((card) => card.id);
      update(entry.base, {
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
    const entry = this.#piles.get(pile);
    if (!entry) throw new RangeError(`This game has no pile ${pileName(pile)}.`);
    return entry.cards[entry.cards.length - count] ?? entry.base;
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Place | null}
   */
  placeOf(target) {
    if (!(target instanceof Node)) return null;
    for (const [pile, { base, cards }] of this.#piles) {
      const index = cards.findIndex((card) => card.contains(target));
      if (index >= 0) return { pile, count: cards.length - index };
      if (base === target) return { pile, count: 0 };
    }
    return null;
  }
}
