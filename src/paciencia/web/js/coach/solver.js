/**
 * The one way to the solver, for the table and for Solve my board.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Verdict } from "./knowledge.js"
 * @typedef {(position: Position, verdict: Verdict) => void} OnVerdict
 *
 * @typedef {object} Inquiry on whose behalf questions are asked
 * @property {AbortSignal} signal once it is aborted, no answer gets through
 * @property {() => void} [onAsk] called when a question begins
 * @property {() => void} [onBusy] called when the server is full, and the question must wait
 *
 * @typedef {object} Solution
 * @property {Verdict} verdict
 * @property {Move[]} line which wins, if the verdict is that it can be won
 * @property {Move | null} guess without a line: a move that looks useful, with no promise
 *
 * @typedef {object} Loss how far some moves kept a game winnable, in numbers of moves played
 * @property {number | null} lastWinnable
 * @property {number | null} firstLost
 * @property {Move[]} line which wins from the last winnable position
 */
export { ServerSolver as Solver } from "./server-solver.js";
