/**
 * The review beside a replay: what it found, and the better move at each turning point.
 *
 * @import { Drawing } from "../../view/drawing.js"
 * @import { Scene } from "../replay.js"
 * @import { Findings, TurningPoint } from "./asking.js"
 * @typedef {{id: string, actions: string[], scenes: Scene[]}} Played
 */
/**
 * @typedef {object} Replay
 * @property {(step: number) => void} seek
 * @property {(step: number) => void} suggest goes there unless the player has begun to look around
 */

import { markMove } from "../../coach/telling.js";
import { byId, update, write } from "../../dom.js";
import { readMove } from "../../rules/notation.js";
import { fetchReview, hasGoneOn } from "./asking.js";
import { drawPlot } from "./plot.js";
import { finalScene, outlookText, summaryOf, turningPointText } from "./words.js";

export class Review {
  /** @type {Findings | null} */
  #findings = null;
  /** @type {Map<number, {point: TurningPoint, button: HTMLElement}>} by the step before the move */
  #points = new Map();
  #start = byId("review-start");
  #played;
  #drawing;
  #replay;

  /** @param {Played} played @param {Drawing} drawing @param {Replay} replay */
  constructor(played, drawing, replay) {
    this.#played = played;
    this.#drawing = drawing;
    this.#replay = replay;
    this.#start.addEventListener("click", () => {
      byId("review").focus();
      void this.#ask();
    });
  }

  /** The page shows the button where a review would count as help. Then it waits to be asked. */
  open() {
    if (this.#start.hidden) void this.#ask();
    // Whatever goes wrong here goes wrong again, and is told, if a review is asked for.
    else this.#catchUp().catch(() => {});
  }

  /**
   * @param {number} step
   * @returns {string | null} the caption, if this is a turning point
   */
  showAt(step) {
    if (!this.#findings) return null;
    write("outlook", outlookText(this.#findings, step));
    for (const [at, { button }] of this.#points) {
      update(button, { "aria-current": at === step ? "step" : null });
    }
    const here = this.#points.get(step);
    if (!here) return null;
    here.button.scrollIntoView({ block: "nearest", inline: "nearest" });
    markMove(this.#drawing, this.#played.scenes[step].position, readMove(here.point.better));
    return turningPointText(here.point, this.#played.scenes).better;
  }

  /** @returns {Promise<boolean>} whether this page has the whole game */
  async #catchUp() {
    const isStale = await hasGoneOn(this.#played.id, this.#played.actions.length);
    if (isStale) location.reload();
    return !isStale;
  }

  async #ask() {
    this.#start.hidden = true;
    write("review-text", "Going over your moves…");
    try {
      if (!(await this.#catchUp())) return;
      this.#show(await fetchReview(this.#played.id, this.#played.actions.length));
    } catch (error) {
      write("review-text", /** @type {Error} */ (error).message);
      this.#start.textContent = "Try again";
      this.#start.hidden = false;
    }
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { scenes } = this.#played;
    const [heading, text] = summaryOf(findings, scenes);
    this.#findings = findings;
    write("review-heading", heading);
    write("review-text", text);
    write("review-moves", finalScene(scenes).moveCount);
    write("review-par", findings.par ?? "–");
    byId("turning-points").append(...findings.turning_points.map((it, nth) => this.#card(it, nth)));
    byId("turning-points").hidden = !findings.turning_points.length;
    for (const id of ["review-figures", "legend"]) byId(id).hidden = false;
    drawPlot(byId("plot"), findings);
    // What a player most wants to see of a lost game is the move that lost it.
    const fatal = findings.turning_points.findLast(({ slip }) => slip !== "costly");
    this.#replay.suggest(fatal && findings.verdicts.at(-1) !== "winnable" ? fatal.at : 0);
  }

  /** @param {TurningPoint} point @param {number} nth */
  #card(point, nth) {
    /** @type {HTMLTemplateElement} */
    const template = byId("turning-point");
    const card = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
    const button = /** @type {HTMLElement} */ (card.querySelector("button"));
    const { heading, played, better, why } = turningPointText(point, this.#played.scenes);
    [String(nth + 1), heading, played, better + why].forEach((text, part) => {
      button.children[part].textContent = text;
    });
    button.children[0].classList.add(point.slip);
    button.addEventListener("click", () => this.#replay.seek(point.at));
    this.#points.set(point.at, { point, button });
    return card;
  }
}
