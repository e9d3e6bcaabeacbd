/**
 * Everything around the cards. A button names its command in `data-command`, and a shortcut key
 * runs the same one.
 *
 * @import { Table } from "../main.js"
 * @import { Settings } from "../settings.js"
 * @import { Wish } from "../sync/index.js"
 */
import { attachSharing } from "../boards/sharing.js";
import { attachCoach } from "../coach/commands.js";
import { byId, update } from "../dom.js";
import { Keyboard } from "../input/keyboard.js";
import { isWon } from "../rules/position.js";
import { setAddress } from "./address.js";
import { confirm } from "./confirm.js";
import { attachDaily } from "./daily.js";
import { Dealer } from "./dealer.js";
import { attachMenus, closeMenu } from "./menus.js";
import { showOutcomes } from "./outcome.js";
import { linkToReview } from "./review.js";
import { isReadingGuide, watchScrolling } from "./scrolling.js";
import { playSounds } from "./sound.js";
import { showStatus } from "./status.js";

/** @type {Record<string, string>} */
const SHORTCUTS = {
  u: "undo",
  y: "redo",
  h: "hint",
  w: "outlook",
  b: "take-back",
  v: "watch",
  ".": "step",
  x: "speed",
  d: "deal",
  c: "read",
  n: "new-deal",
  r: "restart",
  p: "pause",
  f: "full-screen",
  s: "settings",
  "?": "keys",
};

/**
 * @param {Table} table
 * @param {Wish | null} wanted a deal that the address asks for, but that would end a game
 */
export function attachCommands(table, wanted) {
  const { session, hand, settings } = table;
  const keyboard = new Keyboard(table);
  const dealer = new Dealer(table);
  const pause = () => {
    session.togglePause();
    if (session.paused) byId("resume").focus();
  };
  /** @type {Record<string, () => void>} */
  const commands = {
    undo: () => session.undo(),
    redo: () => session.redo(),
    deal: () => hand.play({ pile: "stock", count: 0 }),
    read: () => keyboard.readAloud(),
    "new-deal": () => dealer.newDeal(),
    restart: () => dealer.restart(),
    "copy-link": () => dealer.copyLink(),
    "share-position": attachSharing(table),
    "full-screen": toggleFullScreen,
    settings: () => /** @type {HTMLDialogElement} */ (byId("settings")).showModal(),
    keys: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
    ...attachCoach(table, keyboard, pause),
    ...(session.keeper.daily && attachDaily(table)),
  };

  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLDialogElement) return target.close();
    const control = target instanceof Element ? target.closest("[data-command], a") : null;
    if (!(control instanceof HTMLElement)) return;
    if (control.closest(".menu")) closeMenu();
    commands[control.dataset.command ?? ""]?.();
  });
  document.addEventListener("keydown", (event) => {
    const name = commandFor(event, settings.values.shortcuts);
    if (!name || isReadingGuide()) return;
    event.preventDefault();
    commands[name]();
  });
  byId("full-screen").hidden = !document.fullscreenEnabled;

  attachMenus();
  watchScrolling();
  bindSettings(settings);
  showStatus(session);
  showOutcomes(table);
  linkToReview(session);
  playSounds(table);
  explainTallColumns(table);
  // A button that has just hidden itself, such as Resume, hands the keyboard back to the cards.
  session.watch(() => {
    if (document.activeElement?.matches("[hidden] :focus-visible")) keyboard.focus();
  });
  void followAddress(table, dealer, wanted, commands.watch);
}

/**
 * Do what the address asks, once: take up another game, and then watch its solution.
 * @param {Table} table
 * @param {Dealer} dealer
 * @param {Wish | null} wanted
 * @param {() => void} watch
 */
async function followAddress({ session }, dealer, wanted, watch) {
  const address = new URL(location.href);
  const wantsToWatch = address.searchParams.has("watch");
  address.searchParams.delete("watch");
  if (wantsToWatch) setAddress(address.pathname + address.search);
  if ((wanted && !(await dealer.dealAsked(wanted))) || !wantsToWatch) return;
  // Anyone can make such a link, and it must not play out a game that is under way.
  const text = "The solver will go on from your last move, and the game will count as helped.";
  if (session.inProgress && !(await confirm("Watch the solution?", text, "Watch"))) return;
  if (isWon(session.position)) session.restart();
  watch();
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} singleKeys
 * @returns {string | undefined}
 */
function commandFor(event, singleKeys) {
  const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (typing || event.altKey || document.querySelector("dialog[open]")) return undefined;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" && event.ctrlKey ? "redo" : undefined;
  }
  const name = singleKeys ? SHORTCUTS[key] : undefined;
  return !event.repeat || ["undo", "redo", "step"].includes(name ?? "") ? name : undefined;
}

/**
 * Nothing shows that a column can be spread out, so say it once, when it is first of use.
 * @param {Table} table
 */
function explainTallColumns({ session, drawing, messages }) {
  let explained = false;
  session.watch(({ kind }) => {
    if (explained || kind !== "move" || !drawing.hasCrampedColumn) return;
    explained = true;
    messages.show("Press and hold a tall column to spread it out.");
  });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/**
 * Tie each switch and radio button to the setting that it is named after.
 * @param {Settings} settings
 */
function bindSettings(settings) {
  const inputs = [...document.querySelectorAll("input")];
  for (const [name, value] of Object.entries(settings.values)) {
    for (const input of inputs.filter((each) => each.name === name)) {
      const isSwitch = input.type === "checkbox";
      input.checked = isSwitch ? value === true : value === input.value;
      input.addEventListener("change", () =>
        settings.set(name, isSwitch ? input.checked : input.value),
      );
    }
  }
  // Only a proved deal has a grade.
  const offerGrades = () =>
    update(byId("grades"), { disabled: settings.values.winnable ? null : "" });
  settings.watch(offerGrades);
  offerGrades();
}
