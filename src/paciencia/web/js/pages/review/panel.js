/**
 * The review beside a replay: what it found, and the better way at each mistake.
 *
 * @import { Move } from "../../rules/position.js"
 * @import { Drawing } from "../../view/drawing.js"
 * @import { Scene } from "./scenes.js"
 * @import { Findings } from "./api.js"
 * @import { Mistake } from "./mistakes.js"
 * @typedef {{id: string, actions: string[], scenes: Scene[]}} Played
 *
 * @typedef {object} Replay
 * @property {(step: number) => void} seek
 * @property {(step: number) => void} suggest goes there unless the player has begun to look around
 * @property {(step: number, line: Move[]) => void} playFrom shows other moves than the game's own
 */

import { markMistake, markMove } from "../../coach/marks.js";
import { byId, update, write } from "../../dom.js";
import { gettext } from "../../i18n.js";
import { fetchReview, hasGoneOn } from "./api.js";
import { mistakesIn } from "./mistakes.js";
import { drawPlot } from "./plot.js";
import { finalScene, mistakeText, summaryOf, verdictText } from "./sentences.js";

export class Review {
  /** @type {Findings | null} */
  #findings = null;
  /** @type {Map<Mistake, HTMLElement>} */
  #buttons = new Map();
  /** @type {Mistake | undefined} the last that was clicked, since two can begin at one step */
  #chosen;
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
   * @returns {string | null} the caption, if a mistake begins here
   */
  showAt(step) {
    if (!this.#findings) return null;
    write("outlook", verdictText(this.#findings, step));
    const mistake = [this.#chosen, ...this.#buttons.keys()].find((it) => it?.at === step);
    for (const [each, button] of this.#buttons) {
      update(button, { "aria-current": each === mistake ? "step" : null });
    }
    if (!mistake) return null;
    this.#buttons.get(mistake)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { position } = this.#played.scenes[step];
    markMove(this.#drawing, position, mistake.line[0]);
    if (mistake.move && mistake.kind !== "doubtful") {
      markMistake(this.#drawing, position, mistake.move, mistake.line[0]);
    }
    return mistakeText(mistake, this.#played.scenes).better;
  }

  /** @returns {Promise<boolean>} whether this page has the whole game */
  async #catchUp() {
    const isStale = await hasGoneOn(this.#played.id, this.#played.actions.length);
    if (isStale) location.reload();
    return !isStale;
  }

  async #ask() {
    this.#start.hidden = true;
    write("review-text", gettext("Going over your moves…"));
    try {
      if (!(await this.#catchUp())) return;
      this.#show(await fetchReview(this.#played.id, this.#played.actions.length));
    } catch (error) {
      write("review-text", /** @type {Error} */ (error).message);
      this.#start.textContent = gettext("Try again");
      this.#start.hidden = false;
    }
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { scenes } = this.#played;
    const [heading, text] = summaryOf(findings, scenes);
    const mistakes = mistakesIn(findings, scenes);
    this.#findings = findings;
    write("review-heading", heading);
    write("review-text", text);
    write("review-moves", finalScene(scenes).counted);
    write("review-par", findings.par ?? "–");
    byId("turning-points").append(...mistakes.map((it, nth) => this.#item(it, nth)));
    byId("turning-points").hidden = !mistakes.length;
    for (const id of ["review-figures", "legend"]) byId(id).hidden = false;
    drawPlot(byId("plot"), findings, mistakes);
    this.#replay.suggest(mistakes[0]?.at ?? 0);
  }

  /** @param {Mistake} mistake @param {number} nth */
  #item(mistake, nth) {
    /** @type {HTMLTemplateElement} */
    const template = byId("turning-point");
    const item = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
    /** @param {string} name */
    const part = (name) => /** @type {HTMLElement} */ (item.querySelector(`.${name}`));
    const texts = { badge: String(nth + 1), ...mistakeText(mistake, this.#played.scenes) };
    for (const [name, text] of Object.entries(texts)) part(name).textContent = text;
    part("badge").classList.add(mistake.kind);
    part("turning-point").addEventListener("click", () => {
      this.#chosen = mistake;
      this.#replay.seek(mistake.at);
    });
    part("better-way").addEventListener("click", () => {
      this.#chosen = mistake;
      this.#replay.playFrom(mistake.at, mistake.line);
    });
    this.#buttons.set(mistake, part("turning-point"));
    return item;
  }
}
