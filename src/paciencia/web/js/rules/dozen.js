/**
 * Spanish Patience and Baker's Dozen: one open pack, built down in any suit.
 *
 * @import { Family } from "./rules.js"
 */
import { cardAt, countRun, nameOf, SUITS, shift } from "./position.js";

/** @type {Family} */
export const dozen = {
  foundations: 4,
  hasStock: false,
  runsInSuit: false,

  runLength: (position, column) =>
    countRun(position, column, (under, over) => under.rank === over.rank + 1),

  stages(position, move) {
    if (move === "deal") throw new RangeError("This family has no stock.");
    const moved = { ...position, columns: shift(position, move) };
    if (move.to !== "f") return [moved];
    const card = cardAt(position, move.from);
    const foundations = position.foundations.map((cards, slot) =>
      SUITS[slot] === card.suit ? [...cards, card] : cards,
    );
    return [{ ...moved, foundations }];
  },

  score: () => null,

  refuseDeal: () => "This game has no stock to deal from.",

  refuseFoundation(position, { from, count }) {
    if (count > 1) return "Cards go to a foundation one at a time.";
    const card = cardAt(position, from);
    const rank = position.foundations[SUITS.indexOf(card.suit)].length + 1;
    if (card.rank === rank) return null;
    return `The ${nameOf(card)} cannot go home before the ${nameOf({ ...card, rank })}.`;
  },

  refuseGroup(position, from, count) {
    if (count === 1) return null;
    if (!position.variant.refillColumns) return "Cards move one at a time in this game.";
    const isRun = count <= dozen.runLength(position, from);
    return isRun ? null : "Only cards that descend in rank move together.";
  },

  refuseRun(position, from, to, count) {
    const { columns, variant } = position;
    if (!columns[to].length && !variant.refillColumns) {
      return "An emptied column stays empty in this game.";
    }
    const reason = dozen.refuseGroup(position, from, count);
    if (reason) return reason;
    const limit = 2 ** columns.filter((cards, column) => !cards.length && column !== to).length;
    if (count <= limit) return null;
    return `That run has ${count} cards, and only ${limit} can move there now. Each spare empty column doubles that.`;
  },
};
