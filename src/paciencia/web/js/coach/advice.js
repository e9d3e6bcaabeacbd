/**
 * The coach's sentences about a move.
 *
 * @import { Values } from "../i18n.js"
 * @import { Move, Position, Shift } from "../rules/position.js"
 * @typedef {"deal" | "draw" | "turnOver" | "home" | "onto" | "column" | "cell"} Kind of move, by
 *   where it goes. A stock that has a waste is drawn from, and not dealt.
 * @typedef {(cards: Values) => Record<Kind, string> & {until?: string}} Wording a
 *   sentence for each, and in advice one for all the draws that bring up a card
 */
import { gettext, named, ngettext } from "../i18n.js";
import { nameOf } from "../rules/cards.js";
import { hasWaste, isFoundation } from "../rules/piles.js";
import { cardAt, hasHiddenCards } from "../rules/position.js";
import { pileName } from "../words.js";
import { drawsAhead, positionsAlong } from "./lines.js";
import { reasonFor } from "./reasons.js";

/** @type {Wording} */
const ADVICE = (cards) => ({
  deal: gettext("Deal from the stock."),
  draw: gettext("Draw from the stock."),
  until: gettext("Draw until the %(card)s shows.", cards),
  turnOver: gettext("Turn the waste over."),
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
  if (move !== "deal") {
    const [kind, cards] = shiftOf(position, move);
    return wording(cards)[kind];
  }
  if (!hasWaste(position.variant)) return wording({}).deal;
  return wording({})[position.piles.stock.length ? "draw" : "turnOver"];
}

/**
 * A line's first move or, if it begins by drawing until a card shows, all of those draws.
 * @param {Position} position
 * @param {Move[]} line
 * @param {Wording} [wording]
 */
export function lineText(position, line, wording = ADVICE) {
  const drawn = drawnCard(position, line);
  return (drawn && wording(drawn[1]).until) ?? moveText(position, line[0], wording);
}

/**
 * @param {Position} position
 * @param {Shift} move
 * @returns {["home" | "onto" | "column" | "cell", Values]} its kind and its cards
 */
function shiftOf(position, { from, to, count }) {
  const card = nameAt(position, from, count);
  if (typeof to !== "number") return [to === "f" ? "home" : "cell", { card }];
  if (!cardAt(position, to)) return ["column", { card }];
  return ["onto", { card, onto: nameAt(position, to, 1) }];
}

/** The same of the move that a line begins by drawing for, if it does.
 * @param {Position} position @param {Move[]} line */
function drawnCard(position, line) {
  const draws = drawsAhead(line);
  if (!draws) return undefined;
  const shown = positionsAlong(position, line.slice(0, draws))[draws];
  return shiftOf(shown, /** @type {Shift} */ (line[draws]));
}

/**
 * A card's name, with where it lies if it is home, or if another column shows the same card.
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
  if (isFoundation(pile)) return named("%(card)s from its foundation", { card: nameOf(card) });
  if (typeof pile !== "number" || showing.length < 2) return nameOf(card);
  return named("%(card)s in column %(column)s", { card: nameOf(card), column: pile + 1 });
}

/**
 * What a line's first move is for. Empty if the line shows nothing, or the move speaks for itself.
 * @param {Position} position
 * @param {Move[]} line
 */
export function reasonText(position, line) {
  const [[move], drawn] = [line, drawnCard(position, line)];
  if (drawn) {
    const [kind, cards] = drawn;
    return {
      home: gettext("That card goes home."),
      onto: gettext("That card goes on the %(onto)s.", cards),
      column: gettext("That card goes to an empty column."),
      cell: gettext("That card goes to a free cell."),
    }[kind];
  }
  return move !== "deal" && move.to === "f" ? "" : (reasonFor(position, line) ?? "");
}

/**
 * A line's first move, and what it is for.
 * @param {Position} position
 * @param {Move[]} line
 */
export function adviceText(position, line) {
  return paragraph(lineText(position, line), reasonText(position, line));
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
