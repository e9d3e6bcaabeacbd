/**
 * The answer of Solve my board: the board as it was read, the verdict, and the ways to the table.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 */

import { paragraph } from "../coach/advice.js";
import { Solver } from "../coach/solver.js";
import { byId, update, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { writeBoard } from "../rules/notation.js";
import { cardAt, hasHiddenCards, isWon } from "../rules/position.js";
import { after } from "../rules/rules.js";
import { pileName } from "../words.js";
import { enteredIn, sectionsOf } from "./draft.js";
import { Preview } from "./preview.js";
import { linkTo } from "./sharing.js";

const solver = new Solver();

/**
 * @param {Position} position
 * @param {string[]} notes what the reader inferred
 * @param {string} table its path
 * @param {AbortSignal} signal
 */
export async function showVerdict(position, notes, table, signal) {
  const board = writeBoard(position);
  const sections = sectionsOf(position);
  new Preview(byId("as-read"), sections).show(enteredIn(position, sections));
  fill("notes", notes);
  byId("assumed").hidden = !notes.length;
  update(byId("play"), { href: linkTo(table, board), hidden: isWon(position) ? "" : null });
  update(byId("watch"), { href: `${linkTo(table, board)}&watch` });
  byId("result").hidden = false;
  if (isWon(position))
    tell("won", gettext("Already won"), gettext("No card is left on the table."));
  else tell("waiting", gettext("Solving…"), "");
  byId("verdict").focus({ preventScroll: true });
  byId("result").scrollIntoView({ block: "start" });
  if (isWon(position)) return;
  try {
    const onBusy = () =>
      write("grounds", gettext("The solver is busy, so this may take a moment."));
    const { verdict, line, reason = "" } = await solver.solve(position, { signal, onBusy });
    if (verdict === "winnable") {
      fill("line", inWords(position, line));
      tell(verdict, gettext("It can be won"), wayText(position, line.length));
    } else if (verdict === "unwinnable") {
      tell(
        verdict,
        gettext("It cannot be won"),
        paragraph(gettext("The solver has proved that no line of play wins from here."), reason),
      );
    } else {
      tell(
        verdict,
        gettext("Could not tell"),
        paragraph(
          gettext("The solver found no win in its time, and no proof against one."),
          reason,
        ),
      );
    }
  } catch (error) {
    if (!signal.aborted)
      tell("failed", gettext("No verdict"), /** @type {Error} */ (error).message);
  }
}

/** @param {Position} position @param {number} moves */
function wayText(position, moves) {
  if (!hasHiddenCards(position)) {
    return ngettext(
      "The solver found a way in %(count)s move.",
      "The solver found a way in %(count)s moves.",
      moves,
    );
  }
  return ngettext(
    "The solver found a way in %(count)s move, knowing every card.",
    "The solver found a way in %(count)s moves, knowing every card.",
    moves,
  );
}

/** @param {string} kind @param {string} verdict @param {string} grounds */
function tell(kind, verdict, grounds) {
  byId("result").dataset.verdict = kind;
  write("verdict", verdict);
  write("grounds", grounds);
  for (const id of ["watch", "solution"]) byId(id).hidden = kind !== "winnable";
}

/** @param {string} id of a list @param {string[]} texts */
function fill(id, texts) {
  const items = texts.map((textContent) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  byId(id).replaceChildren(...items);
}

/** For a player who has the real cards in front of them.
 * @param {Position} start @param {Move[]} line */
function inWords(start, line) {
  let position = start;
  return line.map((move) => {
    const before = position;
    position = after(before, move);
    if (move === "deal") return gettext("Deal from the stock");
    const card = nameOf(cardAt(before, move.from, move.count));
    const [from, to] = [
      shortName(move.from),
      move.to === "f" ? gettext("home") : shortName(move.to),
    ];
    if (move.count === 1) return gettext("%(card)s: %(from)s → %(to)s", { card, from, to });
    return ngettext(
      "%(card)s and %(count)s more: %(from)s → %(to)s",
      "%(card)s and %(count)s more: %(from)s → %(to)s",
      move.count - 1,
      { card, from, to },
    );
  });
}

/** @param {Pile} pile */
const shortName = (pile) => (typeof pile === "number" ? pile + 1 : pileName(pile));
