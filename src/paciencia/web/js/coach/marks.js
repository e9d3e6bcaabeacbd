/**
 * Pointing at a move on the table.
 *
 * @import { MessageOptions } from "../table/messages.js"
 * @import { Table } from "../main.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Drawing } from "../view/drawing.js"
 * @import { Place } from "../view/layout.js"
 */
import { landingOf } from "../input/move-input.js";
import { routeText } from "./advice.js";

/**
 * Show a message, and mark its move for as long as it stays.
 * @param {Table} table
 * @param {Move} move
 * @param {string} text
 * @param {MessageOptions} options
 * @returns {Place} the cards to move
 */
export function pointOut({ session, drawing, messages, input }, move, text, options) {
  const onClear = () => {
    options.onClear?.();
    input.hinted = null;
    for (const mark of /** @type {const} */ (["hint-from", "hint-to", "mistake"])) {
      drawing.mark(mark, []);
    }
  };
  messages.show(text, { tone: "hint", spoken: routeText(move), ...options, onClear });
  input.hinted = move;
  return markMove(drawing, session.position, move);
}

/**
 * @param {Drawing} drawing
 * @param {Position} position
 * @param {Move} move a recommended one
 * @returns {Place} the cards to move
 */
export function markMove(drawing, position, move) {
  const [from, ...to] = placesOf(position, move);
  drawing.mark("hint-from", [from]);
  drawing.mark("hint-to", to);
  return from;
}

/**
 * Cross out a move. A pile that the better move uses too is left to that move's marks.
 * @param {Drawing} drawing
 * @param {Position} position
 * @param {Move} move
 * @param {Move} [better]
 */
export function markMistake(drawing, position, move, better) {
  const taken = better ? placesOf(position, better) : [];
  const places = placesOf(position, move);
  const own = places.filter(({ pile }) => !taken.some((place) => place.pile === pile));
  drawing.mark("mistake", own.length ? own : places.slice(0, 1));
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Place[]} the cards that it moves and then, unless it is a deal, where they land
 */
function placesOf(position, move) {
  if (move === "deal") return [{ pile: "stock", count: position.piles.stock.length }];
  return [{ pile: move.from, count: move.count }, landingOf(position, move)];
}
