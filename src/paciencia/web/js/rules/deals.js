/**
 * Deal numbers, as `paciencia.deals` has them, so that dealing needs no server.
 *
 * @import { Variant } from "./variant.js"
 */
import { RANK_LETTERS, readFace, SUITS } from "./cards.js";
import { writeBoard } from "./notation.js";
import { shuffled } from "./shuffle.js";

const LAST_DEAL = 10n ** 20n - 1n;

/**
 * @param {Variant} variant
 * @param {bigint} number
 * @returns {string} the board that the number stands for, as text
 */
export function dealBoard(variant, number) {
  const [ranks, isClassic] = [[...RANK_LETTERS], number < variant.classicDeals];
  const faces =
    isClassic && variant.suits.length === SUITS.length
      ? ranks.flatMap((rank) => [...SUITS].map((suit) => rank + suit))
      : [...variant.suits].flatMap((suit) => ranks.map((rank) => rank + suit));
  const pack = faces.map((face, id) => ({ id, ...readFace(face) }));
  return writeBoard(variant.rules.layOut(variant, shuffled(pack, number, isClassic)));
}

export function randomDealNumber() {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return 1n + (((high << 64n) | low) % LAST_DEAL);
}
