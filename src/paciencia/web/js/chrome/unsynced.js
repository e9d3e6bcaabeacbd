/** The quiet sign that some moves have not reached the server. */
import { byId, write } from "../dom.js";
import { counted } from "../words.js";

/** Online, moves normally arrive well within this time, and the sign would only flicker. */
const PATIENCE_MS = 6000;

let timer = 0;

/** @param {{unsynced: number, online: boolean, durable: boolean}} status */
export function showUnsynced({ unsynced, online, durable }) {
  const sign = byId("unsynced");
  const fate = durable ? "kept on this device" : "lost if this tab closes";
  write("unsynced-count", unsynced);
  write("unsynced-text", ` not synced, ${fate}`);
  sign.title = `${counted(unsynced, "move")} not synced yet, and ${fate}`;
  if (!unsynced) {
    clearTimeout(timer);
    timer = 0;
    sign.hidden = true;
  } else if (!online) {
    sign.hidden = false;
  } else {
    timer ||= setTimeout(() => sign.removeAttribute("hidden"), PATIENCE_MS);
  }
}
