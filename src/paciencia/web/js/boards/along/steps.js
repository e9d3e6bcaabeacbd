/**
 * A line as the player makes it: a step is one move, or all the draws that bring up a card.
 *
 * @import { Card } from "../../rules/cards.js"
 * @import { Move, Position } from "../../rules/position.js"
 * @import { Pile } from "../../rules/variant.js"
 * @typedef {object} Step
 * @property {Move[]} moves
 * @property {string} sentence
 * @property {string} short for a glance, beside its card
 * @property {Card} [card]
 * @property {number} [more] cards that lie on it
 */
import { lineText } from "../../coach/advice.js";
import { drawsAhead } from "../../coach/lines.js";
import { gettext, pgettext } from "../../i18n.js";
import { isFoundation } from "../../rules/piles.js";
import { cardAt } from "../../rules/position.js";
import { after } from "../../rules/rules.js";
import { pileTitle } from "../../words.js";

/** @param {Position} start @param {Move[]} line @returns {Step[]} */
export function stepsOf(start, line) {
  const steps = [];
  for (let [position, rest] = [start, line]; rest.length; ) {
    const [before, [move], draws] = [position, rest, drawsAhead(rest)];
    const [moves, sentence] = [rest.slice(0, draws || 1), lineText(before, rest)];
    position = moves.reduce((reached, each) => after(reached, each), before);
    rest = rest.slice(moves.length);
    if (draws) {
      const card = cardAt(position, "waste");
      steps.push({ moves, sentence, card, short: gettext("Draw until it shows") });
    } else if (move === "deal") {
      steps.push({ moves, sentence, short: sentence });
    } else {
      const short = gettext("%(from)s → %(to)s", { from: label(move.from), to: label(move.to) });
      const card = cardAt(before, move.from, move.count);
      steps.push({ moves, sentence, short, card, more: move.count - 1 });
    }
  }
  return steps;
}

/** @param {Pile} pile */
function label(pile) {
  if (typeof pile === "number") return pile + 1;
  if (isFoundation(pile)) return pgettext("the foundations, in a move", "Home");
  // A cell's number alone on a line would look like a column's.
  return pileTitle(pile).replaceAll(" ", "\xa0");
}
