/**
 * Why a move is good, in a few words that the line it begins bears out. This is the twin of
 * coach/reasons.py, so that a known line explains itself offline; a test holds the two equal.
 *
 * @import { Move, Position, Shift } from "../rules/position.js"
 */
import { cardAt, isWon, nameOf } from "../rules/position.js";
import { after, familyOf } from "../rules/rules.js";

/** A use that comes more moves later than this is too far off to count as the reason. */
const FORESIGHT = 6;

/**
 * @param {Position} position
 * @param {Move[]} line
 * @returns {string | null} what its first move is for, to follow "It": "frees the Ace of hearts"
 */
export function explain(position, line) {
  const [first] = line;
  if (!first) return null;
  const positions = [position];
  for (const [at, move] of line.entries()) positions.push(after(positions[at], move));
  const atOnce =
    gainOf(position, first, positions[1]) ?? (first !== "deal" && useOf(positions, first, line));
  if (atOnce) return atOnce;
  for (let at = 1; at < line.length; at += 1) {
    const gain = gainOf(positions[at], line[at], positions[at + 1]);
    if (gain) return `starts a line that ${gain} in ${at + 1} moves`;
  }
  return null;
}

/**
 * What a move achieves by itself.
 * @param {Position} before
 * @param {Move} move
 * @param {Position} next
 */
function gainOf(before, move, next) {
  if (isWon(next)) return "wins the game";
  if (move !== "deal" && move.to === "f") {
    return `sends the ${nameOf(cardAt(before, move.from))} home`;
  }
  if (next.foundations.length > before.foundations.length) return "completes a suit";
  if (next.faceDown.some((count, at) => count < before.faceDown[at])) return "turns up a card";
  if (move === "deal" || before.variant.refillColumns === false) return null;
  /** @param {Position} position */
  const gaps = ({ columns }) => columns.filter((cards) => !cards.length).length;
  return gaps(next) > gaps(before) ? `empties column ${move.from + 1}` : null;
}

/**
 * What the line soon does with the card that its first move bares, or with the moved ones.
 * @param {Position[]} positions
 * @param {Shift} first
 * @param {Move[]} line
 */
function useOf(positions, first, line) {
  const bared = cardAt(positions[1], first.from);
  const touched = new Set();
  for (const [index, move] of line.slice(1, 1 + FORESIGHT).entries()) {
    if (move === "deal") break;
    const arriving = nameOf(cardAt(positions[index + 1], move.from, move.count));
    if (bared && !touched.has(first.from)) {
      if (move.from === first.from) return `frees the ${nameOf(bared)}`;
      if (move.to === first.from) return `uncovers the ${nameOf(bared)} for the ${arriving}`;
    }
    if (move.to === first.to && !touched.has(first.to)) return `makes a place for the ${arriving}`;
    touched.add(move.from).add(move.to);
  }
  const run = familyOf(positions[1].variant).runLength(positions[1], Number(first.to));
  return run > Math.max(first.count, 2) ? `builds a run of ${run}` : null;
}
