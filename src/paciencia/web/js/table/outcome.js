/**
 * The panel for a game that is won or can go no further. It is not modal: the cards and Undo stay
 * within reach.
 *
 * @import { Table } from "../main.js"
 * @import { Result } from "./challenge.js"
 */
import { byId, write } from "../dom.js";
import { outcomeOf } from "../game/choices.js";
import { gettext, ngettext } from "../i18n.js";
import { celebrate } from "../view/celebration.js";
import { clockText } from "../words.js";
import { challengeOn, sendChallenge } from "./challenge.js";
import { compare, showDuel } from "./comparison.js";

/** @param {Table} table */
export function showOutcomes(table) {
  const { session, drawing, messages } = table;
  const panel = byId("outcome");
  let endCelebration = () => {};
  let comparing = new AbortController();
  /** @type {Result} */
  let result;

  /** @param {boolean} isNews */
  const compareWin = (isNews) => {
    comparing = new AbortController();
    void compare(table, result, {
      signal: comparing.signal,
      say: (text) => isNews && text && messages.say(text),
      onHelped() {
        result = { ...result, helped: true };
        write("outcome-text", winSummary(result));
        showDuel(result, challengeOn(session.saved));
      },
    });
  };

  /** @param {boolean} isNews false for a game that had ended before it was reloaded or resumed */
  const refresh = (isNews) => {
    endCelebration();
    comparing.abort();
    const outcome = session.paused ? null : outcomeOf(session.position);
    const isRepeated = outcome === panel.dataset.outcome;
    const isNewWin = outcome === "won" && isNews;
    panel.dataset.outcome = outcome ?? "";
    panel.hidden = !outcome || isNewWin;
    panel.classList.toggle("celebrated", isNewWin);
    if (!outcome) return;
    result = resultOf(table);
    const { title, text } =
      outcome === "won" ? { title: gettext("You won"), text: winSummary(result) } : deadEnd(table);
    byId("outcome-back").hidden = !session.game.done.length;
    write("outcome-title", title);
    write("outcome-text", text);
    if (isNewWin || (outcome !== "won" && !isRepeated)) {
      messages.say(gettext("%(title)s. %(text)s", { title, text }));
    }
    if (outcome === "won") compareWin(isNews);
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
  byId("challenge").addEventListener("click", () => sendChallenge(table, result));
  session.onChange(({ kind }) => refresh(kind !== "pause" && kind !== "resume"));
  refresh(false);
}

/** @param {Table} table */
function deadEnd({ session: { position } }) {
  const text = gettext("Go back and try another way, or start afresh.");
  return position.variant.rules.deadEnd(position) ?? { title: gettext("No moves left"), text };
}

/** @param {Table} table @returns {Result} */
function resultOf({ session: { game, clock }, settings }) {
  return {
    moves: game.moveCount,
    seconds: settings.values.showClock ? Math.floor(clock.elapsed / 1000) : null,
    score: settings.values.showScore ? game.score : null,
    helped: game.helped,
  };
}

/** @param {Result} result */
function winSummary({ moves, seconds, score, helped }) {
  const values = {
    moves: ngettext("%(count)s move", "%(count)s moves", moves),
    time: clockText(1000 * (seconds ?? 0)),
    score: score ?? 0,
  };
  const [showClock, showScore] = [seconds !== null, score !== null];
  if (showClock && showScore) {
    return helped
      ? gettext("%(moves)s in %(time)s, scoring %(score)s, with help.", values)
      : gettext("%(moves)s in %(time)s, scoring %(score)s.", values);
  }
  if (showClock) {
    return helped
      ? gettext("%(moves)s in %(time)s, with help.", values)
      : gettext("%(moves)s in %(time)s.", values);
  }
  if (showScore) {
    return helped
      ? gettext("%(moves)s, scoring %(score)s, with help.", values)
      : gettext("%(moves)s, scoring %(score)s.", values);
  }
  return helped ? gettext("%(moves)s, with help.", values) : gettext("%(moves)s.", values);
}
