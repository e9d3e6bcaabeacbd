/**
 * How a win compares: with par, with a friend's, and with the player's own earlier games.
 *
 * @import { Table } from "../main.js"
 * @import { Comparison } from "../sync/api.js"
 * @import { Result } from "./challenge.js"
 */
import { byId, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { backOffMs, pause } from "../sync/api.js";
import { parOf } from "../sync/dealing.js";
import { IMPORTED } from "../sync/index.js";
import { clockText } from "../words.js";
import { challengeOn } from "./challenge.js";
import { gradeName } from "./status.js";

/** For a server that is away, or has yet to grade the deal. */
const MOST_TRIES = 8;

/**
 * What the browser knows shows at once, and the rest as it comes.
 * @param {Table} table
 * @param {Result} result
 * @param {object} hooks
 * @param {AbortSignal} hooks.signal for when this win is no longer on the table
 * @param {(text: string) => void} hooks.say
 * @param {() => void} hooks.onHelped the server knows of help in another game on this board
 */
export async function compare(table, result, { signal, say, onHelped }) {
  const { saved, store, position } = table.session;
  const isOwnBoard = saved.deal === IMPORTED;
  showFigure("won-par", null);
  showFigure("won-streak", null);
  showFigure("won-grade", gradeName(saved.grade));
  byId("won-bests").hidden = true;
  byId("challenge").hidden = isOwnBoard || store.daily !== null;
  byId("challenge-text").hidden = true;
  say(showDuel(result, challengeOn(saved)));
  // A Daily's standing has a par and a streak of its own.
  if (!store.daily) {
    void parOf(position.variant, saved, signal).then((par) => {
      if (par && !signal.aborted) say(showPar(result.moves, par));
    });
  }
  for (let tries = 1, isShown = false; !isOwnBoard && tries <= MOST_TRIES; tries += 1) {
    const found = await store.comparison(saved.id).catch(() => null);
    if (signal.aborted) return;
    if (found && !isShown) {
      isShown = true;
      if (!store.daily) showFigure("won-streak", String(found.streak));
      // Only a game's first win counts, and this may be a later one.
      if (found.moves === result.moves) say(showBests(found, result));
      if (found.helped && !result.helped) onHelped();
    }
    if (found?.grade) return showFigure("won-grade", gradeName(found.grade));
    await pause(backOffMs(tries));
    if (signal.aborted) return;
  }
}

/** @param {string} id @param {string | null} text */
function showFigure(id, text) {
  write(id, text ?? "");
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !text;
}

/** @param {number} moves @param {number} par @returns {string} the same in words */
function showPar(moves, par) {
  const gap = Math.abs(moves - par);
  write("won-par-name", gettext("Par %(par)s", { par }));
  showFigure("won-par", `${moves > par ? "+" : moves < par ? "−" : "±"}${gap}`);
  if (moves === par) return gettext("Level with par.");
  return moves > par
    ? ngettext("%(count)s move over par.", "%(count)s moves over par.", gap)
    : ngettext("%(count)s move under par.", "%(count)s moves under par.", gap);
}

/** @param {Comparison} found @param {Result} result @returns {string} the same in words */
function showBests({ bests, wins, helped }, { seconds, score }) {
  const names = {
    moves: gettext("Fewest moves"),
    time: seconds !== null && gettext("Best time"),
    score: score !== null && gettext("Best score"),
  };
  const figures = bests.flatMap((figure) => names[figure] || []).join(" · ");
  if (wins > 1 && !figures) return "";
  const best = helped ? gettext("Personal best") : gettext("Personal best, unaided");
  const title = wins > 1 ? best : gettext("Your first win at this game");
  write("won-bests-title", title);
  write("won-bests-figures", figures);
  byId("won-bests").hidden = false;
  return gettext("%(title)s. %(text)s", { title, text: figures });
}

/** @param {Result} ours @param {Result} [theirs] @returns {string} who won, in words */
export function showDuel(ours, theirs) {
  byId("duel").hidden = !theirs;
  if (!theirs) return "";
  const both = [ours, theirs];
  write("duel-you", ours.helped ? gettext("You, with help") : gettext("You"));
  write("duel-friend", theirs.helped ? gettext("Friend, with help") : gettext("Friend"));
  for (const figure of /** @type {const} */ (["moves", "seconds", "score"])) {
    const values = both.map((result) => result[figure]);
    const row = byId(`duel-${figure}`);
    row.hidden = values.includes(null);
    const [a, b] = values.map(Number);
    const lead = figure === "score" ? a - b : b - a;
    row.querySelectorAll("td").forEach((cell, side) => {
      const value = side ? b : a;
      cell.textContent =
        figure === "seconds" ? clockText(1000 * value) : String(value).replace("-", "−");
      cell.classList.toggle("ahead", side ? lead < 0 : lead > 0);
    });
  }
  const verdict = duelText(theirs.moves - ours.moves);
  write("duel-verdict", verdict);
  return verdict;
}

/** @param {number} lead in moves */
function duelText(lead) {
  if (!lead) return gettext("You and your friend are level.");
  return lead > 0
    ? ngettext(
        "You beat your friend by %(count)s move.",
        "You beat your friend by %(count)s moves.",
        lead,
      )
    : ngettext(
        "Your friend is %(count)s move ahead.",
        "Your friend is %(count)s moves ahead.",
        -lead,
      );
}
