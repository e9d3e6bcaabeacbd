/**
 * What the buttons and shortcut keys do. A button names its command in `data-command`.
 *
 * @import { Table } from "../main.js"
 * @import { Wish } from "../sync/index.js"
 */
import { attachSharing } from "../boards/sharing.js";
import { attachCoach } from "../coach/commands.js";
import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { Keyboard } from "../input/keyboard.js";
import { commandForKey } from "../input/shortcuts.js";
import { isWon } from "../rules/position.js";
import { copyDealLink, takeFromAddress } from "./address.js";
import { confirm } from "./confirm.js";
import { attachDaily } from "./daily.js";
import { closeMenu } from "./menus.js";
import { GameSwitcher } from "./switcher.js";
import { stepThroughMoves } from "./what-can-move.js";

/**
 * @param {Table} table
 * @param {Wish} [requested] a deal that the address asks for, but that is not on the table
 */
export function attachCommands(table, requested) {
  const { session, input, settings } = table;
  const keyboard = new Keyboard(table);
  const switcher = new GameSwitcher(table);
  const pause = () => {
    session.togglePause();
    if (session.paused) byId("resume").focus();
  };
  const coach = attachCoach(table, keyboard, pause);
  /** @type {Record<string, (event: Event) => void>} */
  const commands = {
    undo: () => session.undo(),
    redo: () => session.redo(),
    deal: () => input.play({ pile: "stock", count: 0 }),
    "what-can-move": stepThroughMoves(table, keyboard),
    read: () => keyboard.readAloud(),
    "new-deal": () => switcher.newDeal(),
    restart: () => switcher.restart(),
    "copy-link": () => copyDealLink(table),
    "share-position": attachSharing(table),
    "full-screen": toggleFullScreen,
    settings: () => /** @type {HTMLDialogElement} */ (byId("settings")).showModal(),
    keys: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
    ...coach,
    ...(session.store.daily && attachDaily(table)),
  };

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target instanceof HTMLDialogElement) return target.close();
    const control = target instanceof Element ? target.closest("[data-command], a") : null;
    if (!(control instanceof HTMLElement)) return;
    if (control.closest(".menu")) closeMenu();
    commands[control.dataset.command ?? ""]?.(event);
  });
  document.addEventListener("keydown", (event) => {
    const name = commandForKey(event, settings.values.shortcuts);
    if (!name) return;
    event.preventDefault();
    commands[name](event);
  });
  byId("full-screen").hidden = !document.fullscreenEnabled;
  // A button that has just hidden itself, such as Resume, gives the focus back to the cards.
  session.onChange(() => {
    if (document.activeElement?.matches("[hidden] :focus-visible")) keyboard.focus();
  });
  void followAddress(table, switcher, requested, coach.watch);
}

/**
 * Do what the address asks, once: switch to another game, and then watch its solution.
 * @param {Table} table
 * @param {GameSwitcher} switcher
 * @param {Wish | undefined} requested
 * @param {() => void} watch
 */
async function followAddress({ session }, switcher, requested, watch) {
  const wantsToWatch = takeFromAddress("watch");
  if ((requested && !(await switcher.switchTo(requested))) || !wantsToWatch) return;
  // Anyone can make such a link, and it must not play out a game that is under way.
  const agrees = () =>
    confirm(
      gettext("Watch the solution?"),
      gettext("The solver will go on from your last move, and the game will count as helped."),
      gettext("Watch"),
    );
  if (session.inProgress && !(await agrees())) return;
  if (isWon(session.position)) session.restart();
  watch();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
