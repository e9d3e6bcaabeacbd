/**
 * Why a move is good, in a sentence that the line it begins bears out. This is the twin of
 * coach/reasons.py, so that a known line explains itself offline. A test holds the two equal.
 *
 * @import { Values } from "../i18n.js"
 * @import { Move, Position, Shift } from "../rules/position.js"
 * @typedef {"win" | "home" | "suit" | "turn" | "empty"} Gain what a move achieves by itself
 */
import { gettext, ngettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { cellNumber, hasWaste } from "../rules/piles.js";
import { cardAt, isWon } from "../rules/position.js";
import { drawsAhead, positionsAlong } from "./lines.js";

/** A use that comes more moves later than this is too far off to count as the reason. */
const LOOKAHEAD = 6;

/**
 * @param {Position} position
 * @param {Move[]} line
 * @returns {string | null} what its first move is for: "It frees the Ace of hearts."
 */
export function reasonFor(position, line) {
  const positions = positionsAlong(position, line);
  const draws = drawsAhead(line);
  if (draws) {
    return ngettext(
      "It brings up the %(card)s in %(count)s draw.",
      "It brings up the %(card)s in %(count)s draws.",
      draws,
      { card: nameOf(cardAt(positions[draws], "waste")) },
    );
  }
  for (const [at, move] of line.entries()) {
    const gain = gainOf(positions[at], move, positions[at + 1]);
    if (gain) {
      const values = valuesOf(positions[at], move);
      return at ? laterGainText(gain, at + 1, values) : gainText(gain, values);
    }
    const use = at === 0 && move !== "deal" && useOf(positions, move, line);
    if (use) return use;
  }
  return null;
}

/**
 * @param {Position} before
 * @param {Move} move
 * @param {Position} next
 * @returns {Gain | null}
 */
function gainOf(before, move, next) {
  if (isWon(next)) return "win";
  if (move !== "deal" && move.to === "f") return "home";
  if (next.foundations.flat().length > before.foundations.flat().length) return "suit";
  if (next.faceDown.some((count, at) => count < before.faceDown[at])) return "turn";
  if (move === "deal" || !before.variant.refillColumns) return null;
  /** @param {Position} position */
  const gaps = ({ columns }) => columns.filter((cards) => !cards.length).length;
  return gaps(next) > gaps(before) ? "empty" : null;
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Values}
 */
function valuesOf(position, move) {
  if (move === "deal") return {};
  return { card: nameOf(cardAt(position, move.from)), column: Number(move.from) + 1 };
}

/**
 * @param {Gain} gain
 * @param {Values} values
 */
function gainText(gain, values) {
  return {
    win: gettext("It wins the game."),
    home: gettext("It sends the %(card)s home.", values),
    suit: gettext("It completes a suit."),
    turn: gettext("It turns up a card."),
    empty: gettext("It empties column %(column)s.", values),
  }[gain];
}

/**
 * @param {Gain} gain
 * @param {number} count of moves until it comes
 * @param {Values} values
 */
function laterGainText(gain, count, values) {
  return {
    win: ngettext(
      "It starts a line that wins the game in %(count)s move.",
      "It starts a line that wins the game in %(count)s moves.",
      count,
    ),
    home: ngettext(
      "It starts a line that sends the %(card)s home in %(count)s move.",
      "It starts a line that sends the %(card)s home in %(count)s moves.",
      count,
      values,
    ),
    suit: ngettext(
      "It starts a line that completes a suit in %(count)s move.",
      "It starts a line that completes a suit in %(count)s moves.",
      count,
    ),
    turn: ngettext(
      "It starts a line that turns up a card in %(count)s move.",
      "It starts a line that turns up a card in %(count)s moves.",
      count,
    ),
    empty: ngettext(
      "It starts a line that empties column %(column)s in %(count)s move.",
      "It starts a line that empties column %(column)s in %(count)s moves.",
      count,
      values,
    ),
  }[gain];
}

/**
 * What the line soon does with the card that its first move uncovers, or with the moved ones.
 * @param {Position[]} positions
 * @param {Shift} first
 * @param {Move[]} line
 */
function useOf(positions, first, line) {
  const uncovered = cardAt(positions[1], first.from);
  const touched = new Set();
  for (const [index, move] of line.slice(1, 1 + LOOKAHEAD).entries()) {
    if (move === "deal") {
      if (!hasWaste(positions[0].variant)) break;
      touched.add("waste");
      continue;
    }
    const arriving = nameOf(cardAt(positions[index + 1], move.from, move.count));
    if (uncovered && !touched.has(first.from)) {
      const card = nameOf(uncovered);
      // A card that only goes to a cell is being dug through, for something beneath it.
      if (move.from === first.from && !cellNumber(move.to)) {
        return gettext("It frees the %(card)s.", { card });
      }
      if (move.to === first.from) {
        return gettext("It uncovers the %(card)s for the %(arriving)s.", { card, arriving });
      }
    }
    if (move.to === first.to && !touched.has(first.to)) {
      return gettext("It makes a place for the %(arriving)s.", { arriving });
    }
    touched.add(move.from).add(move.to);
  }
  if (typeof first.to !== "number") return null;
  if (cellNumber(first.from)) return gettext("It empties a cell.");
  const run = positions[1].variant.rules.runLength(positions[1], first.to);
  return run > Math.max(first.count, 2) ? gettext("It builds a run of %(run)s.", { run }) : null;
}
