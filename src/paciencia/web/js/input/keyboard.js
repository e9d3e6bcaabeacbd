/**
 * Playing by keyboard or screen reader. The table is one tab stop, and a cursor, which is the
 * browser's own focus, moves among its cards.
 *
 * @import { Table } from "../main.js"
 * @import { Place } from "../view/layout.js"
 */
import { withinReach } from "../rules/rules.js";
import { isReadingGuide } from "../table/scrolling.js";
import { readPile } from "../words.js";

const SAME_GESTURE_MS = 300;

export class Keyboard {
  /** @type {Place} */
  #cursor = { pile: 0, count: 1 };
  /** @type {HTMLElement | null} the element that holds the table's tab stop */
  #tabStop = null;
  /** Whether the keys, and not a pointer, were last used on the table and the focus is still there. */
  #active = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const { drawing, session } = table;
    const surface = drawing.table;
    surface.addEventListener("keydown", (event) => this.#press(event));
    // A press must not take the focus, or its ring would follow the mouse about.
    surface.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("pointerdown", ({ target }) => {
      if (target === this.#tabStop) return;
      if (this.#active) this.#tabStop?.blur();
      this.#active = false;
    });
    document.addEventListener("focusin", ({ target }) => {
      const place = drawing.piles.placeOf(target);
      this.#active = place !== null;
      if (place && target !== this.#tabStop) this.point(place);
    });
    // Some screen readers and voice controls activate an element with a click that no pointer made.
    let released = -Infinity;
    surface.addEventListener("pointerup", ({ timeStamp }) => {
      released = timeStamp;
    });
    surface.addEventListener("click", (event) => {
      const place = drawing.piles.placeOf(event.target);
      if (!place || event.detail > 0 || event.timeStamp - released < SAME_GESTURE_MS) return;
      this.point(place);
      const { autoplay, tapToPlace } = table.settings.values;
      this.#act(autoplay && !tapToPlace);
    });
    document.addEventListener("keydown", (event) => this.#pressElsewhere(event));
    session.onChange(() => this.point({ pile: this.#cursor.pile, count: 1 }));
    this.point(this.#cursor);
  }

  focus() {
    this.#tabStop?.focus({ preventScroll: true });
  }

  /**
   * Move the cursor to the nearest place that it can rest on.
   * @param {Place} place
   */
  point({ pile, count }) {
    const { drawing, session } = this.#table;
    const reach = withinReach(session.position, pile);
    this.#cursor = { pile, count: Math.min(reach, Math.max(1, count)) };
    if (this.#tabStop?.hasAttribute("tabindex")) this.#tabStop.tabIndex = -1;
    this.#tabStop = drawing.piles.elementAt(this.#cursor);
    this.#tabStop.tabIndex = 0;
    if (this.#active) this.focus();
  }

  readAloud() {
    const { session, messages } = this.#table;
    if (!session.paused) messages.say(readPile(session.position, this.#cursor.pile));
  }

  /**
   * The keys can reach the table from anywhere that has no use for them.
   * @param {KeyboardEvent} event
   */
  #pressElsewhere(event) {
    const { key, target } = event;
    if (!(target instanceof Element) || !target.matches("body, .game .button")) return;
    const acts = target === document.body && (key === " " || key === "Enter");
    if (!(acts || key === "ArrowLeft" || key === "ArrowRight") || isReadingGuide()) return;
    this.focus();
    if (!acts) return;
    event.preventDefault();
    // Only a hint has shown where the cursor is.
    if (this.#table.input.hinted) this.#press(event);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { drawing, input } = this.#table;
    if (event.ctrlKey || event.metaKey || event.altKey || isReadingGuide()) return;
    const { order } = drawing.piles;
    const { pile, count } = this.#cursor;
    /** @param {number} index */
    const visit = (index) => this.#step({ pile: order[index % order.length], count: 1 });
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => visit(order.indexOf(pile) + order.length - 1),
      ArrowRight: () => visit(order.indexOf(pile) + 1),
      Home: () => visit(0),
      End: () => visit(order.length - 1),
      ArrowUp: () => this.#step({ pile, count: count + 1 }),
      ArrowDown: () => this.#step({ pile, count: count - 1 }),
      Enter: () => event.repeat || this.#act(true),
      " ": () => event.repeat || this.#act(false),
      Escape: () => {
        if (input.held) input.putDown(input.held.pile);
        drawing.spreadOut(null);
      },
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** @param {Place} place */
  #step(place) {
    this.point(place);
    const { pile, count } = this.#cursor;
    this.#table.drawing.spreadOut(typeof pile === "number" && count > 1 ? pile : null);
  }

  /** @param {boolean} asClick whether a card is to find its own destination */
  #act(asClick) {
    const { input, session } = this.#table;
    if (session.paused) return;
    if (asClick && !input.held) input.play(this.#cursor);
    else input.choose(this.#cursor);
  }
}
