/**
 * Shows a past game on the table, one action at a time, with its review.
 *
 * @import { Position, Variant } from "../rules/position.js"
 */
/**
 * @typedef {object} Scene the game after an action
 * @property {Position[]} stages how it came about
 * @property {Position} position
 * @property {number} moveCount undos and redos included
 * @property {number} depth how many moves lead here from the deal
 * @property {string} caption
 */
import { byId, update, write } from "../dom.js";
import { Game } from "../game/game.js";
import { readBoard } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { Settings } from "../settings.js";
import { Drawing } from "../view/drawing.js";
import { adviceText } from "../words.js";
import { Review } from "./review/panel.js";

const STEP_MS = 650;
/** @type {Record<string, string>} */
const CAPTIONS = { undo: "Undo.", redo: "Redo.", restart: "Restart.", hint: "Asked the coach." };

/** @param {Position} start @param {string[]} actions @returns {Scene[]} */
function scenesOf(start, actions) {
  const game = new Game(start);
  const scenes = actions.map((action) => {
    game.act(action);
    const step = action in CAPTIONS ? undefined : game.done.at(-1);
    const caption = step ? adviceText(step.before, step.move) : CAPTIONS[action];
    const stages = step?.stages ?? [game.position];
    const { position, moveCount } = game;
    const said = isWon(position) ? `${caption} Won.` : caption;
    return { stages, position, moveCount, depth: game.done.length, caption: said };
  });
  return [
    { stages: [start], position: start, moveCount: 0, depth: 0, caption: "The deal." },
    ...scenes,
  ];
}

/** @type {Variant} */
const variant = JSON.parse(byId("declaration").textContent ?? "");
const { id, board, actions } = JSON.parse(byId("played").textContent ?? "");
const scenes = scenesOf(readBoard(variant, board), actions);
const last = scenes.length - 1;
/** @type {HTMLInputElement} */
const slider = byId("slider");
const settings = new Settings();
const drawing = new Drawing(byId("table"), variant);
const review = new Review({ id, actions, scenes }, drawing, {
  seek: stopAt,
  suggest: (step) => goTo(at || timer ? at : step),
});
let at = 0;
let timer = 0;

/** @param {number} wanted */
function goTo(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  const { stages, caption } = scenes[index];
  if (index !== at) drawing.show(index === at + 1 ? stages : stages.slice(-1));
  at = index;
  slider.value = String(at);
  write("step", `${at} / ${last}`);
  write("caption", review.showAt(at) ?? caption);
  update(slider, { "aria-valuetext": `Step ${at} of ${last}` });
  for (const id of ["first", "back"]) update(byId(id), { "aria-disabled": String(at === 0) });
  for (const id of ["next", "last"]) update(byId(id), { "aria-disabled": String(at === last) });
  if (at === last) setPlaying(false);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  if (playing && at === last) goTo(0);
  timer = playing ? setInterval(() => goTo(at + 1), STEP_MS) : 0;
  write("watch-label", playing ? "Pause" : "Play");
  update(byId("watch-icon"), { href: playing ? "#icon-pause" : "#icon-play" });
}

/** @param {number} index */
function stopAt(index) {
  setPlaying(false);
  goTo(index);
}

/** By the id of its button: a key, and what both do.
 * @type {Record<string, [string, () => void]>} */
const controls = {
  first: ["Home", () => stopAt(0)],
  back: ["ArrowLeft", () => stopAt(at - 1)],
  watch: ["p", () => setPlaying(!timer)],
  next: ["ArrowRight", () => stopAt(at + 1)],
  last: ["End", () => stopAt(last)],
};
for (const [id, [key, run]] of Object.entries(controls)) {
  byId(id).addEventListener("click", run);
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key.length === 1 && !settings.values.shortcuts) return;
    event.preventDefault();
    run();
  });
}
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));

drawing.begin(scenes[0].position, false);
goTo(0);
byId("game").removeAttribute("aria-busy");
review.open();
