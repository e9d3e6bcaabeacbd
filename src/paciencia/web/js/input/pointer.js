/**
 * Mouse, touch and pen: turns presses into taps, drags and long presses.
 *
 * @import { Pile } from "../rules/variant.js"
 * @import { Place, Point, Rect } from "../view/layout.js"
 * @import { Table } from "../main.js"
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Point} start
 * @property {Place | null} place what was pressed
 * @property {Rect | null} corner where that card lay, if it can be carried
 * @property {"tap" | "drag" | "spread" | "refused"} kind what the press has turned out to be so far
 * @property {Pile | null} aim where the card would be dropped
 */
import { gettext } from "../i18n.js";
import { hasWaste, targetOf } from "../rules/piles.js";
import { openMenu } from "../table/menus.js";
import { isScrolled } from "../table/scrolling.js";
import { DOUBLE_CLICK_MS } from "./double-click.js";
import { dropTarget } from "./drop.js";

/** A press that strays less than this many pixels is still a tap. */
const WOBBLE = 10;
const LONG_PRESS_MS = 420;

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {(Point & {time: number}) | null} the last tap, if it played a card and nothing has happened since */
  #played = null;
  #timer = 0;
  #origin = { x: 0, y: 0 };
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    const surface = table.drawing.table;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => {
      if (event.pointerId === this.#press?.pointerId) this.#cancel();
    });
    surface.addEventListener("contextmenu", (event) => {
      if (this.#press) event.preventDefault();
    });
    // Chromium takes a flick for a fling even where nothing can scroll, and the next tap to stop it.
    surface.addEventListener("touchmove", (event) => {
      const isOurs = this.#press && event.touches.length === 1 && !isScrolled();
      if (isOurs && event.cancelable) event.preventDefault();
    });
    // A finger's click would go to whatever the move has put under it, such as a panel's button.
    surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    addEventListener("blur", () => this.#cancel());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    table.session.onChange(() => {
      this.#played = null;
      this.#endPress();
    });
    explainLongPress(table);
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    return { x: clientX - this.#origin.x, y: clientY - this.#origin.y };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { drawing, input, session } = this.#table;
    // A press outside an open menu only closes the menu.
    if (event.button !== 0 || session.paused || openMenu()) return;
    if (this.#press && !event.isPrimary) return;
    this.#cancel();
    this.#origin = drawing.table.getBoundingClientRect();
    const start = this.#pointOf(event);
    const place = drawing.piles.placeOf(namedCard(event)) ?? drawing.placeAt(start);
    const corner =
      place && input.canLift(place) ? drawing.laidPile(place).cards.at(-place.count) : null;
    const { pointerId } = event;
    /** @type {Press} */
    const press = { pointerId, start, place, corner: corner ?? null, kind: "tap", aim: null };
    this.#press = press;
    const column = place?.pile;
    if (typeof column !== "number" || drawing.spread !== null) return;
    this.#timer = setTimeout(() => {
      if (press.kind === "tap" && drawing.spreadOut(column)) press.kind = "spread";
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (event.pointerId !== press?.pointerId || !press.place) return;
    const { drawing, input } = this.#table;
    const { x, y } = this.#pointOf(event);
    const [dx, dy] = [x - press.start.x, y - press.start.y];
    const strayed = Math.hypot(dx, dy) >= WOBBLE;
    // Someone who paused before dragging meant to drag, and not to read the column.
    if (strayed && (press.kind === "tap" || (press.kind === "spread" && press.corner))) {
      if (press.place.pile === "stock") return;
      drawing.spreadOut(null);
      press.kind = input.pickUp(press.place) ? "drag" : "refused";
      if (press.kind === "drag") {
        input.dragging = true;
        drawing.lift(press.place);
        // The browser then has no need to find what is under the pointer at every move.
        drawing.piles.elementAt(press.place).setPointerCapture(press.pointerId);
      }
    }
    if (!press.corner || press.kind === "spread" || press.kind === "refused") return;
    // The cards follow from the first pixel, before it is known whether this is a drag.
    const corner = { x: press.corner.x + dx, y: press.corner.y + dy };
    if (drawing.spread === null) drawing.carry(press.place, corner);
    if (press.kind !== "drag") return;
    const legal = [...input.targets, press.place].map(({ pile }) => targetOf(pile));
    // Any foundation will do: the card finds its own.
    const areas = drawing.laidPiles.map(({ pile, area }) => ({ pile: targetOf(pile), area }));
    const aim = dropTarget({ ...press.corner, ...corner }, areas, legal);
    const aimed = input.targets.filter(({ pile }) => targetOf(pile) === aim);
    if (aim !== press.aim) drawing.mark("aimed", aimed);
    press.aim = aim;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerId !== this.#press?.pointerId) return;
    this.#move(event);
    const press = this.#press;
    const { drawing, input, session } = this.#table;
    const before = session.position;
    this.#endPress();
    if (press.kind === "drag" && press.place) input.putDown(press.aim ?? press.place.pile);
    if (press.kind === "tap") this.#tap(press, event.timeStamp);
    if (session.position === before) drawing.putBack();
  }

  /**
   * @param {Press} press
   * @param {number} time
   */
  #tap({ place, start }, time) {
    const { drawing, input, session, settings } = this.#table;
    const last = this.#played;
    this.#played = null;
    const sameSpot = last && Math.hypot(start.x - last.x, start.y - last.y) < WOBBLE;
    if (sameSpot && time - last.time < DOUBLE_CLICK_MS) return;
    let moved = false;
    if (!place) input.putBack();
    else if (input.held || settings.values.tapToPlace) moved = input.choose(place);
    else if (settings.values.autoplay || place.pile === "stock") moved = input.play(place);
    // Players run through a stock that comes round again as fast as they can tap.
    const repeats = place?.pile === "stock" && hasWaste(session.position.variant);
    if (!moved) drawing.spreadOut(null);
    else if (!repeats) this.#played = { ...start, time };
  }

  #endPress() {
    clearTimeout(this.#timer);
    this.#press = null;
  }

  #cancel() {
    if (!this.#press) return;
    if (this.#press.kind === "drag") this.#table.input.release();
    this.#endPress();
    this.#table.drawing.putBack();
  }
}

/**
 * Nothing shows that a column can be spread out, so say it once, when it is first of use.
 * @param {Table} table
 */
function explainLongPress({ session, drawing, messages }) {
  let explained = false;
  session.onChange(({ kind }) => {
    if (explained || kind !== "move" || !drawing.hasCrampedColumn) return;
    explained = true;
    messages.show(gettext("Press and hold a tall column to spread it out."));
  });
}

/**
 * A screen reader presses the middle of the card that it has named, even if others cover it there.
 * @param {PointerEvent} event
 * @returns {Element | null} that card, or null for a press that means what it touches
 */
function namedCard({ target, clientX, clientY }) {
  if (!(target instanceof Element) || !target.matches(".card")) return null;
  const covered = !target.contains(document.elementFromPoint(clientX, clientY));
  return covered && !document.getAnimations().length ? target : null;
}
