/**
 * One card on the screen, and how it moves. Only transforms are animated, so the compositor
 * carries every flight while the page stays free for input.
 *
 * @import { Card } from "../rules/cards.js"
 * @import { Pile } from "../rules/variant.js"
 * @import { LaidCard, Point } from "./layout.js"
 * @typedef {Point & {width: number}} Spot
 */
import { faceMarkup } from "../art/faces.js";
import { addBox } from "../dom.js";
import { shownFace } from "../rules/cards.js";
import { TALLNESS } from "./grid.js";

const GLIDE = "cubic-bezier(0.25, 0.7, 0.25, 1)";
const TURN_MS = 220;
const SHADE_AFTER_MS = 100;
/** @type {Record<string, number>} */
const SLOWNESS = { slow: 1.7, normal: 1, fast: 0.55, off: 0 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** How many times its usual length an animation takes, at the speed that the player chose. */
export const slowness = () => SLOWNESS[document.documentElement.dataset.speed ?? ""] ?? 1;

/** Whether the player, and the player's system, allow animation. */
export const motionAllowed = () => !calm.matches && slowness() > 0;

/** @param {Point} point */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Sprite {
  element = document.createElement("div");
  /** @type {HTMLElement | null} the side in view; a card that has yet to be dealt has none */
  #side = null;
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Animation | null} */
  #gesture = null;
  #turnTimer = 0;
  /** @type {boolean | null} */
  #down = null;
  #pose = "undealt";
  #layer = 0;
  /** How it was last dressed. @type {Partial<LaidCard> & {ownWidth?: number}} */
  #look = {};
  /** Its width before it was last dressed, from which a flight grows or shrinks it. */
  #formerWidth = 0;
  /** Where its latest flight began. */
  #takeOff = { x: 0, y: 0, width: 0 };
  /** Where the card rests, or will once it lands. */
  at = { x: 0, y: 0 };
  /** @type {{pile: Pile, depth: number} | null} */
  lastLaid = null;

  /** @param {Card} card */
  constructor(card) {
    this.card = card;
    this.element.id = `card-${card.id}`;
    this.element.className = "card undealt";
  }

  /** A card that was unknown, or was named wrongly, turns over to show its new face.
   * @param {Card} card */
  become(card) {
    if (shownFace(card) !== shownFace(this.card)) this.turn(true, null);
    this.card = card;
  }

  /** @param {"lying" | "buried" | "lifted"} pose which decides its shadow */
  set pose(pose) {
    if (pose !== this.#pose) this.element.classList.replace(this.#pose, pose);
    this.#pose = pose;
  }

  /**
   * Touches only what has changed, since this is asked of every card at every move.
   * @param {LaidCard} laid
   * @param {number} usualWidth
   * @param {boolean} animate if so, shading waits, to stay out of the frame that answers input
   */
  dress({ width, stuck = false, edgeOnly = false, index }, usualWidth, animate) {
    const { classList, style } = this.element;
    const was = this.#look;
    const ownWidth = width === usualWidth ? undefined : width;
    if (stuck !== Boolean(was.stuck)) {
      if (animate) setTimeout(() => classList.toggle("stuck", this.#look.stuck), SHADE_AFTER_MS);
      else classList.toggle("stuck", stuck);
    }
    if (edgeOnly !== was.edgeOnly) classList.toggle("edge-only", edgeOnly);
    if (ownWidth !== was.ownWidth) style.setProperty("--card-width", ownWidth ? `${width}px` : "");
    if (index !== was.index) {
      classList.toggle("tight", index !== undefined);
      style.setProperty("--index", String(index ?? ""));
    }
    this.#formerWidth = was.width ?? width;
    this.#look = { width, ownWidth, stuck, edgeOnly, index };
  }

  /** Show the whole face, while the cards that covered it are held away. */
  uncover() {
    this.element.classList.remove("edge-only", "tight");
    Object.assign(this.#look, { edgeOnly: false, index: undefined });
  }

  /**
   * Put the card somewhere at once.
   * @param {Point} to
   */
  jump(to) {
    this.#gesture?.cancel();
    this.#flight?.cancel();
    this.#flight = null;
    this.at = { x: to.x, y: to.y };
    this.element.style.transform = translation(to);
  }

  /**
   * Worked out from the flight's progress, since asking for the style would lay the page out.
   * @returns {Spot} where the card is seen just now
   */
  #seenAt() {
    const [from, to] = [this.#takeOff, { ...this.at, width: this.#formerWidth }];
    const progress = this.#flight?.effect?.getComputedTiming().progress ?? 1;
    /** @param {keyof Spot} key */
    const between = (key) => from[key] + progress * (to[key] - from[key]);
    return { x: between("x"), y: between("y"), width: between("width") };
  }

  /**
   * @param {Spot} to
   * @param {number} delay
   * @param {number} span the table's width, against which the distance is judged
   * @returns {number} milliseconds until it lands
   */
  fly(to, delay, span) {
    const lengths = Math.hypot(to.x - this.at.x, to.y - this.at.y) / span;
    const duration = slowness() * Math.min(420, 170 + 300 * Math.sqrt(lengths));
    const from = this.#seenAt();
    this.#takeOff = from;
    this.jump(to);
    // A card is scaled about its middle, so its corner moves by half of what it grows.
    const half = (from.width - to.width) / 2;
    const start = translation({ x: from.x + half, y: from.y + half * TALLNESS });
    const transform = [half ? `${start} scale(${from.width / to.width})` : start, translation(to)];
    const timing = { duration, delay, easing: GLIDE };
    this.#flight = this.element.animate({ transform }, { ...timing, fill: "backwards" });
    return delay + duration;
  }

  /**
   * @param {number} layer higher layers are drawn over lower ones
   * @param {number} [delay] for a card that must wait its turn under others
   */
  raise(layer, delay = 0) {
    this.#layer = layer;
    const apply = () => this.element.style.setProperty("z-index", String(this.#layer));
    if (delay) setTimeout(apply, delay);
    else apply();
  }

  /**
   * @param {boolean} down
   * @param {number | null} delay before the turn begins, or null to turn at once
   */
  turn(down, delay) {
    // Cards are dealt face down.
    if (this.#down === null && delay !== null) this.turn(true, null);
    if (down === this.#down) return;
    this.#down = down;
    clearTimeout(this.#turnTimer);
    // Drawing a face is the costliest thing here, so it stays out of the frame that answers input.
    if (delay === null) this.#show(false);
    else this.#turnTimer = setTimeout(() => this.#show(true), delay);
  }

  /**
   * Only the side in view is kept, since whatever is in the page adds to the cost of every frame.
   * @param {boolean} animate
   */
  #show(animate) {
    const leaving = this.#side;
    const name = this.#down ? "card-back" : "card-face";
    if (leaving?.className === name) return;
    const coming = addBox(name, this.element);
    if (!this.#down) coming.innerHTML = faceMarkup(shownFace(this.card));
    this.#side = coming;
    if (!leaving || !animate) return leaving?.remove();
    const turn = { duration: TURN_MS * slowness(), easing: "ease-in-out" };
    coming.animate({ transform: ["scaleX(0)", "scaleX(0)", "scaleX(1)"] }, turn);
    leaving.animate(
      { transform: ["scaleX(1)", "scaleX(0)", "scaleX(0)"] },
      { ...turn, fill: "forwards" },
    ).onfinish = () => leaving.remove();
  }

  /**
   * Lean twice towards a point, to show where a hint would take it.
   * @param {Point} point
   */
  lean({ x, y }) {
    const reach = 12 / Math.hypot(x - this.at.x, y - this.at.y);
    const towards = `${(x - this.at.x) * reach}% ${(y - this.at.y) * reach}%`;
    this.#wiggle(["0", towards, "0", towards, "0"], 1000);
  }

  /** Shake from side to side, to refuse a move. */
  shake() {
    this.#wiggle(["0", "-6%", "5%", "-3%", "0"], 260);
  }

  /**
   * @param {string[]} translate
   * @param {number} duration
   */
  #wiggle(translate, duration) {
    if (!motionAllowed()) return;
    this.#gesture?.cancel();
    this.#gesture = this.element.animate({ translate, easing: ["ease-in-out"] }, duration);
  }
}
