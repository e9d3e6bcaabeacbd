/**
 * Picked cards as a board's text. The server's reader finds most faults; those that come from how
 * the picker works are named here, in its terms.
 *
 * @import { Piles, Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 * @import { Entered, Section } from "./sections.js"
 */
import { gettext, ngettext } from "../i18n.js";
import { hasCopies, readFace, UNKNOWN } from "../rules/cards.js";
import { writeBoard } from "../rules/notation.js";
import { foundationOf, pilesOf } from "../rules/piles.js";
import { makePosition } from "../rules/position.js";
import { rowOf, stockFits } from "./check.js";
import { hiddenIn, upTo } from "./sections.js";

/** @param {string[]} faces */
const cardsOf = (faces) => faces.map((face) => ({ id: 0, ...readFace(face) }));

/**
 * @param {Variant} variant
 * @param {Section[]} sections
 * @param {Entered[]} entered
 * @param {number} rest how many unknown cards the stock ends in
 */
export function writePicked(variant, sections, entered, rest) {
  const columns = entered.slice(0, variant.columns);
  const bare = columns.findIndex(({ faces }) => faces.at(-1) === UNKNOWN) + 1;
  if (bare) throw new Error(gettext("Column %(column)s needs its top card.", { column: bare }));
  const short = sections.findIndex(
    ({ kind, room }, at) => kind === "stock" && room < Infinity && entered[at].faces.length % room,
  );
  if (short >= 0) {
    const values = { deal: short - variant.columns + 1, columns: variant.columns };
    throw new Error(
      gettext("Deal %(deal)s of the stock needs a card for each of %(columns)s columns.", values),
    );
  }
  /** @type {Piles} */
  const piles = { stock: [] };
  for (const [at, { pile, kind }] of sections.entries()) {
    const { faces } = entered[at];
    if (kind === "foundation") Object.assign(piles, foundationsOf(variant, faces));
    else piles[pile] = [...(piles[pile] ?? []), ...cardsOf(faces)];
  }
  piles.stock = [...piles.stock, ...cardsOf(Array(Math.max(0, rest)).fill(UNKNOWN))].reverse();
  const position = makePosition(variant, piles, columns.map(hiddenIn));
  if (rest < 0 || (rest && !stockFits(position))) throw new Error(miscounted(position, rest));
  return writeBoard(position);
}

/** @param {Variant} variant @param {string[]} tops */
function foundationsOf(variant, tops) {
  const inTurn = pilesOf(variant, "foundation");
  const homes = tops.map(([, suit], nth) =>
    hasCopies(variant.suits) ? inTurn[nth] : foundationOf(suit),
  );
  return Object.fromEntries(tops.map((top, nth) => [homes[nth], cardsOf(upTo(top))]));
}

/** @param {Position} position @param {number} rest how many cards lie nowhere but in the stock */
function miscounted({ variant, piles }, rest) {
  if (rest < 0) {
    return ngettext(
      "This is %(count)s card more than the game has. Check how many are face down.",
      "These are %(count)s cards more than the game has. Check how many are face down.",
      -rest,
    );
  }
  const { length } = piles.stock;
  if (length % rowOf(variant)) {
    return ngettext(
      "That leaves %(count)s card for the stock, which is dealt in rows of %(row)s. Check the face-down cards and the foundations.",
      "That leaves %(count)s cards for the stock, which is dealt in rows of %(row)s. Check the face-down cards and the foundations.",
      length,
      { row: rowOf(variant) },
    );
  }
  return ngettext(
    "That leaves %(count)s card for the stock, which is too many. Check the face-down cards and the foundations.",
    "That leaves %(count)s cards for the stock, which is too many. Check the face-down cards and the foundations.",
    length,
  );
}
