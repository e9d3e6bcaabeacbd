/**
 * How a review speaks.
 *
 * @import { Position } from "../../rules/position.js"
 * @import { Scene } from "../replay.js"
 * @import { Findings, TurningPoint } from "./asking.js"
 */
import { readMove } from "../../rules/notation.js";
import { isWon } from "../../rules/position.js";
import { adviceText, counted } from "../../words.js";

/** The game at its first win, or else at its end. @param {Scene[]} scenes */
export function finalScene(scenes) {
  return scenes.find(({ position }) => isWon(position)) ?? scenes[scenes.length - 1];
}

/** @param {Findings} findings @param {Scene[]} scenes @returns {[heading: string, text: string]} */
export function summaryOf({ verdicts, moves_left: movesLeft, par }, scenes) {
  const { position, moveCount } = finalScene(scenes);
  if (isWon(position)) return ["Won", againstPar(moveCount - (par ?? moveCount))];
  const [atFirst, atLast] = [verdicts[0], verdicts[verdicts.length - 1]];
  if (atFirst === "unwinnable") return ["Never winnable", "No way of playing this deal wins it."];
  if (atLast === "winnable") {
    const left = counted(movesLeft[movesLeft.length - 1] ?? 0, "move");
    const saved = verdicts.includes("unwinnable") ? "You lost it, but went back. " : "";
    return ["Still winnable", `${saved}From where you stopped, it can be won in ${left}.`];
  }
  const lastChance = verdicts.lastIndexOf("winnable");
  const isLost = atLast === "unwinnable";
  const heading = isLost ? "Lost" : "Unsettled";
  if (lastChance < 0) {
    return [
      heading,
      `The solver could not tell whether this ${isLost ? "deal" : "game"} could ever be won.`,
    ];
  }
  const next = scenes[lastChance + 1].depth;
  if (verdicts[lastChance + 1] === "unwinnable") {
    return [`Lost at move ${next}`, "Until that move, it could be won."];
  }
  const since = isLost ? "which move from then on lost it" : "whether it still can";
  return [heading, `It could be won before move ${next}. The solver could not tell ${since}.`];
}

/** @param {number} over */
function againstPar(over) {
  if (over === 0) return "Level with par, the shortest win known.";
  return `${counted(Math.abs(over), "move")} ${over > 0 ? "over" : "under"} par.`;
}

/** @param {Findings} findings @param {number} at */
export function outlookText({ verdicts, moves_left: movesLeft }, at) {
  if (verdicts[at] === "unwinnable") return "Cannot be won.";
  if (verdicts[at] === "unknown") return "Could not tell.";
  const left = movesLeft[at];
  return left ? `Can be won in ${counted(left, "move")}.` : "";
}

/** @param {TurningPoint} point @param {Scene[]} scenes */
export function turningPointText({ at, slip, move, better, reason, cost }, scenes) {
  const { position } = scenes[at];
  const what = {
    losing: "lost the game",
    doubtful: "may have lost it",
    costly: `cost about ${cost} moves`,
  }[slip];
  return {
    heading: `Move ${scenes[at + 1].depth} ${what}`,
    played: `You chose to ${advice(position, move)}`,
    better: `Better: ${advice(position, better)}`,
    why: reason ? ` It ${reason}.` : "",
  };
}

/** @param {Position} position @param {string} move */
function advice(position, move) {
  return adviceText(position, readMove(move)).replace(/^./, (initial) => initial.toLowerCase());
}
