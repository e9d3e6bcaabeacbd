/**
 * Which game a table opens with.
 *
 * @import { Variant } from "../rules/variant.js"
 * @import { GameStore, Request, SavedGame, Wish } from "../sync/index.js"
 */
import { replay } from "../game/session.js";
import { gettext } from "../i18n.js";
import { isWon } from "../rules/position.js";
import { answers } from "../sync/index.js";
import { readAddress } from "./address.js";

/**
 * @param {Variant} variant
 * @param {GameStore} store
 * @param {Wish} dealOptions for a new deal
 * @returns {Promise<{saved: SavedGame, requested?: Request}>} `requested` is what the address asks
 *   for, if that is not the game returned: one in progress is never dropped unasked.
 */
export async function findFirstGame(variant, store, dealOptions) {
  const requested = store.daily ? null : readAddress();
  const current = await store.resume(null);
  if (!requested) {
    if (!current) return { saved: await dealAnyway(store, dealOptions) };
    // A won game stays through a reload or Back, but not for someone who comes to play.
    const isOver = !store.daily && isNewVisit() && isWon(replay(variant, current).position);
    return { saved: isOver ? await store.deal(dealOptions).catch(() => current) : current };
  }
  const mayGoOn = requested.takeUp || !current?.actions.length;
  if (current && mayGoOn && answers(current, requested)) return { saved: current };
  if (current?.actions.length) return { saved: current, requested };
  try {
    const earlier = requested.takeUp ? await store.resume(requested) : null;
    return { saved: earlier ?? (await store.deal(requested)) };
  } catch {
    // Offline, another game is better than none. Asking again from there tells the player why.
    return { saved: current ?? (await dealAnyway(store, dealOptions)), requested };
  }
}

/**
 * Offline there may be neither a proved deal nor this game's solver. An ordinary deal is then
 * better than an empty table.
 * @param {GameStore} store
 * @param {Wish} wish
 */
function dealAnyway(store, wish) {
  return store.deal(wish).catch(() => {
    store.notice ??= { text: gettext("No winnable deal is at hand, so this one is not proved.") };
    return store.deal({ winnable: false });
  });
}

function isNewVisit() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
}
