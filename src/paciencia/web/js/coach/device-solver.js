/**
 * The coach's questions, answered by searches on this device. The server answers the same ones
 * in coach/hints.py, fair.py, outlook.py and losses.py.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Inquiry, Loss, OnVerdict, Solution } from "./solver.js"
 */
import { writeMove } from "../rules/notation.js";
import { hasHiddenCards } from "../rules/position.js";
import { after, refusal } from "../rules/rules.js";
import { planFairly, solve } from "../solver/index.js";
import { boardOf, positionsAlong } from "./lines.js";

/** A first line wanders. This much shortening makes it worth following, and is barely felt. */
const HINT = { seconds: 4, shortenFor: 0.03 };
/** For a fair hint with nothing left hidden, where the solver itself is fair. */
const FAIR_POSITIONS = 3_000_000;
/** Seconds for each search, round by round, so that one hard move does not starve the rest. */
const ROUNDS = [0.01, 0.06, 0.3, 1.2, 4];
/** For a position's own verdict, and for those of all its moves. They are spent after every move. */
const JUDGING_SECONDS = { position: 1.5, moves: 8 };
/** The first searches of a bisection take this many positions, and later ones `growth` times more. */
const BISECTION = { seconds: 6, positions: 30_000, growth: 6 };

export class DeviceSolver {
  /**
   * @param {Position} position
   * @param {Inquiry} inquiry
   * @returns {Promise<Solution>}
   */
  async solve(position, { signal }) {
    const { verdict, moves } = await solve(position, { ...HINT, signal });
    const canGuess = verdict === "unknown" && position.variant.hidesCards;
    const [guess = null] = canGuess ? await planFairly(position, { signal }) : [];
    return { verdict, line: moves, guess };
  }

  /**
   * @param {Position} position
   * @param {Inquiry} inquiry
   */
  async fairLine(position, { signal }) {
    if (hasHiddenCards(position)) return planFairly(position, { signal });
    return (await solve(position, { positions: FAIR_POSITIONS, signal })).moves;
  }

  /**
   * @param {Position} position
   * @param {Move[]} moves
   * @param {OnVerdict} onVerdict
   * @param {Inquiry} inquiry
   */
  async judge(position, moves, onVerdict, { signal }) {
    const risky = moves.filter((move) => !canBePutBack(position, move));
    const unsettled = new Set([position, ...risky.map((move) => after(position, move))]);
    let secondsLeft = moves.length ? JUDGING_SECONDS.moves : JUDGING_SECONDS.position;
    for (const round of ROUNDS) {
      for (const each of unsettled) {
        if (secondsLeft <= 0) break;
        const seconds = Math.min(round, secondsLeft);
        const { verdict, seconds: spent } = await solve(each, { seconds, signal });
        secondsLeft -= spent;
        if (verdict === "unknown") continue;
        unsettled.delete(each);
        onVerdict(each, verdict);
        if (each === position && verdict === "unwinnable") return;
        // Whatever leads to a winnable position is winnable.
        if (verdict === "winnable" && unsettled.delete(position)) onVerdict(position, verdict);
      }
      if (round >= 1 && unsettled.has(position)) onVerdict(position, "unknown");
    }
  }

  /**
   * A line is winnable up to some move and lost after it, so bisection finds that move.
   * @param {Position} start
   * @param {Move[]} moves
   * @param {Inquiry} inquiry
   * @returns {Promise<Loss>}
   */
  async findLoss(start, moves, { signal }) {
    const path = positionsAlong(start, moves);
    let [won, lost] = [-1, path.length];
    let { seconds, positions } = BISECTION;
    /** @type {Move[]} */
    let line = [];
    /** @type {(at: number, found: Move[]) => void} as far as the player kept to it, all is well */
    const learnWin = (at, found) => {
      const played = moves.slice(at).map(writeMove);
      const parted = found.findIndex((move, nth) => writeMove(move) !== played[nth]);
      const kept = parted < 0 ? found.length : parted;
      [won, line] = [at + kept, found.slice(kept)];
    };
    /** @type {number[]} */
    let tooHard = [];
    while (lost - won > 1 && seconds > 0) {
      const at = nextToTry(won, lost, moves.length, tooHard);
      if (at === undefined) {
        [tooHard, positions] = [[], positions * BISECTION.growth];
        continue;
      }
      const found = await solve(path[at], { positions, seconds, signal });
      // A search that gives up at once must not be repeated for ever.
      seconds -= Math.max(found.seconds, 0.01);
      if (found.verdict === "winnable") learnWin(at, found.moves);
      else if (found.verdict === "unwinnable") lost = at;
      else tooHard.push(at);
    }
    if (line.length) {
      const shorter = await solve(path[won], { ...HINT, seconds: 0.3, signal });
      if (shorter.verdict === "winnable") learnWin(won, shorter.moves);
    }
    const firstLost = lost < path.length ? lost : null;
    return { lastWinnable: won < 0 ? null : won, firstLost, line };
  }
}

/**
 * Such a move loses nothing, and needs no search.
 * @param {Position} position
 * @param {Move} move
 */
function canBePutBack(position, move) {
  if (move === "deal" || typeof move.from !== "number" || typeof move.to !== "number") return false;
  const [next, back] = [after(position, move), { from: move.to, to: move.from, count: move.count }];
  return !refusal(next, back) && boardOf(after(next, back)) === boardOf(position);
}

/**
 * The end, which often settles all. Then halve the gaps on either side of those too hard to settle.
 * @param {number} won the last position known to be winnable
 * @param {number} lost the first known to be lost
 * @param {number} end
 * @param {number[]} tooHard
 */
function nextToTry(won, lost, end, tooHard) {
  if (lost > end && !tooHard.includes(end)) return end;
  const between = tooHard.filter((at) => won < at && at < lost);
  const gaps = [
    [won, Math.min(lost, ...between)],
    [Math.max(won, ...between), lost],
  ];
  const gap = gaps.find(([low, high]) => high - low > 1);
  return gap && Math.floor((gap[0] + gap[1]) / 2);
}
