// Keeps the browser's storage true to whoever is logged in. Importing this is enough.

import "./time-zone.js";
import { gettext } from "../i18n.js";
import { isUnsynced, LocalGames } from "./local-games.js";
import { followTheLogin, GUEST, local, OWNER, StorageArea } from "./storage.js";

const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);
const LOGGED_IN = "logged-in";
/** How the keys begin whose values an account takes over from the guest as they are. */
const ADOPTED = ["hint.", "verdicts.", "deal.", "challenges", "along.", "suits."];

/** The server has already given the guest's games to the account. So does the browser. */
function adoptGuestsData() {
  const guest = new StorageArea("localStorage", GUEST);
  const [theirs, ours] = [new LocalGames(guest).all(), new LocalGames(local)];
  for (const game of theirs) {
    // Only a game in progress stays on the table. Any other sorts behind the account's games.
    const isLatest = game === theirs.find(({ variant }) => variant === game.variant);
    const isInProgress = isLatest && game.actions.length > 0 && !game.hasWon;
    const heldAt = isInProgress ? Date.now() : Number(isLatest);
    ours.put({ playedAt: game.heldAt, ...game, heldAt });
  }
  for (const key of ADOPTED.flatMap((start) => guest.keys(start))) local.set(key, guest.get(key));
  const settings = guest.get("settings");
  if (settings) local.set("unsent-settings", { ...local.get("unsent-settings"), ...settings });
  if (!local.durable) return;
  for (const area of AREAS) {
    const storage = new StorageArea(area, GUEST);
    for (const key of storage.keys("")) if (!key.startsWith("@")) storage.remove(key);
  }
}

/** A login can end elsewhere, by a change of password say. Moves that the server never got then
 * wait here for their owner's return, and the rest goes.
 * @returns {boolean} whether a login has ended since the last page */
function clearOtherAccounts() {
  let hasEnded = false;
  for (const area of AREAS) {
    const keys = new StorageArea(area, GUEST).keys("@");
    for (const tag of new Set(keys.map((key) => key.slice(1, key.indexOf("."))))) {
      if (tag === OWNER) continue;
      const storage = new StorageArea(area, tag);
      hasEnded ||= storage.get(LOGGED_IN) === true;
      for (const key of storage.keys("")) {
        const value = storage.get(key);
        if (!(value?.actions && isUnsynced(value))) storage.remove(key);
      }
    }
  }
  return hasEnded;
}

// The page that follows Log out names the account, of which nothing is to stay.
const loggedOut = document.querySelector("[data-forget]")?.getAttribute("data-forget");
if (loggedOut) for (const area of AREAS) new StorageArea(area, loggedOut).clear();
if (OWNER !== GUEST) {
  adoptGuestsData();
  // In both areas, so that the next page says so if the login ends, and so does every open tab.
  for (const area of AREAS) new StorageArea(area).set(LOGGED_IN, true);
}

/** @type {{text: string, link?: {label: string, href: string}} | null} */
export const loginNotice =
  clearOtherAccounts() && OWNER === GUEST
    ? {
        text: gettext("You have been logged out, and are now playing as a guest."),
        link: { label: gettext("Log in"), href: `/login?next=${location.pathname}` },
      }
    : null;

for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, followTheLogin);
document.addEventListener("visibilitychange", () => document.hidden || followTheLogin());
