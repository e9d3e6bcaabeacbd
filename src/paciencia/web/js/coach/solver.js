/**
 * The one way to the solver, for the table and for Solve my board. Searches run on this device.
 * The server is asked only where that has no WebAssembly, or too little memory.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { GameStore } from "../sync/index.js"
 * @import { Verdict } from "./knowledge.js"
 * @typedef {(position: Position, verdict: Verdict, reason?: string) => void} OnVerdict
 *
 * @typedef {object} Inquiry on whose behalf questions are asked
 * @property {AbortSignal} signal once it is aborted, no answer gets through
 * @property {() => void} [onAsk] called when a question begins
 * @property {() => void} [onBusy] called when the server is full, and the question must wait
 *
 * @typedef {object} Solution
 * @property {Verdict} verdict
 * @property {Move[]} line which wins, if the verdict is that it can be won
 * @property {string} [reason] why it is lost, or how unlikely a win is that was not found
 * @property {Move | null} guess without a line: a move that looks useful, with no promise
 *
 * @typedef {object} Loss how far some moves kept a game winnable, in numbers of moves played
 * @property {number | null} lastWinnable
 * @property {number | null} firstLost
 * @property {Move[]} line which wins from the last winnable position
 */
import { SolverUnavailable } from "../solver/index.js";
import { DeviceSolver } from "./device-solver.js";
import { ServerSolver } from "./server-solver.js";

export class Solver {
  #device = new DeviceSolver();
  #server;

  /** @param {GameStore} [store] of the table, if the questions come from one */
  constructor(store) {
    this.#server = new ServerSolver(store);
  }

  /**
   * A line that has been replayed to a win, or else the verdict and a guess.
   * @param {Position} position
   * @param {Inquiry} inquiry
   */
  solve(position, inquiry) {
    return this.#ask(inquiry, (solver) => solver.solve(position, inquiry));
  }

  /**
   * Moves chosen from the cards in view, with no promise. Empty if none looks of any use.
   * @param {Position} position
   * @param {boolean} stockSeen whether the player has been through the stock
   * @param {Inquiry} inquiry
   */
  fairLine(position, stockSeen, inquiry) {
    return this.#ask(inquiry, (solver) => solver.fairLine(position, stockSeen, inquiry));
  }

  /**
   * The verdict on a position, and on where some of its moves lead, each as it is settled.
   * @param {Position} position
   * @param {Move[]} moves
   * @param {OnVerdict} onVerdict
   * @param {Inquiry} inquiry
   */
  judge(position, moves, onVerdict, inquiry) {
    return this.#ask(inquiry, (solver) => solver.judge(position, moves, onVerdict, inquiry));
  }

  /**
   * @param {Position} start
   * @param {Move[]} moves
   * @param {Inquiry} inquiry
   */
  findLoss(start, moves, inquiry) {
    return this.#ask(inquiry, (solver) => solver.findLoss(start, moves, inquiry));
  }

  /**
   * @template T
   * @param {Inquiry} inquiry
   * @param {(solver: DeviceSolver | ServerSolver) => Promise<T>} question
   */
  async #ask(inquiry, question) {
    inquiry.onAsk?.();
    try {
      return await question(this.#device);
    } catch (error) {
      inquiry.signal.throwIfAborted();
      if (error instanceof SolverUnavailable) return question(this.#server);
      throw error;
    }
  }
}
