/**
 * Spider: eight suits in ten columns and a stock, collected from King to Ace.
 *
 * @import { Card, Position } from "./position.js"
 * @import { Family } from "./rules.js"
 */
import { countRun, KING, shift } from "./position.js";

const STARTING_SCORE = 500;
const SUIT_BONUS = 100;

/** @type {Family} */
export const spider = {
  foundations: 8,
  hasStock: true,
  runsInSuit: true,

  runLength: (position, column) =>
    countRun(
      position,
      column,
      (under, over) => under.rank === over.rank + 1 && under.suit === over.suit,
    ),

  stages(position, move) {
    const { columns, stock } = position;
    const landed =
      move === "deal"
        ? withColumns(
            { ...position, stock: stock.slice(columns.length) },
            columns.map((cards, column) => [...cards, stock[column]]),
          )
        : withColumns(position, shift(position, move));
    const collected = collect(landed);
    return collected ? [landed, collected] : [landed];
  },

  score: (position, moveCount) =>
    STARTING_SCORE - moveCount + SUIT_BONUS * position.foundations.length,

  refuseDeal({ stock, columns }) {
    if (!stock.length) return "The stock is used up.";
    return columns.every((cards) => cards.length)
      ? null
      : "Every column needs a card before you can deal.";
  },

  refuseFoundation: () => "A suit leaves by itself once it runs from King to Ace.",

  refuseGroup(position, from, count) {
    const isRun = count <= spider.runLength(position, from);
    return isRun ? null : "Only cards that descend in one suit move together.";
  },

  refuseRun: (position, from, _to, count) => spider.refuseGroup(position, from, count),
};

/**
 * The position with these columns, any uncovered card turned up.
 * @param {Position} position
 * @param {Card[][]} columns
 * @returns {Position}
 */
function withColumns(position, columns) {
  const faceDown = columns.map((cards, column) =>
    Math.min(position.faceDown[column], Math.max(0, cards.length - 1)),
  );
  return { ...position, columns, faceDown };
}

/**
 * @param {Position} position
 * @returns {Position | null} with its finished suits taken home, or null if it has none
 */
function collect(position) {
  const foundations = [...position.foundations];
  const columns = position.columns.map((cards, column) => {
    if (spider.runLength(position, column) < KING) return cards;
    foundations.push(cards.slice(-KING).reverse());
    return cards.slice(0, -KING);
  });
  if (foundations.length === position.foundations.length) return null;
  return withColumns({ ...position, foundations }, columns);
}
