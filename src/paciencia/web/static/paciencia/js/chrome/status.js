/**
 * The figures around the table: moves, clock, score, deal number, and what the buttons can do.
 *
 * @import { Session } from "../game/session.js"
 */
import { byId, update, write } from "../dom.js";
import { clockText } from "../words.js";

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
      write("deal-number", saved.deal);
      update(byId("deal-link"), { href: `?deal=${saved.deal}`, hidden: null });
      byId("proved").hidden = !saved.proved;
    }
    byId("game").classList.toggle("paused", paused);
    byId("pause").hidden = !paused;
    const idle = {
      undo: !game.done.length,
      redo: !game.undone.length,
      restart: !game.moveCount,
      hint: false,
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
