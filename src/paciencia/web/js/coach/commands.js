/**
 * Puts the coach on the table.
 *
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Table } from "../main.js"
 */
import { afterNextFrame, byId } from "../dom.js";
import { prepare } from "../solver/index.js";
import { Coach } from "./coach.js";
import { Hint } from "./hint.js";
import { takeBack } from "./take-back.js";
import { Verdicts } from "./verdicts.js";
import { Warning } from "./warning.js";
import { Watch } from "./watch.js";

/**
 * @param {Table} table
 * @param {Keyboard} keyboard
 * @param {() => void} pause the game, which P does unless a solution is being watched
 * @returns {Record<string, () => void>} its commands
 */
export function attachCoach(table, keyboard, pause) {
  const coach = new Coach(table);
  const hint = new Hint(coach, keyboard);
  const warning = new Warning(coach);
  const watch = new Watch(coach, keyboard, () => verdicts.refresh({ quietly: true }));
  const verdicts = new Verdicts(coach, () => watch.isOn);
  /** @param {() => void} help */
  const takingOver = (help) => () => {
    watch.stop();
    // The message that has the focus is about to give way to another.
    if (byId("message-action").matches(":focus-visible")) keyboard.focus();
    help();
  };
  // Loaded while there is a connection, but not ahead of the cards. A failure shows when it is asked.
  afterNextFrame(() => prepare(table.session.position.variant).catch(() => {}));
  addEventListener("keydown", ({ key }) => key === "Escape" && watch.stop());
  return {
    hint: takingOver(() => hint.give()),
    outlook: takingOver(() => verdicts.ask()),
    "take-back": takingOver(() => takeBack(coach, hint)),
    redo: () => warning.redo(),
    watch: () => (watch.isOn ? watch.stop() : watch.start()),
    pause: () => (watch.isOn ? watch.togglePause() : pause()),
    step: () => watch.step(),
    speed: () => watch.changeSpeed(),
  };
}
