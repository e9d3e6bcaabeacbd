/**
 * The answer of Solve my board: the board as it was read, the verdict, and the ways to go on.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Outcome } from "./judge.js"
 */
import { Solver } from "../coach/solver.js";
import { byId, update, write } from "../dom.js";
import { gettext } from "../i18n.js";
import { writeBoard } from "../rules/notation.js";
import { isWon, unknownCards } from "../rules/position.js";
import { IMPORTED } from "../sync/local-games.js";
import { StorageArea } from "../sync/storage.js";
import { judge } from "./judge.js";
import { Preview } from "./preview.js";
import { enteredIn, sectionsOf } from "./sections.js";
import { linkTo } from "./sharing.js";
import { keepSuits, suitChoices, suitsInUse } from "./suits.js";
import { withDeduced } from "./unknown.js";

const solver = new Solver();
const tab = new StorageArea("sessionStorage");

/** @param {Position} position @param {string[]} notes what the reader inferred */
export function showBoard(position, notes) {
  const { variant } = position;
  const { table = "", along = "" } = byId("entry").dataset;
  const sections = sectionsOf(position);
  const entered = enteredIn(position, sections);
  new Preview(byId("as-read"), sections).show(
    entered,
    (at) => at < variant.columns || entered[at].faces.length > 0,
  );
  fill("notes", notes);
  byId("assumed").hidden = !notes.length && !byId("assumptions").childElementCount;

  const known = withDeduced(position);
  const board = writeBoard(known);
  const isPlayable = !unknownCards(known).length && !isWon(known);
  const suits = suitChoices(variant).length ? `&suits=${suitsInUse(variant)}` : "";
  update(byId("along"), { href: `${linkTo(along, writeBoard(position))}${suits}&new` });
  update(byId("play"), { href: `${linkTo(table, board)}&new` });
  update(byId("watch"), { href: `${linkTo(table, board)}&watch` });
  byId("play").hidden = byId("play-note").hidden = !isPlayable;
  // The table takes no board that nobody has checked, and offline it cannot ask the server.
  const deal = { variant: variant.id, deal: IMPORTED, board, line: null };
  if (isPlayable) {
    tab.set(`checked.${variant.id}`, deal);
    keepSuits(variant, board);
  }
  byId("result").hidden = false;
}

/** @param {Position} position @param {AbortSignal} signal @returns {Promise<Outcome>} */
export async function findOutcome(position, signal) {
  showOutcome({ kind: "waiting", title: gettext("Solving…"), grounds: "" });
  const onBusy = () => write("progress", gettext("The solver is busy, so this may take a moment."));
  try {
    return await judge(position, solver, { signal, onBusy }, (text) => write("progress", text));
  } catch (error) {
    signal.throwIfAborted();
    const grounds = /** @type {Error} */ (error).message;
    return { kind: "failed", title: gettext("No verdict"), grounds };
  }
}

/** @param {Outcome} outcome */
export function showOutcome({ kind, title, grounds, moves = [] }) {
  byId("result").dataset.verdict = kind;
  write("verdict", title);
  write("grounds", grounds);
  write("progress", "");
  fill("line", moves);
  for (const id of ["watch", "solution"]) byId(id).hidden = !moves.length;
  byId("along").hidden = byId("along-note").hidden = kind === "won" || kind === "unwinnable";
  byId("relaxed").hidden = kind !== "unwinnable" || !byId("relaxed").textContent;
}

/** @param {string} id of a list @param {string[]} texts */
function fill(id, texts) {
  const items = texts.map((textContent) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  byId(id).replaceChildren(...items);
}
