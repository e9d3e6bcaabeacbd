/**
 * How the table speaks of cards, piles, moves and time.
 *
 * @import { Step } from "./game/game.js"
 * @import { Change, Session } from "./game/session.js"
 * @import { Card, Move, Pile, Position } from "./rules/position.js"
 */
import { cardAt, nameOf, SUIT_NAMES } from "./rules/position.js";
import { IMPORTED } from "./sync/copies.js";

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  /** @param {number} count */
  const two = (count) => String(count % 60).padStart(2, "0");
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}`;
}

/**
 * @param {Card} card
 * @param {number} column
 * @param {number} above how many cards lie on it
 */
export function cardLabel(card, column, above) {
  const depth = above ? `under ${counted(above, "card")}` : "top card";
  return `${nameOf(card)}, column ${column + 1}, ${depth}`;
}

/**
 * @param {Position} position
 * @param {Pile} pile
 */
export function pileLabel({ columns, faceDown, foundations, stock }, pile) {
  if (pile === "stock") return `Stock, ${counted(stock.length / columns.length, "deal")} left`;
  if (pile === "f") {
    const tops = foundations.flatMap((cards) => cards.slice(-1)).map(nameOf);
    return `Foundations, ${tops.join(", ") || "empty"}`;
  }
  const size = columns[pile].length ? counted(columns[pile].length, "card") : "empty";
  return `Column ${pile + 1}, ${size}${faceDown[pile] ? `, ${faceDown[pile]} face down` : ""}`;
}

/**
 * A pile's label, and then each face-up card of a column from the top.
 * @param {Position} position
 * @param {Pile} pile
 */
export function readPile(position, pile) {
  const cards =
    typeof pile === "number" ? position.columns[pile].slice(position.faceDown[pile]) : [];
  const list = cards.length ? ` From the top: ${cards.map(nameOf).reverse().join(", ")}.` : "";
  return `${pileLabel(position, pile)}.${list}`;
}

/**
 * @param {Position} position
 * @param {number} column
 * @param {number} count
 */
export function runName(position, column, count) {
  const name = nameOf(cardAt(position, column, count));
  return count > 1 ? `${name} and ${counted(count - 1, "more card")}` : name;
}

/**
 * A move that was made, with all that came of it.
 * @param {Step} step
 */
function stepText({ before, move, stages }) {
  const [landed, after] = [stages[0], stages[stages.length - 1]];
  const sentences = [];
  if (move === "deal") {
    sentences.push(`Dealt ${before.stock.slice(0, before.columns.length).map(nameOf).join(", ")}.`);
  } else {
    const to = move.to === "f" ? "its foundation" : `column ${move.to + 1}`;
    sentences.push(`${runName(before, move.from, move.count)} to ${to}.`);
  }
  for (const [ace] of after.foundations.slice(landed.foundations.length)) {
    sentences.push(`Completed a suit of ${SUIT_NAMES[ace.suit]}.`);
  }
  after.columns.forEach((cards, column) => {
    if (after.faceDown[column] < before.faceDown[column]) {
      sentences.push(`Turned up the ${nameOf(cardAt(after, column))} in column ${column + 1}.`);
    } else if (!cards.length && before.columns[column].length) {
      sentences.push(`Column ${column + 1} is empty.`);
    }
  });
  return sentences.join(" ");
}

/** @param {{deal: string}} game */
export const dealName = ({ deal }) => (deal === IMPORTED ? "Your own board" : `Deal ${deal}`);

/**
 * @param {Change} change
 * @param {Session} session as it is afterwards
 */
export function changeText(change, { saved, game, paused }) {
  const name = dealName(saved);
  switch (change.kind) {
    case "deal":
      return `${name}${saved.proved ? ", which can be won" : ""}.`;
    case "resume":
      return `${name}, after ${counted(game.moveCount, "move")}.`;
    case "restart":
      return "Back at the start of the deal.";
    case "rewind":
      return "Taken back.";
    case "pause":
      return paused ? "Paused." : "Resumed.";
    case "undo": {
      const { before, move } = change.step;
      if (move === "deal") return "Undone: the row is back in the stock.";
      return `Undone: ${runName(before, move.from, move.count)} back to column ${move.from + 1}.`;
    }
    default: {
      const { length } = change.unasked;
      return stepText(change.step) + (length ? ` ${counted(length, "more card")} went home.` : "");
    }
  }
}
