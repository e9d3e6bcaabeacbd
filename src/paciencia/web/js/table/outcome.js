/**
 * The panel for a game that is won or can go no further. It is not modal: the cards and Undo stay
 * within reach.
 *
 * @import { Table } from "../main.js"
 */
import { byId, write } from "../dom.js";
import { outcomeOf } from "../game/choices.js";
import { gettext, ngettext } from "../i18n.js";
import { celebrate } from "../view/celebration.js";
import { clockText } from "../words.js";

/** @param {Table} table */
export function showOutcomes(table) {
  const { session, drawing, messages } = table;
  const panel = byId("outcome");
  let endCelebration = () => {};

  /** @param {boolean} isNews false for a game that had ended before it was reloaded or resumed */
  const refresh = (isNews) => {
    endCelebration();
    const outcome = session.paused ? null : outcomeOf(session.position);
    const isRepeated = outcome === panel.dataset.outcome;
    const isNewWin = outcome === "won" && isNews;
    panel.dataset.outcome = outcome ?? "";
    panel.hidden = !outcome || isNewWin;
    if (!outcome) return;
    const { title, text } = noticeOf(outcome, table);
    byId("outcome-back").hidden = !session.game.done.length;
    write("outcome-title", title);
    write("outcome-text", text);
    if (isNewWin || (outcome !== "won" && !isRepeated)) {
      messages.say(gettext("%(title)s. %(text)s", { title, text }));
    }
    if (!isNewWin) return;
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
  session.onChange(({ kind }) => refresh(kind !== "pause" && kind !== "resume"));
  refresh(false);
}

/**
 * @param {"won" | "dead" | "stuck"} outcome
 * @param {Table} table
 */
function noticeOf(outcome, table) {
  if (outcome === "won") return { title: gettext("You won"), text: winSummary(table) };
  const { position } = table.session;
  const text = gettext("Go back and try another way, or start afresh.");
  return position.variant.rules.deadEnd(position) ?? { title: gettext("No moves left"), text };
}

/**
 * The win in figures, leaving out those that the player has hidden.
 * @param {Table} table
 */
function winSummary({ session: { game, clock }, settings }) {
  const values = {
    moves: ngettext("%(count)s move", "%(count)s moves", game.moveCount),
    time: clockText(clock.elapsed),
    score: game.score ?? 0,
  };
  const { showClock } = settings.values;
  const showScore = settings.values.showScore && game.score !== null;
  if (showClock && showScore) {
    return game.helped
      ? gettext("%(moves)s in %(time)s, scoring %(score)s, with help.", values)
      : gettext("%(moves)s in %(time)s, scoring %(score)s.", values);
  }
  if (showClock) {
    return game.helped
      ? gettext("%(moves)s in %(time)s, with help.", values)
      : gettext("%(moves)s in %(time)s.", values);
  }
  if (showScore) {
    return game.helped
      ? gettext("%(moves)s, scoring %(score)s, with help.", values)
      : gettext("%(moves)s, scoring %(score)s.", values);
  }
  return game.helped ? gettext("%(moves)s, with help.", values) : gettext("%(moves)s.", values);
}
