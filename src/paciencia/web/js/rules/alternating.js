/**
 * What Klondike and FreeCell share: columns are built down in alternating colours.
 *
 * @import { Face } from "./cards.js"
 * @import { Position, Shift } from "./position.js"
 * @import { Pile } from "./variant.js"
 */
import { gettext } from "../i18n.js";
import { nameOf, SUITS } from "./cards.js";
import { foundationOf } from "./piles.js";
import { cardAt, countRun } from "./position.js";

/** @param {string} suit */
const isRed = (suit) => suit === "D" || suit === "H";

/** @param {Face} under @param {Face} over */
const follows = (under, over) =>
  under.rank === over.rank + 1 && isRed(under.suit) !== isRed(over.suit);

/** @param {Position} position @param {Pile} column */
export const runLength = (position, column) => countRun(position, column, follows);

/** @param {Position} position @param {Pile} column @param {number} count */
export function refuseGroup(position, column, count) {
  if (count <= runLength(position, column)) return null;
  return gettext("Only cards that descend in alternating colours move together.");
}

/** @param {Position} position @param {Shift} move to a column that is empty or one rank higher */
export function refuseColour(position, { from, to, count }) {
  const [card, onto] = [cardAt(position, from, count), cardAt(position, to)];
  if (!onto || follows(onto, card)) return null;
  return gettext("The %(card)s cannot go on the %(onto)s: it needs a card of the other colour.", {
    card: nameOf(card),
    onto: nameOf(onto),
  });
}

/**
 * The rank up to which both suits of a card's colour are home, and both of the other colour.
 * @param {Position} position @param {Face} card
 */
export function homeByColour({ piles }, card) {
  /** @param {boolean} red */
  const lowest = (red) =>
    Math.min(
      ...[...SUITS].filter((it) => isRed(it) === red).map((it) => piles[foundationOf(it)].length),
    );
  return { own: lowest(isRed(card.suit)), other: lowest(!isRed(card.suit)) };
}
