/**
 * One card on the screen, and how it moves. Only transforms are animated, so the compositor
 * carries every flight while the page stays free for input.
 *
 * @import { Card, Pile } from "../rules/position.js"
 * @import { Point } from "./layout.js"
 */
import { faceMarkup } from "../art/faces.js";
import { faceOf } from "../rules/position.js";

const GLIDE = "cubic-bezier(0.25, 0.7, 0.25, 1)";
const TURN_MS = 220;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the player's system allows animation. */
export const motionAllowed = () => !calm.matches;

/** @param {Point} point */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Sprite {
  element = document.createElement("div");
  #face = document.createElement("div");
  #back = document.createElement("div");
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Animation[]} */
  #turning = [];
  #down = true;
  #pose = "undealt";
  #layer = 0;
  /** Where the card rests, or will once it lands. */
  at = { x: 0, y: 0 };
  /** @type {{pile: Pile, slot: number, depth: number} | null} where it was last laid */
  seat = null;

  /** @param {Card} card */
  constructor(card) {
    this.card = card;
    this.element.id = `card-${card.id}`;
    this.element.className = "card down undealt";
    this.#face.className = "card-face";
    this.#back.className = "card-back";
    this.element.append(this.#back, this.#face);
  }

  /** @param {"lying" | "buried" | "lifted"} pose which decides its shadow */
  set pose(pose) {
    if (pose !== this.#pose) this.element.classList.replace(this.#pose, pose);
    this.#pose = pose;
  }

  /**
   * Put the card somewhere at once.
   * @param {Point} to
   */
  jump(to) {
    this.#flight?.cancel();
    this.#flight = null;
    this.at = { x: to.x, y: to.y };
    this.element.style.transform = translation(to);
  }

  /** Where the card is seen just now, as a transform. */
  seenAt() {
    const flying = this.#flight?.playState === "running";
    return flying ? getComputedStyle(this.element).transform : translation(this.at);
  }

  /**
   * @param {string} from a transform, from `seenAt`
   * @param {Point} to
   * @param {number} delay
   * @param {number} span the table's width, against which the distance is judged
   * @returns {number} milliseconds until it lands
   */
  fly(from, to, delay, span) {
    const lengths = Math.hypot(to.x - this.at.x, to.y - this.at.y) / span;
    const duration = Math.min(420, 170 + 300 * Math.sqrt(lengths));
    this.jump(to);
    const keyframes = { transform: [from, translation(to)] };
    this.#flight = this.element.animate(keyframes, {
      duration,
      delay,
      easing: GLIDE,
      fill: "backwards",
    });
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
    if (down === this.#down) return;
    this.#down = down;
    this.element.classList.toggle("down", down);
    // Faces are drawn only as they come into view, which spreads a deal's work over its frames.
    if (!down && delay) setTimeout(() => this.#paint(), delay);
    else if (!down) this.#paint();
    for (const half of this.#turning.splice(0)) half.cancel();
    if (delay === null) return;
    const [leaving, coming] = down ? [this.#face, this.#back] : [this.#back, this.#face];
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: TURN_MS, delay, easing: "ease-in-out", fill: "backwards" };
    this.#turning = [
      leaving.animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(0)"] }, timing),
      coming.animate({ transform: ["scaleX(0)", "scaleX(0)", "scaleX(1)"] }, timing),
    ];
  }

  #paint() {
    if (!this.#face.firstChild) this.#face.innerHTML = faceMarkup(faceOf(this.card));
  }

  /** Shake the head. */
  shake() {
    if (!motionAllowed()) return;
    const translate = ["0", "-6%", "5%", "-3%", "0"];
    this.element.animate({ translate }, { duration: 260, easing: "ease-out" });
  }
}
