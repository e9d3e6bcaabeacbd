/**
 * The figures around the table: moves, clock, score, deal number, and what the buttons can do.
 *
 * @import { Session } from "../game/session.js"
 * @import { SavedGame } from "../sync/index.js"
 */
import { byId, update, write } from "../dom.js";
import { pgettext } from "../i18n.js";
import { isWon } from "../rules/position.js";
import { IMPORTED } from "../sync/index.js";
import { clockText } from "../words.js";
import { addressOf } from "./address.js";

/** @param {Session} session */
export function showStatus(session) {
  let timer = 0;
  /** @type {SavedGame | undefined} */
  let shown;
  const tick = () => {
    const { elapsed, running } = session.clock;
    write("clock", clockText(elapsed));
    clearTimeout(timer);
    if (running) timer = setTimeout(tick, 1000 - (elapsed % 1000));
  };
  const refresh = () => {
    const { game, saved, paused } = session;
    write("moves", game.moveCount);
    write("score", String(game.score ?? "").replace("-", "−"));
    byId("score-figure").hidden = game.score === null;
    if (!session.store.daily && saved !== shown) showDeal(saved);
    shown = saved;
    byId("game").classList.toggle("paused", paused);
    byId("pause").hidden = !paused;
    const hasNothingToDo = {
      undo: !game.done.length,
      redo: !game.undone.length,
      restart: !game.moveCount,
      hint: false,
      "what-can-move": isWon(game.position),
      "take-back": !game.done.length,
    };
    // Unlike `disabled`, this leaves the focus on a button whose last use has just been made.
    for (const [id, unusable] of Object.entries(hasNothingToDo)) {
      update(byId(id), { "aria-disabled": String(paused || unusable) });
    }
    tick();
  };
  session.onChange(refresh);
  document.addEventListener("visibilitychange", tick);
  refresh();
}

/** @param {SavedGame} saved */
function showDeal(saved) {
  const isOwn = saved.deal === IMPORTED;
  byId("own-board").hidden = !isOwn;
  byId("numbered-deal").hidden = isOwn;
  write("deal-number", isOwn ? "" : saved.deal);
  update(byId("deal-link"), { href: addressOf(saved), hidden: null });
  write("deal-grade", gradeName(saved.grade));
  byId("deal-grade").hidden = !saved.grade;
  byId("proved").hidden = !saved.proved;
}

/** @param {string | null} grade */
export function gradeName(grade) {
  /** @type {Record<string, string>} */
  const grades = {
    easy: pgettext("grade", "easy"),
    medium: pgettext("grade", "medium"),
    hard: pgettext("grade", "hard"),
  };
  return grades[grade ?? ""] ?? "";
}
