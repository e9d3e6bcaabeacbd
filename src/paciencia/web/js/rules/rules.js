/**
 * Playing by a variant's rules. This folder and `families/` mirror the Python rules, down to the
 * wording of refusals, so that a move never waits for the server; a test keeps the two equal.
 *
 * @import { Refusal } from "./family.js"
 * @import { Move, Position, Shift } from "./position.js"
 * @import { Pile } from "./variant.js"
 */
import { gettext } from "../i18n.js";
import { nameOf } from "./cards.js";
import { cellNumber, isFoundation, isSource, pilesOf } from "./piles.js";
import { cardAt, cardsIn, faceDownIn } from "./position.js";

/** Its message is the reason, in a player's words. */
export class IllegalMoveError extends Error {}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Refusal}
 */
export function refusal(position, move) {
  const { rules, refillColumns } = position.variant;
  if (move === "deal") return rules.refuseDeal(position);
  const { from, to, count } = move;
  const outOfReach = refuseReach(position, from, count);
  if (outOfReach) return outOfReach;
  if (to === "f") return rules.refuseFoundation(position, move);
  if (!position.piles[to]) return noSuchPile(to);
  const [card, onto] = [cardAt(position, from, count), cardAt(position, to)];
  if (cellNumber(to)) return onto || count > 1 ? gettext("A cell holds one card.") : null;
  if (typeof to !== "number") return gettext("Cards cannot be put there.");
  if (to === from) return gettext("The cards are already in that column.");
  if (!onto && !refillColumns) return gettext("An emptied column stays empty in this game.");
  if (onto && onto.rank !== card.rank + 1) {
    return gettext("The %(card)s cannot go on the %(onto)s: it needs a card one rank higher.", {
      card: nameOf(card),
      onto: nameOf(onto),
    });
  }
  return refuseLift(position, from, count) ?? rules.refuseColumn(position, move);
}

/**
 * Why these cards cannot even be picked up.
 * @param {Position} position @param {Pile} from @param {number} count
 * @returns {Refusal}
 */
export function refuseLift(position, from, count) {
  const outOfReach = refuseReach(position, from, count);
  if (outOfReach || count === 1) return outOfReach;
  return position.variant.rules.refuseGroup(position, from, count);
}

/** How many cards at the top of a pile a player can point to, whether or not they form a run.
 * @param {Position} position @param {Pile} pile */
export function withinReach(position, pile) {
  const faceUp = cardsIn(position, pile).length - faceDownIn(position, pile);
  if (typeof pile === "number") return faceUp;
  return isSource(position.variant, pile) ? Math.min(1, faceUp) : 0;
}

/** @param {Position} position @param {Pile} from @param {number} count */
function refuseReach(position, from, count) {
  if (count <= withinReach(position, from)) return null;
  if (!isSource(position.variant, from)) {
    return isFoundation(from) ? gettext("A card that is home stays there.") : noSuchPile(from);
  }
  const { length } = position.piles[from];
  if (typeof from !== "number") {
    if (!length) return gettext("That pile is empty.");
    return gettext("Only the top card of that pile can move.");
  }
  const column = from + 1;
  if (!length) return gettext("Column %(column)s is empty.", { column });
  if (count <= length) return gettext("A face-down card cannot be moved.");
  return gettext("Column %(column)s does not hold %(count)s cards.", { column, count });
}

/** @param {Pile} pile */
function noSuchPile(pile) {
  if (pile === "waste") return gettext("This game has no waste.");
  if (cellNumber(pile)) return gettext("There is no cell %(cell)s.", { cell: cellNumber(pile) });
  return gettext("There is no column %(column)s.", { column: Number(pile) + 1 });
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position[]} the stages that the move passes through; the last is the result
 * @throws {IllegalMoveError}
 */
export function play(position, move) {
  const reason = refusal(position, move);
  if (reason) throw new IllegalMoveError(reason);
  return position.variant.rules.stages(position, move);
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position} where it leads
 */
export function after(position, move) {
  return play(position, move).slice(-1)[0];
}

/**
 * Every way to put down the top `count` cards of a pile, legal or not: home, each column from the
 * next on the right, wrapping round, and then each cell.
 * @param {Position} position @param {Pile} from @param {number} count
 * @returns {Shift[]}
 */
export function shiftsFrom({ variant, columns }, from, count) {
  const first = typeof from === "number" ? from + 1 : 0;
  const inTurn = columns.map((_, step) => (first + step) % columns.length);
  const targets = ["f", ...inTurn, ...pilesOf(variant, "cell")];
  return targets.filter((to) => to !== from).map((to) => ({ from, to, count }));
}

/**
 * @param {Position} position
 * @returns {Generator<Move>}
 */
export function* legalMoves(position) {
  const { piles, rules } = position.variant;
  for (const { id, kind } of piles) {
    const longest = kind === "column" ? rules.runLength(position, id) : withinReach(position, id);
    for (let count = longest; count > 0; count -= 1) {
      yield* shiftsFrom(position, id, count).filter((move) => !refusal(position, move));
    }
  }
  if (!refusal(position, "deal")) yield "deal";
}
