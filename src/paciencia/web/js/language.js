/**
 * The language that the player has picked. It is a setting, so it follows an account, and a cookie
 * tells the server of a guest's. Importing this is enough.
 */
import { write } from "./dom.js";
import { gettext } from "./i18n.js";
import { request } from "./sync/api.js";
import { keepInLanguage } from "./sync/offline.js";
import { loadSettings, saveSettings, sendSettings } from "./sync/settings.js";
import { local, readCookie, writeCookie } from "./sync/storage.js";

const COOKIE = "paciencia_language";
const shown = document.documentElement.lang;

/** Whether the server would answer in that language. @param {string} language */
const serverKnows = (language) =>
  readCookie(COOKIE) === language && !local.get("unsent-settings")?.language;

/** The address names the game on the table, so that comes back. @param {string} language */
async function reopenIn(language) {
  await keepInLanguage(language);
  // Not from the path alone, since one that begins with two slashes would name another site.
  const address = Object.assign(new URL(location.href), { hash: "" });
  if (!serverKnows(language)) address.searchParams.set("lang", language);
  else if (address.searchParams.has("lang")) address.searchParams.delete("lang");
  // A reload would send a form again.
  location.replace(address);
}

/** @param {HTMLSelectElement} picker */
async function pick(picker) {
  const language = picker.value;
  try {
    await request("/session");
  } catch {
    picker.value = shown;
    return write("language-note", gettext("Another language needs the connection."));
  }
  if (language !== picker.value) return;
  saveSettings({ language });
  writeCookie(COOKIE, language);
  await sendSettings();
  await reopenIn(language);
}

/** The cookie may have expired, and a guest's choice reaches an account only after the login. */
async function remindServer() {
  const { language } = loadSettings({ language: "" });
  if (!language) return;
  const knew = serverKnows(language);
  writeCookie(COOKIE, language);
  if (knew || language === shown || new URLSearchParams(location.search).has("lang")) return;
  await sendSettings();
  if (serverKnows(language)) await reopenIn(language);
}

const picker = document.getElementById("language");
if (picker instanceof HTMLSelectElement) picker.addEventListener("change", () => pick(picker));
void remindServer();
