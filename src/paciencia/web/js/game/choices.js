/**
 * The table's own judgement: what a click plays, what goes home unasked, and when a game is over.
 *
 * @import { Position, Shift } from "../rules/position.js"
 */
import { cardAt, isWon, nameOf } from "../rules/position.js";
import { FACE_DOWN, familyOf, legalMoves, refusal, shiftsFrom } from "../rules/rules.js";

/**
 * @param {Position} position
 * @param {number} from
 * @param {number} count
 * @returns {string | null} why these cards cannot even be picked up, or null if they can
 */
export function refuseLift(position, from, count) {
  if (count > position.columns[from].length - position.faceDown[from]) return FACE_DOWN;
  return familyOf(position.variant).refuseGroup(position, from, count);
}

/**
 * The legal moves of these cards, with a click's first choice first.
 * @param {Position} position
 * @param {number} from
 * @param {number} count
 */
export function choicesFor(position, from, count) {
  const { suit } = cardAt(position, from, count);
  // Where suits do not affect what moves together, they do not affect the choice either.
  const suitsMatter = familyOf(position.variant).runsInSuit;
  /** @param {Shift} move */
  const order = ({ to }) => {
    if (to === "f") return 0;
    const onto = cardAt(position, to);
    if (!onto) return 3;
    return suitsMatter && onto.suit === suit ? 1 : 2;
  };
  // The sort is stable, so ties stay in order from the next column on the right.
  return shiftsFrom(position, from, count)
    .filter((move) => !refusal(position, move))
    .sort((a, b) => order(a) - order(b));
}

/**
 * Why a click found no move: the most telling reason, if some column would suit the card.
 * @param {Position} position
 * @param {number} from
 * @param {number} count
 */
export function whyNoChoice(position, from, count) {
  const card = cardAt(position, from, count);
  const moves = shiftsFrom(position, from, count);
  const nearMiss =
    moves.find(({ to }) => to !== "f" && cardAt(position, to)?.rank === card.rank + 1) ??
    moves.find(({ to }) => to !== "f" && count > 1 && !cardAt(position, to));
  const reason = refuseLift(position, from, count) ?? (nearMiss && refusal(position, nearMiss));
  return reason ?? `The ${nameOf(card)} has nowhere to go.`;
}

/**
 * The lowest card that can go home now, if its rank is at most `highest`.
 * @param {Position} position
 * @param {number} highest
 * @returns {Shift | undefined}
 */
function lowestHome(position, highest) {
  /** @param {Shift} move */
  const rank = ({ from }) => cardAt(position, from).rank;
  return position.columns
    .map((_, from) => /** @type {Shift} */ ({ from, to: "f", count: 1 }))
    .filter((move) => !refusal(position, move) && rank(move) <= highest)
    .sort((a, b) => rank(a) - rank(b))[0];
}

/**
 * Auto complete's next move. With no card on a lower one, a lowest card is always free.
 * @param {Position} position
 */
export function finishingMove(position) {
  const inOrder = position.columns.every((cards) =>
    cards.every((card, depth) => depth === 0 || card.rank <= cards[depth - 1].rank),
  );
  return inOrder ? lowestHome(position, Infinity) : undefined;
}

/**
 * A card that nothing could need. Only a card one rank lower could lie on it, and every such card
 * can go home instead once all the foundations are within two ranks.
 * @param {Position} position
 */
export function safeMove(position) {
  return lowestHome(position, 2 + Math.min(...position.foundations.map((cards) => cards.length)));
}

/**
 * @param {Position} position
 * @returns {"won" | "dead" | "stuck" | null} dead: too few cards are left to deal the stock onto
 */
export function outcomeOf(position) {
  const { columns, stock } = position;
  if (isWon(position)) return "won";
  if (stock.length && columns.flat().length < columns.length) return "dead";
  return legalMoves(position).next().done ? "stuck" : null;
}
