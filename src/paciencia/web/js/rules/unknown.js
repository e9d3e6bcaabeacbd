/**
 * Positions in which some cards are not known, as `rules/unknown.py` has them.
 *
 * @import { Card, Face } from "./cards.js"
 * @import { Position } from "./position.js"
 */
import { faceOf, RANK_LETTERS, readFace, SUITS, UNKNOWN } from "./cards.js";
import { faceDownIn, makePosition } from "./position.js";

/**
 * With the face-down cards unknown, and the stock too unless the player has been through it.
 * @param {Position} position
 * @param {boolean} stockSeen
 */
export function asSeen(position, stockSeen) {
  const piles = position.variant.piles.map(({ id }) => {
    const hidden = id === "stock" && stockSeen ? 0 : faceDownIn(position, id);
    /** @type {(card: Card, height: number) => Card} */
    const seen = (card, height) => (height < hidden ? { ...card, ...readFace(UNKNOWN) } : card);
    return [id, position.piles[id].map(seen)];
  });
  return makePosition(position.variant, Object.fromEntries(piles), position.faceDown);
}

/**
 * Those that the unknown cards may be, by rank and then by suit.
 * @param {Position} position
 * @returns {Face[]}
 */
export function unnamedCards({ variant, piles }) {
  const suits = [...variant.suits].sort((a, b) => SUITS.indexOf(a) - SUITS.indexOf(b));
  const faces = [...RANK_LETTERS].flatMap((rank) => suits.map((suit) => rank + suit));
  for (const card of Object.values(piles).flat()) {
    const at = faces.indexOf(faceOf(card));
    if (at >= 0) faces.splice(at, 1);
  }
  return faces.map(readFace);
}
