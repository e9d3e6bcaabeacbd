/**
 * The cards of a board that its player has yet to see, and the ways that they may lie.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 */
import { faceOf, RANK_LETTERS, readFace } from "../rules/cards.js";
import { makePosition, unknownCards } from "../rules/position.js";
import { shuffled } from "../rules/shuffle.js";
import { unnamedCards } from "../rules/unknown.js";

/** Up to this many arrangements are all tried. Of more, a sample is. */
const FEW = 120;
const SAMPLE = 50;

/** Every card of a game, copies included. @param {Variant} variant */
export const packOf = ({ suits }) =>
  [...suits].flatMap((suit) => [...RANK_LETTERS].map((letter) => letter + suit));

/** The cards that are nowhere named, which the unknown ones must be.
 * @param {Position} position */
export const unnamedFaces = (position) => unnamedCards(position).map(faceOf);

/** @param {Position} position @param {Map<number, string>} faces by the id of their card */
export function withFaces({ variant, piles, faceDown }, faces) {
  const renamed = Object.entries(piles).map(([pile, cards]) => [
    pile,
    cards.map((card) => ({ ...card, ...readFace(faces.get(card.id) ?? faceOf(card)) })),
  ]);
  return variant.rules.settle(makePosition(variant, Object.fromEntries(renamed), faceDown));
}

/** @param {Position} position @param {string[]} faces for its unknown cards, in turn */
export function filled(position, faces = unnamedFaces(position)) {
  return withFaces(position, new Map(unknownCards(position).map(({ id }, at) => [id, faces[at]])));
}

/** When all the unknown cards have one face, none needs to be seen.
 * @param {Position} position */
export const withDeduced = (position) =>
  new Set(unnamedFaces(position)).size === 1 ? filled(position) : position;

/**
 * Boards with every card known that this one may be: all of them if they are few, and otherwise a
 * sample, which is the same every time.
 * @param {Position} position
 * @returns {{boards: Position[], isComplete: boolean}}
 */
export function arrangementsOf(position) {
  const faces = unnamedFaces(position);
  /** @type {string[][]} */
  const all = [];
  for (const order of distinctOrders(faces)) if (all.push(order) > FEW) break;
  const isComplete = all.length <= FEW;
  const orders = isComplete
    ? all
    : Array.from({ length: SAMPLE }, (_, seed) => shuffled(faces, BigInt(seed + 1), false));
  return { boards: orders.map((order) => filled(position, order)), isComplete };
}

/** @param {string[]} faces @returns {Generator<string[]>} */
function* distinctOrders(faces) {
  if (!faces.length) yield [];
  for (const first of new Set(faces)) {
    const others = faces.toSpliced(faces.indexOf(first), 1);
    for (const rest of distinctOrders(others)) yield [first, ...rest];
  }
}
