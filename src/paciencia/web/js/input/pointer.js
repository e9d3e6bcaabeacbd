/**
 * Mouse, touch and pen: turns presses into taps, drags and long presses.
 *
 * @import { Drawing } from "../view/drawing.js"
 * @import { Place, Point } from "../view/layout.js"
 * @import { Table } from "../main.js"
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Point} start
 * @property {Place | null} place what was pressed
 * @property {Point | null} corner where that card lay, if it can be carried
 * @property {"tap" | "drag" | "spread" | "spent"} kind what the press has turned out to be so far
 * @property {Place | null} aim
 */
import { overlap } from "../view/layout.js";

/** A press that strays less than this many pixels is still a tap. */
const WOBBLE = 10;
const DOUBLE_CLICK_MS = 400;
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
    addEventListener("blur", () => this.#cancel());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    table.session.watch(() => {
      this.#played = null;
      this.#release();
    });
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    return { x: clientX - this.#origin.x, y: clientY - this.#origin.y };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { drawing, hand, session } = this.#table;
    // A press outside an open menu only closes the menu.
    if (event.button !== 0 || session.paused || document.querySelector(":popover-open")) return;
    if (this.#press && !event.isPrimary) return;
    this.#cancel();
    this.#origin = drawing.table.getBoundingClientRect();
    const start = this.#pointOf(event);
    const place = drawing.piles.placeOf(namedCard(event)) ?? drawing.placeAt(start);
    const corner =
      place && hand.canLift(place) ? drawing.spotOf(place).cards.at(-place.count) : null;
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
    const { drawing, hand } = this.#table;
    const { x, y } = this.#pointOf(event);
    const [dx, dy] = [x - press.start.x, y - press.start.y];
    const strayed = Math.hypot(dx, dy) >= WOBBLE;
    // Someone who paused before dragging meant to drag, and not to read the column.
    if (strayed && (press.kind === "tap" || (press.kind === "spread" && press.corner))) {
      if (press.place.pile === "stock") return;
      drawing.spreadOut(null);
      press.kind = hand.pickUp(press.place) ? "drag" : "spent";
      if (press.kind === "drag") {
        drawing.lift(press.place);
        // The browser then has no need to find what is under the pointer at every move.
        drawing.piles.elementAt(press.place).setPointerCapture(press.pointerId);
      }
    }
    if (!press.corner || press.kind === "spread" || press.kind === "spent") return;
    // The cards follow from the first pixel, before it is known whether this is a drag.
    const corner = { x: press.corner.x + dx, y: press.corner.y + dy };
    if (drawing.spread === null) drawing.carry(press.place, corner);
    if (press.kind !== "drag") return;
    // An answer from the coach empties the hand, but must not cost the player a move.
    if (!hand.held) hand.pickUp(press.place);
    const aim = mostOverlapped(drawing, corner, [...hand.openings, press.place]);
    if (aim !== press.aim) drawing.mark("aimed", aim && aim !== press.place ? [aim] : []);
    press.aim = aim;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerId !== this.#press?.pointerId) return;
    this.#move(event);
    const press = this.#press;
    const { drawing, session } = this.#table;
    const before = session.position;
    this.#release();
    if (press.kind === "drag") this.#drop(press);
    if (press.kind === "tap") this.#tap(press, event.timeStamp);
    if (session.position === before) drawing.putBack();
  }

  /** @param {Press} press */
  #drop({ place, aim }) {
    const { drawing, hand } = this.#table;
    if (!place) return;
    // With no legal pile under it, the card is offered to whichever is, to learn the reason.
    const others = drawing.spots.map(({ pile, slot }) => ({ pile, slot, count: 0 }));
    const target = aim ?? mostOverlapped(drawing, drawing.spritesAt(place)[0].at, others);
    hand.putDown((target ?? place).pile);
  }

  /**
   * @param {Press} press
   * @param {number} time
   */
  #tap({ place, start }, time) {
    const { drawing, hand, settings } = this.#table;
    const last = this.#played;
    this.#played = null;
    const sameSpot = last && Math.hypot(start.x - last.x, start.y - last.y) < WOBBLE;
    if (sameSpot && time - last.time < DOUBLE_CLICK_MS) return;
    let moved = false;
    if (!place) hand.putBack();
    else if (hand.held || settings.values.tapToPlace) moved = hand.choose(place);
    else if (settings.values.autoplay || place.pile === "stock") moved = hand.play(place);
    if (moved) this.#played = { ...start, time };
    else drawing.spreadOut(null);
  }

  #release() {
    clearTimeout(this.#timer);
    this.#press = null;
  }

  #cancel() {
    if (!this.#press) return;
    if (this.#press.kind === "drag") this.#table.hand.putBack();
    this.#release();
    this.#table.drawing.putBack();
  }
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

/**
 * @param {Drawing} drawing
 * @param {Point} corner of the carried card
 * @param {Place[]} places
 */
function mostOverlapped(drawing, corner, places) {
  const card = { ...corner, ...drawing.grid.card };
  let [best, most] = [/** @type {Place | null} */ (null), 0];
  for (const place of places) {
    // Any foundation will do: the card finds its own.
    for (const spot of drawing.spots.filter(({ pile }) => pile === place.pile)) {
      const shared = overlap(card, spot.area);
      if (shared > most) [best, most] = [place, shared];
    }
  }
  return best;
}
