/**
 * Whether a board can be won, in the words of Solve my board.
 *
 * @import { Inquiry, Solver } from "../coach/solver.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 * @typedef {object} Outcome
 * @property {"winnable" | "unwinnable" | "unknown" | "won" | "waiting" | "failed"} kind
 * @property {string} title
 * @property {string} grounds
 * @property {string[]} [moves] of a win, in words
 */
import { moveText, paragraph } from "../coach/advice.js";
import { gettext, ngettext, pgettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { cardAt, hasHiddenCards, isWon, unknownCards } from "../rules/position.js";
import { after } from "../rules/rules.js";
import { pileName } from "../words.js";
import { arrangementsOf, withDeduced } from "./unknown.js";

/** After this long, no further arrangement is begun. */
const PATIENCE_MS = 30_000;
/** The share of a sample that must be won to call a win likely. */
const LIKELY = 0.8;

/**
 * @param {Position} board
 * @param {Solver} solver
 * @param {Inquiry} inquiry
 * @param {(grounds: string) => void} onProgress
 * @returns {Promise<Outcome>}
 */
export async function judge(board, solver, inquiry, onProgress) {
  const position = withDeduced(board);
  if (isWon(position)) {
    const grounds = gettext("No card is left on the table.");
    return { kind: "won", title: gettext("Already won"), grounds };
  }
  if (unknownCards(position).length) return overArrangements(position, solver, inquiry, onProgress);
  const { verdict: kind, line, reason = "" } = await solver.solve(position, inquiry);
  if (kind === "winnable") {
    const [grounds, moves] = [wayText(position, line.length), inWords(position, line)];
    return { kind, title: gettext("It can be won"), grounds, moves };
  }
  if (kind === "unwinnable") {
    const proved = gettext("The solver has proved that no line of play wins from here.");
    return { kind, title: gettext("It cannot be won"), grounds: paragraph(proved, reason) };
  }
  const tried = gettext("The solver found no win in its time, and no proof against one.");
  return { kind, title: gettext("Could not tell"), grounds: paragraph(tried, reason) };
}

/** @type {typeof judge} */
async function overArrangements(position, solver, inquiry, onProgress) {
  const { boards, isComplete } = arrangementsOf(position);
  const counts = { winnable: 0, unwinnable: 0, unknown: 0 };
  const deadline = performance.now() + PATIENCE_MS;
  let tried = 0;
  for (const board of boards) {
    if (performance.now() > deadline) break;
    counts[(await solver.solve(board, inquiry)).verdict] += 1;
    tried += 1;
    onProgress(shufflesText(counts.winnable, tried));
  }
  const { winnable: won, unwinnable: lost } = counts;
  const isAll = isComplete && tried === boards.length;
  const caveat = gettext("Each was tried with every card known, so this is no promise.");
  if (isAll && won === tried) {
    const all = ngettext(
      "The unknown cards can lie in %(count)s way, and the solver won it.",
      "The unknown cards can lie in %(count)s ways, and the solver won them all.",
      tried,
    );
    return { kind: "winnable", title: gettext("It can be won"), grounds: paragraph(all, caveat) };
  }
  if (isAll && lost === tried) {
    const grounds = ngettext(
      "The unknown cards can lie in %(count)s way, and the solver has proved it lost.",
      "The unknown cards can lie in %(count)s ways, and the solver has proved them all lost.",
      tried,
    );
    return { kind: "unwinnable", title: gettext("It cannot be won"), grounds };
  }
  const share = isAll
    ? ngettext(
        "The unknown cards can lie in %(count)s way, and the solver won %(won)s.",
        "The unknown cards can lie in %(count)s ways, and the solver won %(won)s of them.",
        tried,
        { won },
      )
    : shufflesText(won, tried);
  const proved = ngettext("It proved %(count)s lost.", "It proved %(count)s lost.", lost);
  const grounds = paragraph(share, lost ? proved : "", won ? caveat : "");
  return { kind: "unknown", title: mixedTitle(won / tried, lost / tried), grounds };
}

/** @param {number} won @param {number} tried */
const shufflesText = (won, tried) =>
  ngettext(
    "The solver won %(won)s of %(count)s shuffle of the hidden cards.",
    "The solver won %(won)s of %(count)s shuffles of the hidden cards.",
    tried,
    { won },
  );

/** @param {number} won @param {number} lost both as shares of those tried */
function mixedTitle(won, lost) {
  if (won >= LIKELY) return gettext("It can probably be won");
  if (lost >= LIKELY) return gettext("It probably cannot be won");
  return won && lost ? gettext("It depends on the hidden cards") : gettext("Could not tell");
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

/** For a player who has the real cards in front of them.
 * @param {Position} start @param {Move[]} line */
function inWords(start, line) {
  let position = start;
  return line.map((move) => {
    const before = position;
    position = after(before, move);
    if (move === "deal") return moveText(before, move);
    const card = nameOf(cardAt(before, move.from, move.count));
    const [from, to] = [
      shortName(move.from),
      move.to === "f" ? pgettext("the foundations, in a move", "home") : shortName(move.to),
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
