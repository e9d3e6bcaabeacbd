/**
 * The page's address, which must name the game on the table so that a reload brings it back.
 *
 * @import { Table } from "../main.js"
 * @import { Request, SavedGame } from "../sync/index.js"
 */
import { gettext } from "../i18n.js";
import { IMPORTED } from "../sync/index.js";

/** What the table last set it to. @type {string | undefined} */
let current;

// "How to play" adds an entry to the history, and the one before it may name an earlier game.
addEventListener("popstate", () => {
  if (current) history.replaceState(null, "", current + location.hash);
});

/** @param {string} address a path, with any query */
export function setAddress(address) {
  current = address;
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
}

/** @returns {Request | null} the deal or board that the address asks for */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const [number, board] = [query.get("deal"), query.get("board")];
  if (board !== null) return { board, takeUp: !takeFromAddress("new") };
  return number === null ? null : { number: readDealNumber(number) ?? number, takeUp: true };
}

/**
 * @param {string} name of a parameter that must take effect only once
 * @returns {boolean} whether the address had it
 */
export function takeFromAddress(name) {
  const { pathname, searchParams } = new URL(location.href);
  if (!searchParams.has(name)) return false;
  searchParams.delete(name);
  setAddress(`${pathname}?${searchParams}`.replace(/\?$/, ""));
  return true;
}

/** @param {Table} table */
export async function copyDealLink({ session, messages }) {
  const address = addressOf(session.saved);
  try {
    await navigator.clipboard.writeText(location.origin + address);
    messages.show(gettext("Copied a link to this deal."));
  } catch {
    // Browsers offer no clipboard over plain HTTP.
    setAddress(address);
    messages.show(gettext("The address bar now holds a link to this deal."));
  }
}

/**
 * The address of a game's deal.
 * @param {SavedGame} saved
 */
export function addressOf({ deal, board }) {
  return `${location.pathname}?${new URLSearchParams(deal === IMPORTED ? { board } : { deal })}`;
}

/**
 * @param {string} text as typed or pasted, perhaps with a # or digit separators
 * @returns {string | undefined}
 */
export function readDealNumber(text) {
  const digits = text
    .normalize("NFKC")
    .trim()
    .replace(/(?<=\d)[\s,.'_](?=\d{3})/g, "");
  return /^#?0*([1-9]\d{0,19})$/.exec(digits)?.[1];
}
