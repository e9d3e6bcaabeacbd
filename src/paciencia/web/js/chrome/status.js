/**
 * The figures around the table: moves, clock, score, deal number, and what the buttons can do.
 *
 * @import { Session } from "../game/session.js"
 */
import { byId, update, write } from "../dom.js";
import { IMPORTED } from "../sync/index.js";
import { clockText, dealName } from "../words.js";
import { addressOf } from "./address.js";

/** @param {Session} session */
export function showStatus(session) {
  let timer = 0;
  const tick = () => {
    const { elapsed, running } = session.clock;
    write("clock", clockText(elapsed));
    clearTimeout(timer);
    if (running) timer = setTimeout(tick, 1000 - (elapsed % 1000));
  };
  const refresh = () => {
    const { game, saved, paused } = session;
    write("moves", game.moveCount);
    write("score", String(game.score).replace("-", "−"));
    byId("score-figure").hidden = game.score === null;
    if (!session.keeper.daily) {
      const isOwn = saved.deal === IMPORTED;
      write("deal-kind", isOwn ? dealName(saved) : "Deal ");
      write("deal-number", isOwn ? "" : saved.deal);
      update(byId("deal-link"), { href: addressOf(saved), hidden: null });
      write("deal-grade", saved.grade ?? "");
      byId("deal-grade").hidden = !saved.grade;
      byId("proved").hidden = !saved.proved;
    }
    byId("game").classList.toggle("paused", paused);
    byId("pause").hidden = !paused;
    const idle = {
      undo: !game.done.length,
      redo: !game.undone.length,
      restart: !game.moveCount,
      hint: false,
      "take-back": !game.done.length,
    };
    // Unlike `disabled`, this leaves the focus on a button whose last use has just been made.
    for (const [id, unusable] of Object.entries(idle)) {
      update(byId(id), { "aria-disabled": String(paused || unusable) });
    }
    tick();
  };
  session.watch(refresh);
  document.addEventListener("visibilitychange", tick);
  refresh();
}
