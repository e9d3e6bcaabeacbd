/**
 * How the coach puts things: a move pointed out on the table, and a verdict.
 *
 * @import { Manner } from "../chrome/messages.js"
 * @import { Table } from "../main.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Drawing } from "../view/drawing.js"
 * @import { Place } from "../view/layout.js"
 * @import { Coach } from "./coach.js"
 */
import { landingOf } from "../input/hand.js";
import { hasHiddenCards } from "../rules/position.js";
import { adviceText, routeText } from "../words.js";
import { explain } from "./reasons.js";

export const COULD_NOT_TELL = "The solver could not tell whether this can be won.";

/**
 * @param {Position} position
 * @returns {string} the small print for what the solver says of it
 */
export function peekNote(position) {
  return hasHiddenCards(position) ? "The solver looked at the hidden cards." : "";
}

/**
 * A line's first move, and what it is for.
 * @param {Position} position
 * @param {Move[]} line
 */
export function reasonedText(position, line) {
  const [move] = line;
  const reason = explain(position, line);
  // Going home speaks for itself.
  const isPlain = !reason || (move !== "deal" && move.to === "f");
  return adviceText(position, move) + (isPlain ? "" : ` It ${reason}.`);
}

/**
 * Show a message, and mark its move for as long as it stays.
 * @param {Table} table
 * @param {Move} move
 * @param {string} text
 * @param {Manner} manner
 * @returns {Place} the cards to move
 */
export function pointOut({ session, drawing, messages }, move, text, manner) {
  const { position } = session;
  const onClear = () => {
    drawing.mark("hint-from", []);
    drawing.mark("hint-to", []);
  };
  messages.show(text, { tone: "hint", spoken: routeText(move), onClear, ...manner });
  return markMove(drawing, position, move);
}

/**
 * @param {Drawing} drawing
 * @param {Position} position
 * @param {Move} move
 * @returns {Place} the cards to move
 */
export function markMove(drawing, position, move) {
  /** @type {Place} */
  const from =
    move === "deal"
      ? { pile: "stock", count: position.stock.length }
      : { pile: move.from, count: move.count };
  drawing.mark("hint-from", [from]);
  if (move !== "deal") drawing.mark("hint-to", [landingOf(position, move)]);
  return from;
}

/**
 * Say what is known of the present position, and offer what follows from it.
 * @param {Coach} coach
 */
export function tellVerdict({ table: { session, messages }, knowledge }) {
  const { game, position, keeper } = session;
  const { won, lost } = knowledge.span(game);
  const played = game.done.length;
  const back = played ? { label: "Take me back", command: "take-back" } : undefined;
  /** @type {(text: string, action: Manner["action"]) => void} */
  const say = (text, action) =>
    messages.show(text, { tone: "hint", note: peekNote(position), action });
  if (won === played) {
    say(`This ${played ? "game can still" : "deal can"} be won.`, undefined);
  } else if (lost === 0) {
    const action = keeper.daily ? undefined : { label: "New deal", command: "new-deal" };
    say(played ? "This deal could never be won." : "This deal cannot be won.", action);
  } else if (lost === Infinity) {
    say(COULD_NOT_TELL, back);
  } else {
    say(won < 0 ? "This game cannot be won from here." : "This game can no longer be won.", back);
  }
}
