/**
 * What a click plays, and when a game is over.
 *
 * @import { Position, Shift } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 */
import { gettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { cellNumber } from "../rules/piles.js";
import { cardAt, isWon, withPiles } from "../rules/position.js";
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
 * What a click plays. It never moves a card from one cell to another.
 * @param {Position} position @param {Pile} from @param {number} count
 */
export const clickMove = (position, from, count) =>
  choicesFor(position, from, count).find(({ to }) => !(cellNumber(from) && cellNumber(to)));

/**
 * Why a click found no move: the most telling reason, if some column would suit the card.
 * @param {Position} position @param {Pile} from @param {number} count
 */
export function whyNoChoice(position, from, count) {
  const card = cardAt(position, from, count);
  const moves = shiftsFrom(position, from, count).filter(({ to }) => typeof to === "number");
  // Where the card could go by itself, it is the run that is too long.
  const cards = position.piles[from];
  const alone = withPiles(position, { [from]: cards.slice(0, cards.length - count + 1) });
  const fitting = moves.filter((move) => !refusal(alone, { ...move, count: 1 }));
  const nearMiss =
    fitting.find(({ to }) => cardAt(position, to)) ??
    fitting[0] ??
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
