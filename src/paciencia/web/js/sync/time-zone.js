// The server needs the time zone to know which Daily is today's. Importing this is enough.

import { afterNextFrame } from "../dom.js";
import { readCookie, writeCookie } from "./storage.js";

const COOKIE = "paciencia_zone";

/** A page that was made for one zone names it, and is asked for again if that is the wrong one. */
const assumed = document.querySelector("[data-zone]")?.getAttribute("data-zone");

function report() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  writeCookie(COOKIE, zone);
  if ((assumed ?? zone) !== zone && readCookie(COOKIE) === zone) location.reload();
}

// Looking up the zone is slow, so a page that does not depend on it is shown first.
if (assumed === undefined) afterNextFrame(report);
else report();
