/**
 * Positions and moves as kernels have them. See `solver/job.py` and `solver/codes.py`.
 *
 * @import { Card } from "../rules/cards.js"
 * @import { Move, Position } from "../rules/position.js"
 */
import { SUITS } from "../rules/cards.js";
import { cardsIn } from "../rules/position.js";

export const EXHAUSTED = 2;
const DOWN = 64;
const HOME = 14;
const DEAL = 0xff;

/** @param {Card} card */
const face = ({ rank, suit }) => 16 * SUITS.indexOf(suit) + rank;

/** @param {Position} position */
export function encode(position) {
  const { columns, faceDown } = position;
  const piles = columns.map((cards, column) =>
    cards.map((card, height) => face(card) + (height < faceDown[column] ? DOWN : 0)),
  );
  return [cardsIn(position, "stock").map(face), ...piles].flatMap((faces) => [...faces, 0]);
}

/** @param {number} code @returns {Move} */
export function decodeMove(code) {
  if (code === DEAL) return "deal";
  const to = (code >> 4) & 15;
  return { from: code & 15, to: to === HOME ? "f" : to, count: code >> 8 };
}
