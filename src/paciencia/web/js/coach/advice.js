/**
 * The coach's sentences about a move.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @typedef {"deal" | "home" | "onto" | "column" | "cell"} Kind of move, by where it goes
 * @typedef {(cards: Record<string, string>) => Record<Kind, string>} Wording a sentence for each
 */
import { gettext, ngettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { cardAt, hasHiddenCards } from "../rules/position.js";
import { pileName } from "../words.js";
import { reasonFor } from "./reasons.js";

/** @type {Wording} */
const ADVICE = (cards) => ({
  deal: gettext("Deal from the stock."),
  home: gettext("Send the %(card)s home.", cards),
  onto: gettext("Move the %(card)s to the %(onto)s.", cards),
  column: gettext("Move the %(card)s to an empty column.", cards),
  cell: gettext("Move the %(card)s to a free cell.", cards),
});

/**
 * @param {Position} position
 * @param {Move} move
 * @param {Wording} [wording] as advice, unless another is given
 */
export function moveText(position, move, wording = ADVICE) {
  if (move === "deal") return wording({}).deal;
  const card = nameAt(position, move.from, move.count);
  if (typeof move.to !== "number") return wording({ card })[move.to === "f" ? "home" : "cell"];
  if (!cardAt(position, move.to)) return wording({ card }).column;
  return wording({ card, onto: nameAt(position, move.to, 1) }).onto;
}

/**
 * A card's name, with its column if another column shows the same card.
 * @param {Position} position
 * @param {Parameters<typeof cardAt>[1]} pile
 * @param {number} depth
 */
function nameAt(position, pile, depth) {
  const card = cardAt(position, pile, depth);
  const showing = position.columns.filter((cards, column) =>
    cards
      .slice(position.faceDown[column])
      .some(({ rank, suit }) => rank === card.rank && suit === card.suit),
  );
  if (typeof pile !== "number" || showing.length < 2) return nameOf(card);
  return gettext("%(card)s in column %(column)s", { card: nameOf(card), column: pile + 1 });
}

/**
 * What a line's first move is for. Empty if the line shows nothing, or the move speaks for itself.
 * @param {Position} position
 * @param {Move[]} line
 */
export function reasonText(position, line) {
  const [move] = line;
  return move !== "deal" && move.to === "f" ? "" : (reasonFor(position, line) ?? "");
}

/**
 * A line's first move, and what it is for.
 * @param {Position} position
 * @param {Move[]} line
 */
export function adviceText(position, line) {
  return paragraph(moveText(position, line[0]), reasonText(position, line));
}

/**
 * What the marks of a move show, for someone who cannot see them.
 * @param {Move} move
 */
export function routeText(move) {
  if (move === "deal") return "";
  return ngettext(
    "%(count)s card from %(from)s to %(to)s.",
    "%(count)s cards from %(from)s to %(to)s.",
    move.count,
    { from: pileName(move.from), to: pileName(move.to) },
  );
}

/**
 * The small print for what the solver says of a position.
 * @param {Position} position
 */
export function hiddenCardsNote(position) {
  return hasHiddenCards(position) ? gettext("The solver looked at the hidden cards.") : "";
}

/** @param {string[]} sentences whole ones, some of which may be empty */
export const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");
