/** The twin of `family.py`. Its imports are those of a file in `js/families/trial/`. */
import { isFoundation } from "../../rules/piles.js";
import { makePosition, shift, withPiles } from "../../rules/position.js";

const DRAWN = 3;

export default {
  layOut(variant, shuffled) {
    const piles = { stock: shuffled.slice(28).reverse() };
    for (let column = 0; column < 7; column += 1) {
      piles[column] = shuffled.slice(4 * column, 4 * column + 4);
    }
    return makePosition(variant, piles, Array(7).fill(1));
  },

  runLength: ({ piles }, column) => Math.min(1, piles[column].length),
  refuseGroup: () => "Cards move singly.",
  refuseDeal: ({ piles }) => (piles.stock.length || piles.waste.length ? null : "Nothing is left."),

  stages(position, move) {
    if (move !== "deal") return [shift(position, move)];
    const { stock, waste } = position.piles;
    if (!stock.length) return [withPiles(position, { stock: [...waste].reverse(), waste: [] })];
    const drawn = stock.slice(-DRAWN).reverse();
    return [withPiles(position, { stock: stock.slice(0, -DRAWN), waste: [...waste, ...drawn] })];
  },

  tally: ([points = 0], _before, { from, to }) => [
    Math.max(0, points + 10 * (to === "f") - 15 * isFoundation(from)),
  ],
  score: (_position, _moveCount, [points = 0]) => points,
};
