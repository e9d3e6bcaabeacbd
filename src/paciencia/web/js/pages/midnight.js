/** Counts down to the next Daily. The server says how long that is, since a device's clock may
 * be wrong. */
import { byId, write } from "../dom.js";

const MINUTE_MS = 60_000;
const dueAt = Date.now() + Number(byId("next-daily").dataset.ms);
let timer = 0;

function tick() {
  clearTimeout(timer);
  const remaining = dueAt - Date.now();
  byId("next-waiting").hidden = remaining <= 0;
  byId("next-ready").hidden = remaining > 0;
  if (remaining <= 0) return;
  const minutes = Math.ceil(remaining / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  write("next-in", hours ? `${hours} h ${minutes % 60} min` : `${minutes} min`);
  timer = setTimeout(tick, remaining % MINUTE_MS || MINUTE_MS);
}

// A sleeping phone runs no timers.
document.addEventListener("visibilitychange", tick);
tick();
