/**
 * What a click plays, and when a game is over.
 *
 * @import { Position, Shift } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 */
import { gettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { cardAt, isWon } from "../rules/position.js";
import { legalMoves, refusal, refuseLift, shiftsFrom } from "../rules/rules.js";

/**
 * The legal moves of these cards, with a click's first choice first: home, a card that the family
 * prefers, any other card, an empty column, a cell.
 * @param {Position} position @param {Pile} from @param {number} count
 */
export function choicesFor(position, from, count) {
  const card = cardAt(position, from, count);
  /** @param {Shift} move */
  const order = ({ to }) => {
    if (typeof to !== "number") return to === "f" ? 0 : 4;
    const onto = cardAt(position, to);
    if (!onto) return 3;
    return position.variant.rules.prefers(card, onto) ? 1 : 2;
  };
  // The sort is stable, so ties stay in order from the next column on the right.
  return shiftsFrom(position, from, count)
    .filter((move) => !refusal(position, move))
    .sort((a, b) => order(a) - order(b));
}

/**
 * Why a click found no move: the most telling reason, if some column would suit the card.
 * @param {Position} position @param {Pile} from @param {number} count
 */
export function whyNoChoice(position, from, count) {
  const card = cardAt(position, from, count);
  const moves = shiftsFrom(position, from, count).filter(({ to }) => typeof to === "number");
  const nearMiss =
    moves.find(({ to }) => cardAt(position, to)?.rank === card.rank + 1) ??
    moves.find(({ to }) => count > 1 && !cardAt(position, to));
  const reason = refuseLift(position, from, count) ?? (nearMiss && refusal(position, nearMiss));
  return reason ?? gettext("The %(card)s has nowhere to go.", { card: nameOf(card) });
}

/**
 * @param {Position} position
 * @returns {"won" | "dead" | "stuck" | null} for "dead", the family's `deadEnd` has the words
 */
export function outcomeOf(position) {
  if (isWon(position)) return "won";
  if (position.variant.rules.deadEnd(position)) return "dead";
  return legalMoves(position).next().done ? "stuck" : null;
}
