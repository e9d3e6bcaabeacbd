/**
 * Watching the solution. Its moves are played in the game itself, so taking over is only stopping.
 *
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Coach } from "./coach.js"
 */
import { byId, update, write } from "../dom.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { adviceText, hiddenCardsNote, paragraph } from "./advice.js";
import { pointOut } from "./marks.js";
import { tellVerdict } from "./verdicts.js";

const MS_PER_MOVE = 1400;
const SPEEDS = [1, 2, 4, 0.5];

export class Watch {
  /** @type {"off" | "running" | "paused"} */
  #state = "off";
  #speed = SPEEDS[0];
  #isMoving = false;
  #timer = 0;
  #coach;
  #keyboard;
  #onStop;

  /**
   * @param {Coach} coach
   * @param {Keyboard} keyboard
   * @param {() => void} onStop
   */
  constructor(coach, keyboard, onStop) {
    const { session, drawing } = coach.table;
    this.#coach = coach;
    this.#keyboard = keyboard;
    this.#onStop = onStop;
    // Whatever the player does to the game takes it over, and so does reaching for a card.
    session.onChange(() => this.#isMoving || this.#leave());
    drawing.table.addEventListener("pointerdown", () => this.stop());
    drawing.table.addEventListener("focusin", () => this.#pause());
    document.addEventListener("visibilitychange", () => this.#pause());
  }

  get isOn() {
    return this.#state !== "off";
  }

  start() {
    const coach = this.#coach;
    return coach.help(async (inquiry) => {
      await coach.findWay(inquiry);
      return () => {
        const { length } = coach.wayToWin();
        if (!length) return tellVerdict(coach);
        coach.table.messages.say(
          ngettext(
            "Watching a solution of %(count)s move.",
            "Watching a solution of %(count)s moves.",
            length,
          ),
        );
        this.#enter("running");
        byId("watch-pause").focus({ preventScroll: true });
      };
    });
  }

  stop() {
    if (!this.isOn) return;
    this.#leave();
    this.#coach.table.messages.show(gettext("Your move."));
    this.#onStop();
  }

  togglePause() {
    this.#enter(this.#state === "running" ? "paused" : "running");
  }

  step() {
    if (this.isOn) this.#advance("paused");
  }

  changeSpeed() {
    if (!this.isOn) return;
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    const speed = `${this.#speed < 1 ? "½" : this.#speed}×`;
    write("watch-speed", speed);
    this.#coach.table.messages.say(gettext("Speed %(speed)s.", { speed }));
    if (this.#state === "running") this.#enter("running");
  }

  #pause() {
    if (this.#state === "running") this.#enter("paused");
  }

  /** @param {"running" | "paused"} state to be in afterwards */
  #advance(state) {
    const { session } = this.#coach.table;
    const [move] = this.#coach.wayToWin();
    this.#isMoving = true;
    session.playWatched(move);
    this.#isMoving = false;
    this.#enter(state);
  }

  /**
   * Point out the next move and, if running, play it in a moment.
   * @param {"running" | "paused"} state
   */
  #enter(state) {
    const { table } = this.#coach;
    const { position } = table.session;
    const line = this.#coach.wayToWin();
    if (!line.length) return this.#leave();
    const isRunning = state === "running";
    this.#show(state);
    write("watch-pause-label", isRunning ? gettext("Pause") : pgettext("playback", "Play"));
    update(byId("watch-pause-icon"), { href: isRunning ? "#icon-pause" : "#icon-play" });
    const left = ngettext("%(count)s move to go.", "%(count)s moves to go.", line.length);
    const note = paragraph(left, hiddenCardsNote(position));
    // Each move is announced as it is played, and at this pace once is enough.
    pointOut(table, line[0], adviceText(position, line), { note, silent: isRunning });
    if (!isRunning) return;
    const goOn = () =>
      document.querySelector("dialog[open]") ? this.#pause() : this.#advance("running");
    this.#timer = setTimeout(goOn, MS_PER_MOVE / this.#speed);
  }

  #leave() {
    if (!this.isOn) return;
    const hadKeys = document.activeElement?.matches("#watching :focus-visible");
    this.#show("off");
    if (hadKeys) this.#keyboard.focus();
  }

  /** @param {"off" | "running" | "paused"} state */
  #show(state) {
    clearTimeout(this.#timer);
    this.#state = state;
    byId("tools").hidden = this.isOn;
    byId("watching").hidden = !this.isOn;
  }
}
