/**
 * The answer of Solve my board: the board as it was read, the verdict, and the ways to the table.
 *
 * @import { Position } from "../rules/position.js"
 */

import { Solver } from "../coach/solver.js";
import { byId, update, write } from "../dom.js";
import { Game } from "../game/game.js";
import { writeBoard, writeMove } from "../rules/notation.js";
import { cardAt, hasHiddenCards, isWon, nameOf } from "../rules/position.js";
import { counted } from "../words.js";
import { pilesOf } from "./draft.js";
import { Layout } from "./layout.js";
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
  const piles = pilesOf(position);
  new Layout(byId("as-read"), position.columns.length, piles.length).show(piles);
  fill("notes", notes);
  byId("assumed").hidden = !notes.length;
  update(byId("play"), { href: linkTo(table, board), hidden: isWon(position) ? "" : null });
  update(byId("watch"), { href: `${linkTo(table, board)}&watch` });
  byId("result").hidden = false;
  if (isWon(position)) tell("won", "Already won", "No card is left on the table.");
  else tell("waiting", "Solving…", "");
  byId("verdict").focus({ preventScroll: true });
  byId("result").scrollIntoView({ block: "start" });
  if (isWon(position)) return;
  try {
    const onBusy = () => write("grounds", "The solver is busy, so this may take a moment.");
    const { verdict, line } = await solver.solve(position, { signal, onBusy });
    if (verdict === "winnable") {
      const known = hasHiddenCards(position);
      const way = `The solver found a way in ${counted(line.length, "move")}`;
      fill("line", inWords(position, line.map(writeMove)));
      tell(verdict, "It can be won", `${way}${known ? ", knowing every card" : ""}.`);
    } else if (verdict === "unwinnable") {
      tell(
        verdict,
        "It cannot be won",
        "The solver has proved that no line of play wins from here.",
      );
    } else {
      tell(
        verdict,
        "Could not tell",
        "The solver found no win in its time, and no proof against one.",
      );
    }
  } catch (error) {
    if (!signal.aborted) tell("failed", "No verdict", /** @type {Error} */ (error).message);
  }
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
 * @param {Position} start @param {string[]} line */
function inWords(start, line) {
  const game = new Game(start);
  return line.map((action) => {
    const before = game.position;
    game.act(action);
    const { move } = game.done[game.done.length - 1];
    if (move === "deal") return "Deal from the stock";
    const more = move.count > 1 ? ` and ${move.count - 1} more` : "";
    const to = move.to === "f" ? "home" : move.to + 1;
    return `${nameOf(cardAt(before, move.from, move.count))}${more}: ${move.from + 1} → ${to}`;
  });
}
