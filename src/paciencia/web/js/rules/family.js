/**
 * What a family of games must answer, and the answers that most families share. A family is the
 * default export of `families/NAME/index.js`, and the twin of a Python `Rules` class.
 *
 * @import { Card } from "./cards.js"
 * @import { Move, Position, Shift } from "./position.js"
 * @import { Pile, Variant } from "./variant.js"
 * @typedef {string | null} Refusal the reason against a move in a player's words, if there is one
 * @typedef {number[]} Tally what a family counts along a game, where its score depends on more
 *   than the position. It is empty at the deal, and Undo restores the one that was.
 *
 * @typedef {object} OwnRules which every family gives
 * @property {(variant: Variant, shuffled: Card[]) => Position} layOut
 * @property {(position: Position, column: Pile) => number} runLength
 * @property {(position: Position, column: Pile, count: number) => Refusal} refuseGroup why several
 *   face-up cards cannot move together, wherever to
 * @property {(position: Position) => Shift | undefined} [safeMove] home, for a card that nothing
 *   could need. Without it, no card goes home unasked.
 *
 * @typedef {object} UsualRules which a family may replace
 * @property {boolean | null} dims whether cards that cannot move are dimmed for a player who has not
 *   chosen; null if every face-up card of a column can always move
 * @property {boolean} sendsHome whether safe cards go home for a player who has not chosen
 * @property {(position: Position, move: Shift) => Refusal} refuseColumn why cards that can be
 *   lifted cannot go to a column, although it is empty or ends one rank higher
 * @property {(position: Position, move: Shift) => Refusal} refuseFoundation
 * @property {(position: Position) => Refusal} refuseDeal
 * @property {(position: Position) => Pile[]} blockingDeal the piles to mark when a deal is refused
 * @property {(position: Position, move: Move) => Position[]} stages what a legal move passes
 *   through, the result last. A family adds its deal, and any cards that leave by themselves.
 * @property {(position: Position) => Position} settle after what happens by itself once unknown
 *   cards have been named
 * @property {(soFar: Tally, before: Position, move: Move, after: Position) => Tally} tally
 * @property {(position: Position, moveCount: number, tally: Tally) => number | null} score
 * @property {(card: Card, onto: Card) => boolean} prefers whether a click would rather play there
 *   than onto another card
 * @property {(position: Position) => Shift | "deal" | undefined} finishingMove Auto complete's next
 * @property {(position: Position) => {title: string, text: string} | null} deadEnd what to say
 *   when the game is plainly lost, even if moves are left
 *
 * @typedef {OwnRules & Partial<UsualRules>} Family
 * @typedef {OwnRules & UsualRules} Rules
 */
import { gettext } from "../i18n.js";
import { nameOf } from "./cards.js";
import { foundationOf } from "./piles.js";
import { cardAt, cardsIn, hasHiddenCards, shift } from "./position.js";

/** @type {UsualRules} */
export const USUAL_RULES = {
  dims: false,
  sendsHome: false,
  refuseColumn: () => null,

  refuseFoundation(position, { from, count }) {
    if (count > 1) return gettext("Cards go to a foundation one at a time.");
    const card = cardAt(position, from);
    const home = foundationOf(card.suit);
    if (from === home) return gettext("The %(card)s is already home.", { card: nameOf(card) });
    const rank = cardsIn(position, home).length + 1;
    if (card.rank === rank) return null;
    const names = { card: nameOf(card), wanted: nameOf({ ...card, rank }) };
    return gettext("The %(card)s cannot go home before the %(wanted)s.", names);
  },

  refuseDeal: () => gettext("This game has no stock to deal from."),
  blockingDeal: () => [],
  stages: (position, move) => [move === "deal" ? position : shift(position, move)],
  settle: (position) => position,
  tally: (soFar) => soFar,
  score: () => null,
  prefers: () => false,

  /** With no card hidden and none on a lower one, a lowest card is always free. */
  finishingMove(position) {
    const inOrder = [...position.columns, cardsIn(position, "waste")].every((cards) =>
      cards.every((card, depth) => depth === 0 || card.rank <= cards[depth - 1].rank),
    );
    return inOrder && !hasHiddenCards(position) ? lowestHome(position) : undefined;
  },

  deadEnd: () => null,
};

/**
 * The move of the lowest card that can go home now.
 * @param {Position} position
 * @param {(card: Card, from: Pile) => boolean} [mayGo] which cards to choose from
 * @returns {Shift | undefined}
 */
export function lowestHome(position, mayGo = () => true) {
  const { piles, rules } = position.variant;
  /** @param {Shift} move */
  const rank = ({ from }) => cardAt(position, from).rank;
  return piles
    .filter(
      ({ id, isSource }) => isSource && cardAt(position, id) && mayGo(cardAt(position, id), id),
    )
    .map(({ id }) => ({ from: id, to: "f", count: 1 }))
    .filter((move) => !rules.refuseFoundation(position, move))
    .sort((a, b) => rank(a) - rank(b))[0];
}
