/** Counts down to the next Daily. The server says how long that is, since a device's clock may
 * be wrong. */
import { byId, write } from "../dom.js";
import { gettext } from "../i18n.js";

const MINUTE_MS = 60_000;
const dueAt = Date.now() + Number(byId("next-daily").dataset.ms);
let timer = 0;

function tick() {
  clearTimeout(timer);
  const remaining = dueAt - Date.now();
  byId("next-waiting").hidden = remaining <= 0;
  byId("next-ready").hidden = remaining > 0;
  if (remaining <= 0) return;
  const total = Math.ceil(remaining / MINUTE_MS);
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  write(
    "next-waiting",
    hours
      ? gettext("Next board in %(hours)s h %(minutes)s min", { hours, minutes })
      : gettext("Next board in %(minutes)s min", { minutes }),
  );
  timer = setTimeout(tick, remaining % MINUTE_MS || MINUTE_MS);
}

// A sleeping phone runs no timers.
document.addEventListener("visibilitychange", tick);
tick();
