/**
 * Positions and moves as kernels have them. See `solver/encoding.py`.
 *
 * @import { Face } from "../rules/cards.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 */
import { SUITS } from "../rules/cards.js";
import { cardsIn, unknownCards } from "../rules/position.js";
import { unnamedCards } from "../rules/unknown.js";

export const EXHAUSTED = 2;
const DOWN = 64;
const HOME = 14;
const DEAL = 0xff;

/** @param {Face} card */
const face = ({ rank, suit }) => 16 * SUITS.indexOf(suit) + rank;

/** The columns, and then the other piles that cards leave. @param {Variant} variant */
function numberedPiles({ columns, piles }) {
  const others = piles.filter(({ kind, isSource }) => isSource && kind !== "column");
  return [...Array(columns).keys(), ...others.map(({ id }) => id)];
}

/** An unknown card becomes one of those that it may be, marked as hidden.
 * @param {Position} position */
export function encode(position) {
  const unnamed = unknownCards(position).length ? unnamedCards(position).map(face) : [];
  return ["stock", ...numberedPiles(position.variant)].flatMap((pile) => {
    const down = typeof pile === "number" ? position.faceDown[pile] : 0;
    const faces = cardsIn(position, pile).map((card) =>
      card.rank ? face(card) : DOWN | (unnamed.shift() ?? 0),
    );
    return [...faces.map((it, height) => (height < down ? it | DOWN : it)), 0];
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
