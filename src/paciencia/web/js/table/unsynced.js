/** The quiet sign that some moves have not reached the server. */
import { byId, write } from "../dom.js";
import { ngettext } from "../i18n.js";

/** Online, moves normally arrive well within this time, and the sign would only flicker. */
const DELAY_MS = 6000;

let timer = 0;

/** @param {{moves: number, online: boolean, durable: boolean}} status */
export function showUnsynced({ moves, online, durable }) {
  const sign = byId("unsynced");
  sign.title = durable
    ? ngettext(
        "%(count)s move not synced yet, and kept on this device",
        "%(count)s moves not synced yet, and kept on this device",
        moves,
      )
    : ngettext(
        "%(count)s move not synced yet, and lost if this tab closes",
        "%(count)s moves not synced yet, and lost if this tab closes",
        moves,
      );
  write("unsynced-count", moves);
  write("unsynced-text", sign.title);
  if (!moves) {
    clearTimeout(timer);
    timer = 0;
    sign.hidden = true;
  } else if (!online) {
    sign.hidden = false;
  } else {
    timer ||= setTimeout(() => sign.removeAttribute("hidden"), DELAY_MS);
  }
}
