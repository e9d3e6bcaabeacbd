/**
 * Watching the solution. Its moves are played in the game itself, so taking over is only stopping.
 *
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Coach } from "./coach.js"
 */
import { byId, update, write } from "../dom.js";
import { counted } from "../words.js";
import { peekNote, pointOut, reasonedText, tellVerdict } from "./telling.js";

const MS_PER_MOVE = 1400;
const SPEEDS = [1, 2, 4, 0.5];

export class Watch {
  /** @type {"off" | "running" | "held"} */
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
    session.watch(() => this.#isMoving || this.#leave());
    drawing.table.addEventListener("pointerdown", () => this.stop());
    drawing.table.addEventListener("focusin", () => this.#hold());
    document.addEventListener("visibilitychange", () => this.#hold());
  }

  get isOn() {
    return this.#state !== "off";
  }

  start() {
    const coach = this.#coach;
    return coach.consult("Looking for a way to win…", async (ask) => {
      await coach.findWay(ask);
      return () => {
        const { length } = coach.wayToWin();
        if (!length) return tellVerdict(coach);
        coach.table.messages.say(`Watching a solution of ${counted(length, "move")}.`);
        this.#enter("running");
        byId("watch-pause").focus({ preventScroll: true });
      };
    });
  }

  stop() {
    if (!this.isOn) return;
    this.#leave();
    this.#coach.table.messages.show("Your move.");
    this.#onStop();
  }

  togglePause() {
    this.#enter(this.#state === "running" ? "held" : "running");
  }

  step() {
    if (this.isOn) this.#advance("held");
  }

  changeSpeed() {
    if (!this.isOn) return;
    this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
    const speed = `${this.#speed < 1 ? "½" : this.#speed}×`;
    write("watch-speed", speed);
    this.#coach.table.messages.say(`Speed ${speed}.`);
    if (this.#state === "running") this.#enter("running");
  }

  #hold() {
    if (this.#state === "running") this.#enter("held");
  }

  /** @param {"running" | "held"} state to be in afterwards */
  #advance(state) {
    const { session } = this.#coach.table;
    const [move] = this.#coach.wayToWin();
    this.#isMoving = true;
    session.play(move);
    this.#isMoving = false;
    this.#enter(state);
  }

  /**
   * Point out the next move and, if running, play it in a moment.
   * @param {"running" | "held"} state
   */
  #enter(state) {
    const { table } = this.#coach;
    const { position } = table.session;
    const line = this.#coach.wayToWin();
    if (!line.length) return this.#leave();
    const isRunning = state === "running";
    this.#show(state);
    write("watch-pause-label", isRunning ? "Pause" : "Play");
    update(byId("watch-pause-icon"), { href: isRunning ? "#icon-pause" : "#icon-play" });
    const note = `${counted(line.length, "move")} to go. ${peekNote(position)}`.trim();
    // Each move is announced as it is played, and at this pace once is enough.
    pointOut(table, line[0], reasonedText(position, line), { note, silent: isRunning });
    if (!isRunning) return;
    const goOn = () =>
      document.querySelector("dialog[open]") ? this.#hold() : this.#advance("running");
    this.#timer = setTimeout(goOn, MS_PER_MOVE / this.#speed);
  }

  #leave() {
    if (!this.isOn) return;
    const hadKeys = document.activeElement?.matches("#watching :focus-visible");
    this.#show("off");
    if (hadKeys) this.#keyboard.focus();
  }

  /** @param {"off" | "running" | "held"} state */
  #show(state) {
    clearTimeout(this.#timer);
    this.#state = state;
    byId("tools").hidden = this.isOn;
    byId("watching").hidden = !this.isOn;
  }
}
