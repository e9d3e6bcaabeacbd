/**
 * What is different at a Daily's table: there is no other deal, and a win has a rank.
 *
 * @import { Table } from "../main.js"
 */
import { byId, write } from "../dom.js";
import { gettext } from "../i18n.js";
import { share } from "../pages/share.js";
import { setAddress } from "./address.js";

const RETRY_MS = 5000;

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
  showStanding(table);

  return {
    "new-deal": () => location.assign(`/play/${variant}`),
    share: async () => messages.show(await share(byId("share-text"))),
  };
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
