/**
 * A position, as text and as a link.
 *
 * @import { Session } from "../game/session.js"
 * @import { Table } from "../main.js"
 */

import { copyField } from "../clipboard.js";
import { byId, write } from "../dom.js";
import { gettext } from "../i18n.js";
import { writeBoard } from "../rules/notation.js";
import { hasHiddenCards } from "../rules/position.js";
import { IMPORTED } from "../sync/local-games.js";
import { confirm } from "../table/confirm.js";
import { areUsualSuits, inTheirSuits } from "./suits.js";

/** @param {string} page its path @param {string} board */
export function linkTo(page, board) {
  return new URL(`${page}?${new URLSearchParams({ board: board.trim() })}`, location.href).href;
}

/** @returns {(board: string) => void} what opens the dialog */
export function attachPositionDialog() {
  /** @type {HTMLDialogElement} */
  const dialog = byId("position");
  /** @type {HTMLTextAreaElement} */
  const text = byId("position-text");
  /** @type {HTMLInputElement} */
  const link = byId("position-link");

  byId("copy-position-text").addEventListener("click", () =>
    copy(text, gettext("Copied the text."), gettext("The text is selected, ready to copy.")),
  );
  byId("copy-position-link").addEventListener("click", () =>
    copy(link, gettext("Copied the link."), gettext("The link is selected, ready to copy.")),
  );
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  return (board) => {
    text.value = board;
    link.value = linkTo(dialog.dataset.page ?? "", board);
    write("position-news", "");
    dialog.showModal();
  };
}

/** @param {Table} table @returns {() => Promise<void>} what opens the dialog */
export function attachSharing({ session, messages }) {
  const open = attachPositionDialog();
  return async () => {
    if (session.paused)
      return messages.show(gettext("The cards are hidden while the game is paused."));
    if (!(await mayReveal(session))) return;
    // A board that was brought in other suits goes back in those.
    const [board, isUsual] = [
      writeBoard(session.position),
      areUsualSuits(session.position.variant),
    ];
    document.getElementById("position-suits")?.toggleAttribute("hidden", !isUsual);
    open(isUsual ? board : inTheirSuits(board));
  };
}

/**
 * Text that shows hidden cards is help, and so is a Daily that is ready for the solver.
 * @param {Session} session
 */
async function mayReveal(session) {
  const { game, position, saved, store } = session;
  const hasSecrets = hasHiddenCards(position);
  const isCounted = saved.deal !== IMPORTED && !game.helped && !game.hasWon;
  if (!isCounted || !(hasSecrets || store.daily)) return true;
  const why = hasSecrets
    ? gettext("It names every hidden card, so this game will count as helped.")
    : gettext("It could be given to a solver, so this game will count as helped.");
  const agreed = await confirm(gettext("Show this position?"), why, gettext("Show it"));
  if (!agreed || game !== session.game) return false;
  session.markHelped();
  return true;
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} field
 * @param {string} copied what to say
 * @param {string} selected what to say where the browser does not let a page copy
 */
async function copy(field, copied, selected) {
  write("position-news", (await copyField(field)) ? copied : selected);
}
