/**
 * What lies on the table besides cards and marks: the count on the stock, and the faint ring round
 * the last move. Both repeat what labels and announcements say, so a screen reader skips them.
 *
 * @import { Variant } from "../rules/variant.js"
 * @import { LaidPile, Rect } from "./layout.js"
 */
import { addBox } from "../dom.js";
import { declared } from "../rules/piles.js";
import { cover } from "./piles.js";

/** The cards left, or the rows if it deals in rows. Within the top card, it can hide nothing. */
export class StockCount {
  #box;
  #group;
  #shown = "";

  /** @param {HTMLElement} table @param {Variant} variant */
  constructor(table, variant) {
    this.#group = declared(variant, "stock")?.fan.group ?? 1;
    this.#box = Object.assign(addBox("stock-count", table), { hidden: true });
    this.#box.setAttribute("aria-hidden", "true");
  }

  /** @param {LaidPile | undefined} stock */
  show(stock) {
    const top = stock?.cards.at(-1);
    const showing = [stock?.cards.length, top?.x, top?.y, top?.width].join();
    if (showing === this.#shown) return;
    this.#shown = showing;
    this.#box.hidden = !top;
    if (!stock || !top) return;
    this.#box.textContent = String(stock.cards.length / this.#group);
    this.#box.style.left = `${top.x + top.width / 2}px`;
    this.#box.style.top = `${top.y + top.height / 2}px`;
  }
}

export class LastMove {
  #box;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#box = addBox("last-move", table);
    this.show(null);
  }

  /** @param {Rect | null} rect */
  show(rect) {
    if (rect) cover(this.#box, rect);
    // Unlike `hidden`, this needs no layout in the frame that answers a move.
    this.#box.style.visibility = rect ? "" : "hidden";
  }
}
