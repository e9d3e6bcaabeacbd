/**
 * What more can be said of a position with no win, as `solver/reasons.py` says it.
 *
 * @import { Position } from "../rules/position.js"
 */
import { gettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";

const [NO_SUIT, STUCK_COLUMN, STUCK_CARD] = [1, 2, 3];
const FULL_SEARCH = 4_000_000;
/** @type {Record<string, {won: number, tried: number}>} */
const LONGER_SEARCHES = { spider: { won: 9, tried: 18 } };

/** @param {Position} position @param {number} obstacle see `solver/spider/obstacles.py` */
export function whyLost(position, obstacle) {
  const [kind, index, beneath] = [obstacle & 15, (obstacle >> 4) & 15, obstacle >> 8];
  const column = index + 1;
  if (!kind) return undefined;
  if (kind === NO_SUIT) return gettext("No suit can ever be completed from here.");
  if (kind === STUCK_COLUMN) return gettext("Column %(column)s can never be cleared.", { column });
  const named = { card: nameOf(position.columns[index][beneath]), column };
  if (kind === STUCK_CARD) {
    return gettext("The %(card)s in column %(column)s can never move.", named);
  }
  return gettext(
    "The %(card)s in column %(column)s has nowhere to go: no card one rank higher can ever be uncovered, and no column emptied.",
    named,
  );
}

/** @param {Position} position @param {number} searched how many positions, with no verdict */
export function howUnlikely({ variant }, searched) {
  const figures = LONGER_SEARCHES[variant.family];
  if (!figures || searched < FULL_SEARCH) return undefined;
  return gettext(
    "No win was found. In our tests, a search five times as long then found one in %(won)s of %(tried)s such positions.",
    figures,
  );
}
