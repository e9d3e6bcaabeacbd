// Requests to the server. Every error's message can be shown to the player.

import { gettext } from "../i18n.js";
import { followTheLogin, OWNER, readCookie } from "./storage.js";

/** @typedef {{variant: string, deal: string, board: string, line: string[] | null, grade?: string | null}} Deal */
/**
 * `retryAfterMs` is how long a busy server wants to be left alone, and a little more by chance.
 * @typedef {{status: number, body: any, retryAfterMs: number}} Answer
 */

const ROOT = "/api/v1";
const TIMEOUT_MS = 10_000;
const LONGEST_BACK_OFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;

export class Unreachable extends Error {}

export function busyText() {
  return gettext("The server is busy. Try again in a moment.");
}

/** A refusal in the page's language. @param {{detail: string, text?: string}} body */
export function refusalText({ text, detail }) {
  return text ?? detail;
}

/**
 * @param {string} path
 * @param {string} [offlineText] What to tell the player if the server cannot be reached.
 * @param {RequestInit} [init]
 * @returns {Promise<Answer>}
 */
export async function request(
  path,
  offlineText = gettext("This needs the connection."),
  init = {},
) {
  try {
    const response = await fetch(ROOT + path, {
      ...init,
      headers: { "Accept-Language": document.documentElement.lang, ...init.headers },
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return {
      status: response.status,
      body: await bodyOf(response),
      retryAfterMs: waitOf(response),
    };
  } catch (cause) {
    throw new Unreachable(offlineText, { cause });
  }
}

/** @param {{status: number}} answer */
export function isBusy({ status }) {
  return status === 429 || status === 503;
}

/** Whatever is not JSON comes from something in between: a hotel's portal, which is as good as no
 * connection, or a proxy, which may itself be busy.
 * @param {Response} response */
async function bodyOf(response) {
  if (response.status === 204) return null;
  return isBusy(response) ? response.json().catch(() => ({ detail: busyText() })) : response.json();
}

/** Retry-After holds seconds or a date. Those who were refused together must not return together.
 * @param {Response} response */
function waitOf({ headers }) {
  const asked = headers.get("Retry-After") ?? "0";
  const now = Date.parse(headers.get("Date") ?? "") || Date.now();
  const ms = /^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - now;
  if (!(ms > 0)) return 0;
  return Math.min(ms, LONGEST_RETRY_AFTER_MS) + Math.random() * Math.min(ms, LONGEST_BACK_OFF_MS);
}

/** Pages from the offline cache set no cookies, so ask for them when they turn out to be missing.
 * @param {string} path @param {string | Blob} body JSON, or else a file
 * @param {string} [offlineText] */
export async function post(path, body, offlineText) {
  const isJson = typeof body === "string";
  const send = () => {
    const headers = {
      "Content-Type": isJson ? "application/json" : "text/plain",
      "X-CSRFToken": readCookie("csrftoken"),
      "X-Account": OWNER,
    };
    // With keepalive, a request goes on after the page has closed.
    return request(path, offlineText, { method: "POST", headers, body, keepalive: isJson });
  };
  const answer = await send();
  if (answer.status !== 401 && answer.status !== 403) return answer;
  await request("/session", offlineText);
  followTheLogin();
  return send();
}

/** @param {string} variant @param {string} date
 * @returns {Promise<{summary: string, share: string} | null>} Null unless the player has won. */
export async function fetchStanding(variant, date) {
  const { status, body } = await request(`/daily/${variant}/${date}`);
  if (status !== 200) throw new Error(refusalText(body));
  return body.standing;
}

/**
 * @typedef {object} Comparison Of a win with the player's earlier games.
 * @property {number} moves
 * @property {boolean} helped
 * @property {string | null} grade
 * @property {number} streak
 * @property {number} wins
 * @property {("moves" | "time" | "score")[]} bests
 */

/** @param {string} id @returns {Promise<Comparison | null>} Null unless the server has the win. */
export async function fetchComparison(id) {
  const { status, body } = await request(`/games/${id}/comparison`);
  return status === 200 ? body : null;
}

/** Doubling up to half a minute, and scattered, so that browsers do not all return at once.
 * @param {number} failures */
export function backOffMs(failures) {
  return Math.min(LONGEST_BACK_OFF_MS, 1000 * 2 ** (failures - 1)) * (0.75 + Math.random() / 2);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
