/**
 * The table's document: a group of elements for each pile, holding its cards in order, with the
 * labels that screen readers speak. It always tells the true position, however far behind an
 * animation is.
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

export class Piles {
  /**
   * Each pile's group. Its first child, the base, stands for the pile itself.
   * @type {Map<Pile, HTMLElement>}
   */
  #groups = new Map();
  /** @type {HTMLElement[]} */
  #foundationSlots;

  /**
   * @param {HTMLElement} table
   * @param {{columns: number, foundations: number, hasStock: boolean}} piles
   */
  constructor(table, { columns, foundations, hasStock }) {
    /** @type {Pile[]} */
    const piles = [...Array(columns).keys(), "f"];
    if (hasStock) piles.unshift("stock");
    for (const pile of piles) {
      const group = addBox("pile", table);
      const base = addBox(pile === "f" ? "base" : "base slot", group);
      update(base, { role: "button", tabindex: "-1", "data-slot": pileName(pile) });
      if (typeof pile === "number") group.setAttribute("role", "group");
      this.#groups.set(pile, group);
    }
    this.#foundationSlots = Array.from({ length: foundations }, (_, slot) => {
      const box = addBox("slot foundation", table);
      box.setAttribute("aria-hidden", "true");
      if (foundations === SUITS.length) box.innerHTML = suitMarkup(SUITS[slot]);
      return box;
    });
  }

  /** Every pile, in reading order. */
  get order() {
    return [...this.#groups.keys()];
  }

  /** @param {Grid} grid */
  fit(grid) {
    for (const pile of this.order) {
      const points =
        pile === "f" ? grid.foundations : [pile === "stock" ? grid.stock : grid.columns[pile]];
      cover(this.elementAt({ pile, count: 0 }), enclose(grid, points));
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
    for (const [pile, group] of this.#groups) {
      const inColumn = typeof pile === "number";
      const cards = spots.filter((spot) => spot.pile === pile).flatMap((spot) => spot.cards);
      let previous = /** @type {Element} */ (group.firstElementChild);
      const label = pileLabel(position, pile);
      const buried = inColumn && cards.length > 0;
      update(previous, { "aria-label": label, "aria-hidden": buried ? "true" : null });
      if (inColumn) update(group, { "aria-label": label });
      cards.forEach(({ card, down }, index) => {
        const { element } = sprites[card.id];
        const spoken = inColumn && !down;
        if (previous.nextElementSibling !== element) previous.after(element);
        previous = element;
        update(element, {
          "data-card": down ? "down" : faceOf(card),
          "data-pile": pileName(pile),
          role: spoken ? "button" : null,
          tabindex: spoken ? (element.getAttribute("tabindex") ?? "-1") : null,
          "aria-label": spoken ? cardLabel(card, pile, cards.length - index - 1) : null,
          "aria-hidden": spoken ? null : "true",
        });
      });
    }
  }

  /**
   * @param {Place} place
   * @returns {HTMLElement} the lowest of its cards, or the pile's base
   */
  elementAt({ pile, count }) {
    const { children } = /** @type {HTMLElement} */ (this.#groups.get(pile));
    return /** @type {HTMLElement} */ (children[count ? children.length - count : 0]);
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Place | null}
   */
  placeOf(target) {
    const element = target instanceof Element ? target.closest(".card, .base") : null;
    for (const [pile, { children }] of this.#groups) {
      const index = element ? [...children].indexOf(element) : -1;
      if (index >= 0) return { pile, count: index && children.length - index };
    }
    return null;
  }
}
