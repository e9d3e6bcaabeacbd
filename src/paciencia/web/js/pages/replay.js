/**
 * Shows a past game on the table, one action at a time, with its review.
 *
 * @import { Move } from "../rules/position.js"
 */
import { useSuitsOf } from "../boards/suits.js";
import { byId, update, write } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import "../language.js";
import { readBoard, writeMove } from "../rules/notation.js";
import { loadVariant } from "../rules/variant.js";
import { Settings } from "../settings.js";
import { Drawing } from "../view/drawing.js";
import { Review } from "./review/panel.js";
import { scenesOf } from "./review/scenes.js";

const STEP_MS = 650;

const variant = await loadVariant();
const { id, board, actions } = JSON.parse(byId("played").textContent ?? "");
useSuitsOf(variant, board);
const scenes = scenesOf(readBoard(variant, board), actions, "daily" in byId("game").dataset);
const last = scenes.length - 1;
/** @type {HTMLInputElement} */
const slider = byId("slider");
const settings = new Settings();
settings.useDefaults(variant);
const drawing = new Drawing(byId("table"), variant);
const review = new Review({ id, actions, scenes }, drawing, {
  seek: stopAt,
  suggest: (step) => goTo(at || timer ? at : step),
  playFrom,
});
let at = 0;
let timer = 0;
/** If so, the cards are not where the game had them at this step. */
let showsBetterWay = false;

/** @param {number} wanted */
function goTo(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  const { stages, caption } = scenes[index];
  const isNext = index === at + 1 && !showsBetterWay;
  drawing.show(isNext ? stages : stages.slice(-1));
  showsBetterWay = false;
  at = index;
  slider.value = String(at);
  write("step", `${at} / ${last}`);
  write("caption", review.showAt(at) ?? caption);
  update(slider, { "aria-valuetext": gettext("Step %(at)s of %(last)s", { at, last }) });
  for (const id of ["first", "back"]) update(byId(id), { "aria-disabled": String(at === 0) });
  for (const id of ["next", "last"]) update(byId(id), { "aria-disabled": String(at === last) });
  if (at === last) setPlaying(false);
}

/**
 * Show a better way from a step of the game. Any control then goes on from that step.
 * @param {number} step
 * @param {Move[]} line
 */
function playFrom(step, line) {
  stopAt(step);
  const better = scenesOf(scenes[step].position, line.map(writeMove), false).slice(1);
  setPlaying(true, () => {
    const scene = better.shift();
    if (!scene) return setPlaying(false);
    showsBetterWay = true;
    drawing.show(scene.stages);
    write("caption", scene.caption);
    const progress = { move: scene.counted, moves: line.length };
    write("outlook", gettext("The better way: move %(move)s of %(moves)s.", progress));
  });
}

/** @param {boolean} playing @param {() => void} [advance] */
function setPlaying(playing, advance = () => goTo(at + 1)) {
  clearInterval(timer);
  if (playing && at === last) goTo(0);
  timer = playing ? setInterval(advance, STEP_MS) : 0;
  write("watch-label", playing ? gettext("Pause") : pgettext("playback", "Play"));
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
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof HTMLSelectElement) return;
    if (event.key.toLowerCase() !== key.toLowerCase()) return;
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
