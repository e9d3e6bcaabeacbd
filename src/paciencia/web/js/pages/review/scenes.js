/**
 * A game's log as what the replay shows after each action.
 *
 * @import { Move, Position } from "../../rules/position.js"
 *
 * @typedef {object} Scene the game after an action
 * @property {string} [action]
 * @property {Move} [move] if the action played one
 * @property {Position[]} stages how it came about
 * @property {Position} position
 * @property {number} moveCount the table's counter: undos and redos included, since any restart
 * @property {number} counted against par: the same, but a Daily's count goes on across a restart
 * @property {number} restarts
 * @property {string} caption
 */
import { moveText, paragraph } from "../../coach/advice.js";
import { Game } from "../../game/game.js";
import { gettext } from "../../i18n.js";
import { isWon } from "../../rules/position.js";

/** @type {Record<string, string>} */
const CAPTIONS = {
  undo: gettext("Undo."),
  redo: gettext("Redo."),
  restart: gettext("Restart."),
  hint: gettext("Asked the coach."),
};

/**
 * @param {Position} start
 * @param {string[]} actions
 * @param {boolean} isDaily
 * @returns {Scene[]}
 */
export function scenesOf(start, actions, isDaily) {
  const game = new Game(start);
  const counts = { moveCount: 0, counted: 0, restarts: 0 };
  const deal = { ...counts, stages: [start], position: start, caption: gettext("The deal.") };
  const later = actions.map((action) => {
    game.act(action);
    const { position, moveCount, done } = game;
    const step = action === "redo" || !(action in CAPTIONS) ? done.at(-1) : undefined;
    const caption = CAPTIONS[action] ?? (step && moveText(step.before, step.move));
    counts.restarts += Number(action === "restart");
    counts.counted = isDaily ? counts.counted + Number(action !== "hint") : moveCount;
    return {
      ...counts,
      action,
      move: step?.move,
      stages: step?.stages ?? [position],
      position,
      moveCount,
      caption: paragraph(caption, isWon(position) ? gettext("Won.") : ""),
    };
  });
  return [deal, ...later];
}
