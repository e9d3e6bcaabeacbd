/**
 * The coach's questions, answered by searches on this device. The server answers the same ones
 * in coach/hints.py, fair.py, outlook.py and losses.py.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Inquiry, Loss, OnVerdict, Solution } from "./solver.js"
 */
import { writeMove } from "../rules/notation.js";
import { targetOf } from "../rules/piles.js";
import { landingPile, unknownCards } from "../rules/position.js";
import { after, refusal } from "../rules/rules.js";
import { asSeen } from "../rules/unknown.js";
import { planFairly, solve } from "../solver/index.js";
import { boardOf, positionsAlong, wins } from "./lines.js";

/** A first line wanders. This much shortening makes it worth following, and is barely felt. */
const HINT = { seconds: 4, shortenFor: 0.03 };
/** For a fair hint with nothing left hidden, where the solver itself is fair. */
const FAIR_POSITIONS = 3_000_000;
/** Positions for each search, round by round, so that one hard move does not starve the rest. */
const ROUNDS = [20_000, 200_000, 2_500_000, 12_000_000];
/** Positions in all, after every move of a game: for a verdict alone, or with those of its moves. */
const JUDGING = { alone: 3_000_000, withMoves: 25_000_000 };
/** The first searches of a bisection take this many positions, and later ones `growth` times more. */
const BISECTION = { inAll: 24_000_000, positions: 30_000, growth: 6 };

export class DeviceSolver {
  /**
   * @param {Position} position
   * @param {Inquiry} inquiry
   * @returns {Promise<Solution>}
   */
  async solve(position, { signal }) {
    const { verdict, moves, reason } = await solve(position, { ...HINT, signal });
    const canGuess = verdict === "unknown" && position.variant.hidesCards;
    const [guess = null] = canGuess ? await planFairly(position, { signal }) : [];
    return { verdict, line: moves, reason, guess };
  }

  /**
   * @param {Position} position
   * @param {boolean} stockSeen
   * @param {Inquiry} inquiry
   */
  async fairLine(position, stockSeen, { signal }) {
    const seen = asSeen(position, stockSeen);
    if (unknownCards(seen).length) return planFairly(seen, { signal });
    return (await solve(position, { positions: FAIR_POSITIONS, signal })).moves;
  }

  /**
   * @param {Position} position
   * @param {Move[]} moves
   * @param {OnVerdict} onVerdict
   * @param {Inquiry} inquiry
   */
  async judge(position, moves, onVerdict, { signal }) {
    // Each search is of the position after no move, or after one.
    const risky = moves.filter((move) => !canBePutBack(position, move));
    const unsettled = new Set([null, ...risky]);
    let positionsLeft = moves.length ? JUDGING.withMoves : JUDGING.alone;
    /** @type {Move[]} the latest win from the position itself */
    let line = [];
    for (const round of ROUNDS) {
      for (const move of unsettled) {
        if (positionsLeft < round) break;
        const start = move ? after(position, move) : position;
        const search = { positions: round, signal, canWait: true };
        const found = (move && reused(start, move, line)) ?? (await solve(start, search));
        positionsLeft -= found.positions;
        if (found.verdict === "unknown") continue;
        unsettled.delete(move);
        onVerdict(start, found.verdict, found.reason);
        if (found.verdict === "winnable") {
          line = move ? [move, ...found.moves] : found.moves;
          if (unsettled.delete(null)) onVerdict(position, "winnable");
        } else if (!move) return;
      }
      if (round >= ROUNDS[2] && unsettled.has(null)) onVerdict(position, "unknown");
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
    let { inAll: positionsLeft, positions } = BISECTION;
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
    while (lost - won > 1 && positionsLeft > 0) {
      const at = nextToTry(won, lost, moves.length, tooHard);
      if (at === undefined) {
        [tooHard, positions] = [[], positions * BISECTION.growth];
        continue;
      }
      const found = await solve(path[at], {
        positions: Math.min(positions, positionsLeft),
        signal,
      });
      // A search that gives up early is charged in full, or it would be repeated for ever.
      positionsLeft -= found.verdict === "unknown" ? positions : found.positions;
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
  if (move === "deal") return false;
  const next = after(position, move);
  const back = { from: landingPile(position, move), to: targetOf(move.from), count: move.count };
  return !refusal(next, back) && boardOf(after(next, back)) === boardOf(position);
}

/**
 * Many moves spoil no line: it had the move later, or never needed those cards.
 * @param {Position} start after the move
 * @param {Move} move
 * @param {Move[]} line which wins from before the move
 */
function reused(start, move, line) {
  const later = line.map(writeMove).indexOf(writeMove(move));
  const moves = [line.filter((_, at) => at !== later), line].find((trial) => wins(start, trial));
  return moves
    ? { verdict: /** @type {const} */ ("winnable"), moves, positions: 0, reason: "" }
    : null;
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
