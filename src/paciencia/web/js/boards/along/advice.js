/**
 * What to play in a game with unknown cards. `paciencia.advise` chooses in the same way.
 *
 * @import { Inquiry, Solver } from "../../coach/solver.js"
 * @import { Move, Position } from "../../rules/position.js"
 * @typedef {object} Advice
 * @property {Move[]} line up to the first move that shows an unknown card, or to the win. It is
 *   empty if no move looks of any use.
 * @property {boolean} [isLost] by a proof, however the unknown cards lie
 */
import { writeBoard } from "../../rules/notation.js";
import { isWon, unknownCards } from "../../rules/position.js";
import { after } from "../../rules/rules.js";
import { arrangementsOf, filled } from "../unknown.js";
import { unknownInView } from "./game.js";

/** Each may take the solver's whole time, while the player waits. */
const MOST_ARRANGEMENTS = 4;

/**
 * @param {Position} position with no unknown card in view
 * @param {Solver} solver
 * @param {Inquiry} inquiry
 * @returns {Promise<Advice>}
 */
export async function advise(position, solver, inquiry) {
  const unknown = unknownCards(position).length;
  if (!unknown) return bySolving(position, solver, inquiry);
  // A stock that comes round again costs nothing to look through.
  const { stock, waste } = position.piles;
  if (waste && [...stock, ...waste].some(({ rank }) => !rank))
    return { line: toNextDraw(position) };

  const knowsMost = knownButHidden(position) > unknown;
  const [first, second] = knowsMost ? [bySolving, byPlayingFairly] : [byPlayingFairly, bySolving];
  const advice = await first(position, solver, inquiry);
  return advice.line.length || advice.isLost ? advice : second(position, solver, inquiry);
}

/** How many known cards the fair player would ignore. A stock that is dealt only once counts for
 * a player who has gone back, whom the same fair play would lead to the same loss.
 * @param {Position} position */
function knownButHidden({ columns, faceDown, piles }) {
  const down = columns.flatMap((cards, at) => cards.slice(0, faceDown[at]));
  const [inColumns, inStock] = [down, piles.waste ? [] : piles.stock].map(
    (cards) => cards.filter(({ rank }) => rank).length,
  );
  return inColumns && inColumns + inStock;
}

/** @param {Position} position with an unknown card in its stock or waste @returns {Move[]} */
function toNextDraw(position) {
  const next = after(position, "deal");
  return ["deal", ...(unknownInView(next, position).length ? [] : toNextDraw(next))];
}

/** Follow a win of one way that the cards may lie, until they show how they do.
 * @type {typeof advise} */
async function bySolving(position, solver, inquiry) {
  const { boards, isComplete } = arrangementsOf(position);
  let lost = 0;
  for (const board of boards.slice(0, MOST_ARRANGEMENTS)) {
    const { verdict, line } = await solver.solve(board, inquiry);
    if (verdict === "winnable") return { line: follow(position, line).made };
    if (verdict === "unwinnable") lost += 1;
  }
  return { line: [], isLost: isComplete && lost === boards.length };
}

/** The fair player stops at any card that turns up, and after tidying, so it is asked again.
 * @type {typeof advise} */
async function byPlayingFairly(start, solver, inquiry) {
  const [line, visited] = [/** @type {Move[]} */ ([]), new Set()];
  for (let position = start; !visited.has(writeBoard(position)); ) {
    visited.add(writeBoard(position));
    const moves = await solver.fairLine(filled(position), true, inquiry);
    const { made, reached, isOver } = follow(position, moves);
    line.push(...made);
    if (isOver) return { line };
    position = reached;
  }
  return { line: [] };
}

/** Play moves until one shows an unknown card, or wins.
 * @param {Position} start @param {Move[]} moves */
function follow(start, moves) {
  let reached = start;
  for (const [at, move] of moves.entries()) {
    const before = reached;
    reached = after(before, move);
    const isOver = isWon(reached) || unknownInView(reached, before).length > 0;
    if (isOver) return { made: moves.slice(0, at + 1), reached, isOver };
  }
  return { made: moves, reached, isOver: false };
}
