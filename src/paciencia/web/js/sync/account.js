// Keeps the browser's storage true to whoever is logged in. Importing this is enough.

import { afterNextFrame } from "../dom.js";
import { Copies, isUnsynced } from "./copies.js";
import { followTheLogin, GUEST, local, OWNER, readCookie, Store } from "./storage.js";

const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);
const ZONE_COOKIE = "paciencia_zone";
const ZONE_SECONDS = 400 * 24 * 3600;

/** Remove all that is filed under an account.
 * @param {string} tag */
export function forget(tag) {
  for (const area of AREAS) new Store(area, tag).clear();
}

/** The server has already given the guest's games to the account. So does the browser. */
function adoptTheGuest() {
  const guest = new Store("localStorage", GUEST);
  const [theirs, ours] = [new Copies(guest).all(), new Copies(local)];
  for (const copy of theirs) {
    // The guest's game stays in hand, but a deal with no move gives way to any of the account's.
    const isInHand = copy === theirs.find(({ variant }) => variant === copy.variant);
    const heldAt = isInHand && copy.actions.length ? Date.now() : Number(isInHand);
    ours.put({ ...copy, heldAt });
  }
  for (const key of ["hint.", "verdicts.", "deal."].flatMap((start) => guest.keys(start))) {
    local.set(key, guest.get(key));
  }
  const settings = guest.get("settings");
  if (settings) local.set("unsent-settings", { ...local.get("unsent-settings"), ...settings });
  if (!local.durable) return;
  for (const area of AREAS) {
    const store = new Store(area, GUEST);
    for (const key of store.keys("")) if (!key.startsWith("@")) store.remove(key);
  }
}

/** A login can also end elsewhere, by a change of password say. Moves that the server never got
 * then wait here for their owner's return. The rest goes. */
function tidyAfterOthers() {
  for (const area of AREAS) {
    const keys = new Store(area, GUEST).keys("@");
    for (const tag of new Set(keys.map((key) => key.slice(1, key.indexOf("."))))) {
      if (tag === OWNER) continue;
      const store = new Store(area, tag);
      for (const key of store.keys("")) {
        const value = store.get(key);
        if (!(value?.actions && isUnsynced(value))) store.remove(key);
      }
    }
  }
}

/** The server needs the time zone to know which Daily is today's. A page that was made for
 * another zone says so in `data-zone`, and is asked for again. */
function reportTimeZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  try {
    const secure = location.protocol === "https:" ? "; secure" : "";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `${ZONE_COOKIE}=${zone}; path=/; max-age=${ZONE_SECONDS}; samesite=lax${secure}`;
  } catch {
    return;
  }
  const assumed = document.querySelector("[data-zone]")?.getAttribute("data-zone") ?? zone;
  if (assumed !== zone && readCookie(ZONE_COOKIE) === zone) location.reload();
}

if (OWNER !== GUEST) adoptTheGuest();
tidyAfterOthers();
// Looking up the zone is slow, so a page that does not depend on it is shown first.
if (document.querySelector("[data-zone]")) reportTimeZone();
else afterNextFrame(reportTimeZone);
for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, followTheLogin);
document.addEventListener("visibilitychange", () => document.hidden || followTheLogin());
