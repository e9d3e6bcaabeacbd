/**
 * Deal numbers, as `paciencia.deals` has them, so that dealing needs no server.
 *
 * @import { Variant } from "./position.js"
 */
import { shuffled } from "./shuffle.js";

const LAST_DEAL = 10n ** 20n - 1n;
const CLASSIC_DEALS = 32000n;
const RANKS = [..."A23456789TJQK"];

/** @type {Record<string, (faces: string[]) => string[][]>} */
const LAYOUTS = {
  dozen: (faces) =>
    RANKS.map((_, column) => {
      const cards = faces.filter((_, index) => index % RANKS.length === column);
      return [":", ...cards.sort((a, b) => Number(b[0] === "K") - Number(a[0] === "K"))];
    }),
  spider: (faces) => {
    const row = [...Array(10).keys()];
    const columns = row.map(() => [":"]);
    for (const column of [...row, ...row, ...row, ...row, 0, 3, 6, 9]) {
      columns[column].push(`<${faces.pop()}>`);
    }
    for (const column of columns) column.push(`${faces.pop()}`);
    return [["Stock:", ...faces.reverse()], ...columns];
  },
};

/**
 * @param {Variant} variant
 * @param {bigint} number
 * @returns {string} the board that the number stands for, as text
 */
export function dealBoard({ family, suits }, number) {
  const isClassic = number < CLASSIC_DEALS;
  const pack =
    isClassic && suits.length === 4
      ? RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit))
      : [...suits].flatMap((suit) => RANKS.map((rank) => rank + suit));
  const lines = LAYOUTS[family](shuffled(pack, number, isClassic));
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

export function randomDealNumber() {
  const [high, low] = crypto.getRandomValues(new BigUint64Array(2));
  return 1n + (((high << 64n) | low) % LAST_DEAL);
}
