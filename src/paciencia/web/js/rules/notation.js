/**
 * Boards and moves as text, in the exact form that the server writes. Forgiving what people type
 * is the server's job.
 *
 * @import { Card, Move, Position, Variant } from "./position.js"
 */
import { faceOf, KING, RANK_LETTERS, SUITS } from "./position.js";

/** @param {Variant} variant */
const oneOfEach = ({ suits }) => new Set(suits).size === suits.length;

/**
 * @param {Variant} variant
 * @param {string} text
 * @returns {Position}
 */
export function readBoard(variant, text) {
  let dealt = 0;
  /** @type {(rank: number, suit: string) => Card} */
  const make = (rank, suit) => ({ id: dealt++, rank, suit });
  /** @param {string} line */
  const cardsIn = (line) =>
    [...line.matchAll(/\b([A2-9TJQK])([CDHS])\b/g)].map(([, letter, suit]) =>
      make(RANK_LETTERS.indexOf(letter) + 1, suit),
    );
  const lines = text.split("\n");
  const columnLines = lines.filter((line) => line.startsWith(":"));
  const columns = columnLines.map(cardsIn);
  const faceDown = columnLines.map((line) => line.split("<").length - 1);
  const stock = cardsIn(lines.find((line) => line.startsWith("Stock:")) ?? "");

  // Whatever is not on the table has gone home, lowest cards first.
  const present = [...columns.flat(), ...stock];
  const foundations = [...SUITS].flatMap((suit) => {
    const inPack = KING * (variant.suits.split(suit).length - 1);
    const home = inPack - present.filter((card) => card.suit === suit).length;
    const heights = oneOfEach(variant) ? [home] : Array(home / KING).fill(KING);
    return heights.map((length) => Array.from({ length }, (_, index) => make(index + 1, suit)));
  });
  return { variant, columns, faceDown, foundations, stock };
}

/** @param {Position} position */
export function writeBoard({ variant, columns, faceDown, foundations, stock }) {
  const lines = columns.map((cards, column) => [
    ":",
    ...cards.map((card, depth) => (depth < faceDown[column] ? `<${faceOf(card)}>` : faceOf(card))),
  ]);
  if (stock.length) lines.unshift(["Stock:", ...stock.map(faceOf)]);
  if (oneOfEach(variant) && foundations.some((cards) => cards.length)) {
    const tops = foundations.map(
      (cards, slot) => `${SUITS[slot]}-${`0${RANK_LETTERS}`[cards.length]}`,
    );
    lines.unshift(["Foundations:", ...tops]);
  }
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

/**
 * @param {string} text
 * @returns {Move}
 */
export function readMove(text) {
  if (text === "deal") return text;
  const match = /^([1-9]\d?)-(?:f|([1-9]\d?)(?:x([1-9]\d?))?)$/.exec(text);
  if (!match) throw new SyntaxError(`"${text}" is not a move.`);
  const [, from, to, count = 1] = match;
  return { from: Number(from) - 1, to: to ? Number(to) - 1 : "f", count: Number(count) };
}

/** @param {Move} move */
export function writeMove(move) {
  if (move === "deal") return move;
  const { from, to, count } = move;
  return `${from + 1}-${to === "f" ? to : to + 1}${count > 1 ? `x${count}` : ""}`;
}
