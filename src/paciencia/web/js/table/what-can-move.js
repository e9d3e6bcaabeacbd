/**
 * "What can move?", which points at each useful move in turn. It tells nothing that the table does
 * not show, so it is not help.
 *
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Table } from "../main.js"
 */
import { moveText, paragraph } from "../coach/advice.js";
import { pointOut } from "../coach/marks.js";
import { byId } from "../dom.js";
import { usefulMoves } from "../game/useful-moves.js";
import { gettext } from "../i18n.js";
import { isWon } from "../rules/position.js";

/**
 * @param {Table} table
 * @param {Keyboard} keyboard
 * @returns {(event: Event) => void} which shows the next move
 */
export function stepThroughMoves(table, keyboard) {
  const { session, messages, input } = table;
  let shown = 0;
  session.onChange(() => {
    shown = 0;
  });
  return (event) => {
    const { position, paused } = session;
    if (paused || isWon(position)) return;
    const { moves, gains } = usefulMoves(position);
    if (!moves.length) return messages.show(gettext("Nothing can move."));
    const at = shown % moves.length;
    const move = moves[at];
    const note = paragraph(
      moves.length > 1 ? gettext("%(at)s of %(all)s.", { at: at + 1, all: moves.length }) : "",
      gains ? "" : gettext("No move gains anything at once."),
    );
    const next = { label: gettext("Next"), command: "what-can-move" };
    const action = moves.length > 1 ? next : undefined;
    const hadKeys = byId("what-can-move").matches(":focus-visible");
    shown += 1;
    input.putBack();
    keyboard.point(pointOut(table, move, moveText(position, move), { tone: "move", note, action }));
    // Enter must play the move. On a small screen the message also takes the button's place.
    const isGone = hadKeys && getComputedStyle(byId("what-can-move")).visibility === "hidden";
    if (event instanceof KeyboardEvent || isGone) keyboard.focus();
  };
}
