/**
 * Positions and moves as kernels have them. See `solver/encoding.py`.
 *
 * @import { Card } from "../rules/cards.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 */
import { SUITS } from "../rules/cards.js";
import { cardsIn } from "../rules/position.js";

export const EXHAUSTED = 2;
const DOWN = 64;
const HOME = 14;
const DEAL = 0xff;

/** @param {Card} card */
const face = ({ rank, suit }) => 16 * SUITS.indexOf(suit) + rank;

/** The columns, and then the other piles that cards leave. @param {Variant} variant */
function numberedPiles({ columns, piles }) {
  const others = piles.filter(({ kind, isSource }) => isSource && kind !== "column");
  return [...Array(columns).keys(), ...others.map(({ id }) => id)];
}

/** @param {Position} position */
export function encode(position) {
  return ["stock", ...numberedPiles(position.variant)].flatMap((pile) => {
    const down = typeof pile === "number" ? position.faceDown[pile] : 0;
    const faces = cardsIn(position, pile).map(face);
    return [...faces.map((it, height) => (height < down ? it + DOWN : it)), 0];
  });
}

/** @param {Variant} variant @param {number[]} line @returns {Move[]} */
export function decode(variant, line) {
  const piles = numberedPiles(variant);
  return line.map((code) => {
    if (code === DEAL) return "deal";
    const to = (code >> 4) & 15;
    return { from: piles[code & 15], to: to === HOME ? "f" : piles[to], count: (code >> 8) + 1 };
  });
}
