/**
 * Cards, positions and moves. None is ever changed: playing a move gives a new position.
 *
 * @typedef {object} Variant the server's declaration of a game
 * @property {string} id
 * @property {string} name
 * @property {"dozen" | "spider"} family
 * @property {number} columns
 * @property {string} suits
 * @property {boolean} [refillColumns]
 *
 * @typedef {object} Card
 * @property {number} id from its place in the deal, since Spider has up to eight of each face
 * @property {number} rank
 * @property {string} suit
 *
 * @typedef {object} Position
 * @property {Variant} variant
 * @property {Card[][]} columns each from its most buried card to its top card
 * @property {number[]} faceDown how many cards of each column are face down
 * @property {Card[][]} foundations each from its Ace up: one a suit, or Spider's as collected
 * @property {Card[]} stock in dealing order
 *
 * @typedef {number | "f" | "stock"} Pile a column counted from 0, the foundations or the stock
 * @typedef {{from: number, to: number | "f", count: number}} Shift
 * @typedef {Shift | "deal"} Move
 */

export const KING = 13;
export const RANK_LETTERS = "A23456789TJQK";
export const SUITS = "CDHS";

/** @type {Record<number, string>} */
const RANK_NAMES = { 1: "Ace", 11: "Jack", 12: "Queen", 13: "King" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {Card} card */
export const faceOf = ({ rank, suit }) => RANK_LETTERS[rank - 1] + suit;

/** @param {{rank: number, suit: string}} card */
export const nameOf = ({ rank, suit }) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

/** @param {Position} position */
export const isWon = ({ stock, columns }) =>
  !stock.length && columns.every((cards) => !cards.length);

/**
 * The lowest of the top `count` cards of a column.
 * @param {Position} position
 * @param {number} column
 * @param {number} [count]
 */
export function cardAt({ columns }, column, count = 1) {
  return columns[column][columns[column].length - count];
}

/**
 * How many face-up cards at the top of a column each follow the one beneath.
 * @param {Position} position
 * @param {number} column
 * @param {(under: Card, over: Card) => boolean} follows
 */
export function countRun({ columns, faceDown }, column, follows) {
  const cards = columns[column];
  let start = Math.max(0, cards.length - 1);
  while (start > faceDown[column] && follows(cards[start - 1], cards[start])) start -= 1;
  return cards.length - start;
}

/**
 * The columns with the cards lifted, and put down again unless they go home.
 * @param {Position} position
 * @param {Shift} move
 */
export function shift({ columns }, { from, to, count }) {
  return columns.map((cards, column) => {
    if (column === from) return cards.slice(0, -count);
    return column === to ? [...cards, ...columns[from].slice(-count)] : cards;
  });
}

/** @param {Position} position */
export function hasHiddenCards({ stock, faceDown }) {
  return stock.length > 0 || faceDown.some(Boolean);
}
