// Settings are kept in the browser and, for a member, on the server. Only changes are sent, so
// two browsers that change different settings both have their way.

import "./login.js";
import { backOffMs, isBusy, post, Unreachable } from "./api.js";
import { GUEST, local, OWNER } from "./storage.js";

/**
 * The stored settings over the defaults. One of the wrong type falls back to its default.
 * @template {object} T
 * @param {T} defaults
 * @returns {T}
 */
export function loadSettings(defaults) {
  const stored = { ...local.get("settings"), ...local.get("unsent-settings") };
  const entries = Object.entries(defaults).map(([name, fallback]) => [
    name,
    typeof stored[name] === typeof fallback ? stored[name] : fallback,
  ]);
  return /** @type {T} */ (Object.fromEntries(entries));
}

/** Settings that these do not mention are kept.
 * @param {object} changes */
export function saveSettings(changes) {
  const key = OWNER === GUEST ? "settings" : "unsent-settings";
  local.set(key, { ...local.get(key), ...changes });
  void sendSettings();
}

/** @param {() => void} watcher called when another tab has changed a setting */
export function watchSettings(watcher) {
  addEventListener("storage", ({ key }) => key?.endsWith("settings") && watcher());
}

let sending = Promise.resolve();
let refusals = 0;
/** Set while the server has asked to be left alone. */
let restTimer = 0;

/** One request at a time, so that the last change is also the last to arrive. */
export function sendSettings() {
  sending = sending.then(sendChanges);
  return sending;
}

function sendAfterRest() {
  restTimer = 0;
  void sendSettings();
}

async function sendChanges() {
  const settings = local.get("unsent-settings");
  if (!settings || restTimer) return;
  const text = JSON.stringify({ settings });
  try {
    const answer = await post("/settings", text);
    const { status, retryAfterMs } = answer;
    refusals = isBusy(answer) ? refusals + 1 : 0;
    if (refusals)
      restTimer = setTimeout(sendAfterRest, Math.max(retryAfterMs, backOffMs(refusals)));
    // What the server calls invalid will not get better by being sent again.
    if (status !== 200 && status !== 422) return;
  } catch (error) {
    if (error instanceof Unreachable) return;
    throw error;
  }
  local.set("settings", { ...local.get("settings"), ...settings });
  const isUnchanged = JSON.stringify({ settings: local.get("unsent-settings") }) === text;
  if (isUnchanged) local.remove("unsent-settings");
}

const fromServer = document.getElementById("account-settings")?.textContent;
if (fromServer && OWNER !== GUEST) local.set("settings", JSON.parse(fromServer));
addEventListener("online", sendSettings);
void sendSettings();
