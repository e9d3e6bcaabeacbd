/**
 * Boards and moves as text, in the exact form that the server writes. Forgiving what people type
 * is the server's job.
 *
 * @import { Card } from "./cards.js"
 * @import { Move, Piles, Position } from "./position.js"
 * @import { Pile, Variant } from "./variant.js"
 */
import { faceOf, hasCopies, KING, RANK_LETTERS, readFace, SUITS, UNKNOWN } from "./cards.js";
import { pilesOf } from "./piles.js";
import { cardsIn, makePosition, unknownCards } from "./position.js";

const MOVE = /^([1-9]\d?|w|c[1-4]|f[cdhs])-(?:(f|c[1-4])|([1-9]\d?)(?:x([1-9]\d?))?)$/;

/**
 * @param {Variant} variant
 * @param {string} text
 * @returns {Position}
 */
export function readBoard(variant, text) {
  /** @type {Card[]} */
  const made = [];
  /** @param {string} face */
  const make = (face) => {
    made.push({ id: made.length, ...readFace(face) });
    return made[made.length - 1];
  };
  /** @param {string} words */
  const cardsOf = (words) => (words.match(/\b[A2-9TJQK][CDHS]\b|\?\?/g) ?? []).map(make);
  const lines = text.split("\n");
  /** @param {string} label */
  const after = (label) => lines.find((line) => line.startsWith(label))?.slice(label.length) ?? "";
  const columnLines = lines.filter((line) => line.startsWith(":"));
  const cells = after("Freecells: ").split(" ");

  /** @type {Piles} */
  const piles = Object.fromEntries(columnLines.map(cardsOf).entries());
  piles.stock = cardsOf(after("Stock:")).reverse();
  piles.waste = cardsOf(after("Waste:"));
  pilesOf(variant, "cell").forEach((cell, nth) => {
    piles[cell] = cardsOf(cells[nth] ?? "");
  });

  // Whatever is not on the table has gone home, lowest cards first, unless it may be unknown.
  const declared = after("Foundations:").split(" ");
  const foundations = pilesOf(variant, "foundation");
  for (const suit of SUITS) {
    const inPack = KING * (variant.suits.split(suit).length - 1);
    const tops = declared.filter((word) => word[0] === suit).map(([, , rank]) => rank);
    const home = text.includes(UNKNOWN)
      ? tops.reduce((sum, rank) => sum + RANK_LETTERS.indexOf(rank) + 1, 0)
      : inPack - made.filter((card) => card.suit === suit).length;
    for (const height of hasCopies(variant.suits) ? Array(home / KING).fill(KING) : [home]) {
      const cards = [...RANK_LETTERS.slice(0, height)].map((letter) => make(letter + suit));
      piles[foundations.shift() ?? ""] = cards;
    }
  }
  const faceDown = columnLines.map((line) => line.split("<").length - 1);
  return makePosition(variant, piles, faceDown);
}

/** @param {Position} position */
export function writeBoard(position) {
  const { variant, columns, faceDown, foundations } = position;
  const cells = pilesOf(variant, "cell").map((cell) => cardsIn(position, cell));
  const lines = [];
  if (!hasCopies(variant.suits) && foundations.some((cards) => cards.length)) {
    const top = foundations.map((cards) => `0${RANK_LETTERS}`[cards.length]);
    lines.push(["Foundations:", ...top.map((rank, nth) => `${SUITS[nth]}-${rank}`)]);
  }
  if (hasCopies(variant.suits) && unknownCards(position).length) {
    const complete = foundations.flatMap(([ace]) => (ace ? `${ace.suit}-K` : []));
    if (complete.length) lines.push(["Foundations:", ...complete.sort()]);
  }
  if (cells.some((cards) => cards.length)) {
    lines.push(["Freecells:", ...cells.map(([card]) => (card ? faceOf(card) : "-"))]);
  }
  const [stock, waste] = [cardsIn(position, "stock"), cardsIn(position, "waste")];
  if (stock.length) lines.push(["Stock:", ...stock.map(faceOf).reverse()]);
  if (waste.length) lines.push(["Waste:", ...waste.map(faceOf)]);
  for (const [column, cards] of columns.entries()) {
    const faces = cards.map(faceOf);
    lines.push([":", ...faces.map((face, at) => (at < faceDown[column] ? `<${face}>` : face))]);
  }
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

/**
 * @param {string} text
 * @returns {Move}
 */
export function readMove(text) {
  if (text === "deal") return text;
  const match = MOVE.exec(text);
  if (!match) throw new SyntaxError(`"${text}" is not a move.`);
  const [, from, named, column, count = 1] = match;
  return { from: readPile(from), to: readPile(named ?? column), count: Number(count) };
}

/** @param {Move} move */
export function writeMove(move) {
  if (move === "deal") return move;
  const { from, to, count } = move;
  return `${writePile(from)}-${writePile(to)}${count > 1 ? `x${count}` : ""}`;
}

/** @param {string} name @returns {Pile} */
function readPile(name) {
  if (name === "w") return "waste";
  return Number(name) ? Number(name) - 1 : name;
}

/** @param {Pile} pile */
export function writePile(pile) {
  if (pile === "waste") return "w";
  return typeof pile === "number" ? String(pile + 1) : pile;
}
