/**
 * Spider: eight suits in ten columns and a stock, collected from King to Ace.
 *
 * @import { Family } from "../../rules/family.js"
 * @import { Piles, Position } from "../../rules/position.js"
 */
import { gettext } from "../../i18n.js";
import { KING } from "../../rules/cards.js";
import { offer } from "../../rules/offered.js";
import { pilesOf } from "../../rules/piles.js";
import { cardsHome, countRun, makePosition, shift, withPiles } from "../../rules/position.js";
import { nextJoin } from "./joins.js";

const STARTING_SCORE = 500;
const SUIT_BONUS = 100;

/** @type {Family} */
const spider = {
  dims: true,

  layOut(variant, shuffled) {
    const row = pilesOf(variant, "column");
    /** @type {Piles} */
    const piles = { stock: [...shuffled] };
    for (const column of [...row, ...row, ...row, ...row, 0, 3, 6, 9, ...row]) {
      piles[column] = [...(piles[column] ?? []), ...piles.stock.splice(-1)];
    }
    const faceDown = row.map((column) => piles[column].length - 1);
    return makePosition(variant, piles, faceDown);
  },

  runLength: (position, column) =>
    countRun(
      position,
      column,
      (under, over) => under.rank === over.rank + 1 && under.suit === over.suit,
    ),

  refuseGroup(position, column, count) {
    const isRun = count <= spider.runLength(position, column);
    return isRun ? null : gettext("Only cards that descend in one suit move together.");
  },

  refuseFoundation: () => gettext("A suit leaves by itself once it runs from King to Ace."),

  refuseDeal(position) {
    if (!position.piles.stock.length) return gettext("The stock is used up.");
    if (!emptyColumns(position).length) return null;
    return gettext("Every column needs a card before you can deal.");
  },

  blockingDeal: (position) => (position.piles.stock.length ? emptyColumns(position) : []),

  stages(position, move) {
    const landed = move === "deal" ? dealRow(position) : shift(position, move);
    const collected = collect(landed);
    return collected ? [landed, collected] : [landed];
  },

  settle: (position) => collect(position) ?? position,

  score: (position, moveCount) =>
    STARTING_SCORE - moveCount + (SUIT_BONUS * cardsHome(position)) / KING,

  prefers: (card, onto) => card.suit === onto.suit,

  finishingMove: nextJoin,

  deadEnd({ piles, columns }) {
    if (!piles.stock.length || columns.flat().length >= columns.length) return null;
    return {
      title: gettext("Too few cards to deal"),
      text: gettext(
        "The stock needs a card in all ten columns, and fewer than ten are left, so this game cannot be finished.",
      ),
    };
  },
};

export default offer("spider", spider);

/** @param {Position} position */
const emptyColumns = ({ columns }) => [...columns.keys()].filter((at) => !columns[at].length);

/** @param {Position} position */
function dealRow(position) {
  const stock = [...position.piles.stock];
  const columns = position.columns.map((cards) => [...cards, ...stock.splice(-1)]);
  return withPiles(position, { ...Object.fromEntries(columns.entries()), stock });
}

/**
 * @param {Position} position
 * @returns {Position | null} with its finished suits taken home, or null if it has none
 */
function collect(position) {
  const free = pilesOf(position.variant, "foundation").filter((it) => !position.piles[it].length);
  const finished = [...position.columns.keys()].filter(
    (column) => spider.runLength(position, column) === KING,
  );
  const changes = finished.flatMap((column, nth) => [
    [column, position.columns[column].slice(0, -KING)],
    [free[nth], position.columns[column].slice(-KING).reverse()],
  ]);
  return finished.length ? withPiles(position, Object.fromEntries(changes)) : null;
}
