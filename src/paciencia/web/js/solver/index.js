/**
 * The solver on this device: the Python kernels, built to WebAssembly and run in a Worker.
 *
 * Questions take turns, in the order asked, but one that can wait gives way to any other. In a hidden
 * tab they all wait. One that was stopped for either reason starts again. Each rejects at once when
 * its signal aborts, with `SolverUnavailable` if the device cannot search, and otherwise with a
 * message for the player. A position must be one that its game can have.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 * @import { Answer, Question } from "./worker.js"
 * @typedef {object} Solution
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {Move[]} moves the whole way to the win, if it is winnable
 * @property {number} seconds
 * @property {number} positions how many the search looked at
 * @property {string} [reason] why it is lost, or how unlikely a win is that was not found
 */
import FAMILIES from "../../static/paciencia/solver/families.json";
import { gettext } from "../i18n.js";
import { isWon } from "../rules/position.js";
import { after } from "../rules/rules.js";
import { decode, EXHAUSTED, encode } from "./codes.js";
import { howUnlikely, whyLost } from "./reasons.js";
import { SolverUnavailable, Thread } from "./thread.js";

export { SolverUnavailable };

/** For searching. With the module and its tables, the Worker stays within 128. */
export const MEGABYTES = 124;

/** To any question about a family of games that has no solver. @type {Answer} */
const NO_ANSWER = { outcome: 0, obstacle: 0, line: [], seconds: 0, positions: 0, bytes: 0 };

/** @type {Thread | undefined} */
let thread;
/** Settles when the last question asked has had its turn. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Aborted, and replaced, whenever a question is asked that cannot wait. */
let hurry = new AbortController();

/**
 * Find a win, or prove that there is none, or say "unknown". With only `positions` for a budget,
 * the answer is the same every time, and the same as Python's.
 * @param {Position} position
 * @param {object} [options]
 * @param {number} [options.seconds] ten, unless `positions` is given
 * @param {number} [options.positions]
 * @param {number} [options.shortenFor] seconds of the budget to spend on a shorter line
 * @param {AbortSignal} [options.signal]
 * @param {boolean} [options.canWait] whether nobody is waiting for the answer
 * @returns {Promise<Solution>}
 */
export async function solve(position, options = {}) {
  const { positions, shortenFor = 0, signal, canWait } = options;
  signal?.throwIfAborted();
  if (isWon(position)) return { verdict: "winnable", moves: [], seconds: 0, positions: 0 };
  const seconds = options.seconds ?? (positions === undefined ? 10 : Infinity);
  const budget = { seconds, positions: positions ?? Infinity, shortenFor };
  const answer = await ask(position, { entry: "solve", ...budget }, signal, canWait);
  const moves = decode(position.variant, answer.line);
  // Kernels are not trusted: only the rules can call a position winnable.
  if (moves.length && !isWon(replay(position, moves))) throw failure("Its line does not win.");
  const found = { moves, seconds: answer.seconds, positions: answer.positions };
  if (moves.length) return { verdict: "winnable", ...found };
  return answer.outcome === EXHAUSTED
    ? { verdict: "unwinnable", ...found, reason: whyLost(position, answer.obstacle) }
    : { verdict: "unknown", ...found, reason: howUnlikely(position, answer.positions) };
}

/**
 * In a game that hides cards: moves chosen from those in view, as far as the next that they reveal.
 * @param {Position} position
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Move[]>}
 */
export async function planFairly(position, { signal } = {}) {
  const budget = { seconds: Infinity, positions: Infinity, shortenFor: 0 };
  const { line } = await ask(position, { entry: "plan_fairly", ...budget }, signal);
  const moves = decode(position.variant, line);
  replay(position, moves);
  return moves;
}

/** Loads a game's solver, as its first question would. @param {Variant} variant */
export async function prepare(variant) {
  if (FAMILIES.includes(variant.family)) await inTurn(() => threadFor(variant).loaded);
}

/** @param {unknown} cause for a developer */
const failure = (cause) => new Error(gettext("The solver has failed on this position."), { cause });

/** Throws at an illegal move. @param {Position} position @param {Move[]} moves */
function replay(position, moves) {
  try {
    return moves.reduce((reached, move) => after(reached, move), position);
  } catch (error) {
    throw failure(error);
  }
}

/** @template T @param {() => Promise<T>} task */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** @param {Variant} variant */
function threadFor(variant) {
  if (thread && thread.variant !== variant.id) thread.end();
  if (!thread || thread.isEnded) thread = new Thread(variant);
  return thread;
}

/**
 * @param {Position} position
 * @param {Omit<Question, "cards" | "megabytes">} asked
 * @param {AbortSignal} [signal]
 * @param {boolean} [canWait]
 * @returns {Promise<Answer>}
 */
function ask(position, asked, signal, canWait = false) {
  const question = { ...asked, cards: encode(position), megabytes: MEGABYTES };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    if (!FAMILIES.includes(position.variant.family)) return resolve(NO_ANSWER);
    const onAbort = () => reject(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    answerInTurn(position.variant, question, signal, canWait)
      .then(resolve, (error) => reject(error instanceof SolverUnavailable ? error : failure(error)))
      .finally(() => signal?.removeEventListener("abort", onAbort));
  });
}

/**
 * @param {Variant} variant
 * @param {Question} question
 * @param {AbortSignal | undefined} signal
 * @param {boolean} canWait
 */
async function answerInTurn(variant, question, signal, canWait) {
  if (!canWait) {
    hurry.abort();
    hurry = new AbortController();
  }
  for (;;) {
    signal?.throwIfAborted();
    const stops = [signal, canWait ? hurry.signal : undefined];
    const answer = await inTurn(() => answerWhileShown(variant, question, stops));
    if (answer) return answer;
  }
}

/**
 * @param {Variant} variant
 * @param {Question} question
 * @param {(AbortSignal | undefined)[]} stops
 * @returns {Promise<Answer | null>} null once one of those has aborted
 */
async function answerWhileShown(variant, question, stops) {
  for (;;) {
    while (document.hidden) {
      await new Promise((shown) => {
        document.addEventListener("visibilitychange", shown, { once: true });
      });
    }
    if (stops.some((it) => it?.aborted)) return null;
    const stop = new AbortController();
    for (const it of stops)
      it?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
    document.addEventListener("visibilitychange", () => stop.abort(), { signal: stop.signal });
    try {
      const answer = await threadFor(variant).ask(question, stop.signal);
      threadFor(variant); // If that Worker has ended, have the next ready before it is wanted.
      if (answer) return answer;
    } finally {
      stop.abort();
    }
  }
}
