/**
 * The panel for a game that is won or can go no further. It is not modal: the cards and Undo stay
 * within reach.
 *
 * @import { Table } from "../main.js"
 */
import { byId, write } from "../dom.js";
import { outcomeOf } from "../game/choices.js";
import { celebrate } from "../view/celebration.js";
import { clockText, counted } from "../words.js";

const TITLES = { won: "You won", stuck: "No moves left", dead: "Too few cards to deal" };
const ADVICE = {
  stuck: "Go back and try another way, or start afresh.",
  dead: "The stock needs a card in all ten columns, and fewer than ten are left, so this game cannot be finished.",
};

/** @param {Table} table */
export function showOutcomes({ session, drawing, messages, settings }) {
  const panel = byId("outcome");
  let endCelebration = () => {};

  const summary = () => {
    const { game, clock } = session;
    const { showClock, showScore } = settings.values;
    const time = showClock ? ` in ${clockText(clock.elapsed)}` : "";
    const score = showScore && game.score !== null ? `, scoring ${game.score}` : "";
    const help = game.helped ? ", with help" : "";
    return `${counted(game.moveCount, "move")}${time}${score}${help}.`;
  };

  /** @param {boolean} isNews false for a game that had ended before it was reloaded or resumed */
  const refresh = (isNews) => {
    endCelebration();
    panel.hidden = true;
    const outcome = session.paused ? null : outcomeOf(session.position);
    const repeated = outcome === panel.dataset.outcome;
    panel.dataset.outcome = outcome ?? "";
    if (!outcome) return;
    const text = outcome === "won" ? summary() : ADVICE[outcome];
    byId("outcome-back").hidden = !session.game.done.length;
    write("outcome-title", TITLES[outcome]);
    write("outcome-text", text);
    if (!repeated && (isNews || outcome !== "won")) messages.say(`${TITLES[outcome]}. ${text}`);
    panel.hidden = outcome === "won" && isNews;
    if (!panel.hidden) return;
    drawing.whenAtRest(() => {
      panel.hidden = false;
      endCelebration = celebrate(drawing, panel);
    });
  };
  byId("outcome-close").addEventListener("click", () => {
    panel.hidden = true;
    // The button that had the focus has gone, and Undo or the coach is what comes next.
    byId("undo").focus();
  });
  session.watch(({ kind }) => refresh(kind !== "pause" && kind !== "resume"));
  refresh(false);
}
