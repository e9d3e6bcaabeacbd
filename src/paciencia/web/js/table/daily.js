/**
 * What is different at a Daily's table: there is no other deal, and a win has a rank.
 *
 * @import { Table } from "../main.js"
 */
import { byId, write } from "../dom.js";
import { gettext } from "../i18n.js";
import { share } from "../pages/share.js";
import { local } from "../sync/storage.js";
import { setAddress } from "./address.js";

const RETRY_MS = 5000;
/** More than the service worker keeps. */
const DATES_REMEMBERED = 5;
const HOUR_MS = 3_600_000;

/**
 * @param {Table} table
 * @returns {Record<string, () => void>} commands, which replace the usual ones of their names
 */
export function attachDaily(table) {
  const { session, messages } = table;
  const { variant, deal: date } = session.saved;

  // A game that is under way at midnight must come back on a reload, rather than the next board.
  const keepTheDate = () => {
    const path = `/daily/${variant}/${date}`;
    if (session.game.started && location.pathname !== path) setAddress(path);
  };
  session.onChange(keepTheDate);
  keepTheDate();
  showRanking(table);
  showStanding(table);

  return {
    "new-deal": () => location.assign(`/play/${variant}`),
    share: async () => messages.show(await share(byId("share-text"))),
  };
}

/**
 * As the server's `ranked_until`: a game must reach it within an hour of its date's end, and its
 * win by the end of the next day.
 * @param {string} date @param {boolean} isOnServer @param {number} now
 */
function isInTime(date, isOnServer, now) {
  const [year, month, day] = date.split("-").map(Number);
  const midnight = (/** @type {number} */ days) => new Date(year, month - 1, day + days).getTime();
  return now < (isOnServer ? midnight(2) : midnight(1) + HOUR_MS);
}

/**
 * The offline copy of the page cannot know if the game is ranked. It goes by what the server last
 * said, and by the device's clock.
 * @param {Table} table
 */
function showRanking({ session: { saved, game, store } }) {
  const { ranked, ifUnranked } = byId("daily-date").dataset;
  const key = `ranked.${saved.variant}`;
  /** @type {Record<string, boolean>} */
  const said = local.get(key) ?? {};
  if (!ifUnranked) {
    const latest = Object.entries(said).slice(-DATES_REMEMBERED);
    local.set(key, { ...Object.fromEntries(latest), [saved.deal]: ranked === "yes" });
    return;
  }
  const isSettled = game.hasWon && store.isOnServer;
  const isOpen = isSettled || isInTime(saved.deal, store.isOnServer, Date.now());
  if (said[saved.deal] === false || !isOpen) write("daily-date", ifUnranked);
}

/**
 * Only the server can say how a win ranks, so ask it, until it answers.
 * @param {Table} table
 */
function showStanding({ session }) {
  let hasAsked = false;
  const ask = async () => {
    const standing = await session.store.standing().catch(() => null);
    const waiting = gettext("Your rank will show once the server has your win.");
    write("standing", standing?.summary ?? waiting);
    if (!standing) return void setTimeout(ask, RETRY_MS);
    write("share-text", standing.share);
    byId("share").hidden = false;
  };
  const askOnceWon = () => {
    if (hasAsked || !session.game.hasWon) return;
    hasAsked = true;
    void ask();
  };
  session.onChange(askOnceWon);
  askOnceWon();
}
