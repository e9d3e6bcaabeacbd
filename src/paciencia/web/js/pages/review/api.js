/**
 * Getting a game's review from the server, which must first have the whole game.
 *
 * @import { Verdict } from "../../coach/knowledge.js"
 *
 * @typedef {object} Findings
 * @property {Verdict[]} verdicts on the deal, and then after each action
 * @property {(number | null)[]} moves_left
 * @property {{at: number, slip: "losing" | "doubtful" | "costly", line: string[]}[]} turning_points
 * @property {{at: number, until: number, cost: number, line: string[]}[]} detours
 * @property {number | null} par
 */
import { gettext } from "../../i18n.js";
import { pause, post, refusalText, request } from "../../sync/api.js";
import { hasNews, LocalGames } from "../../sync/local-games.js";
import { Outbox } from "../../sync/outbox.js";
import { local } from "../../sync/storage.js";

const TIMEOUT_MS = 60_000;
const POLL_MS = 300;
const OFFLINE = gettext("A review needs the connection.");

/**
 * A player gets here from the end of a game, often ahead of their last moves.
 * @param {string} id
 * @param {number} shown how many actions the page has
 * @returns {Promise<boolean>} whether the server now has more
 */
export async function hasGoneOn(id, shown) {
  const localGames = new LocalGames(local);
  await new Outbox(localGames, () => {}).drain();
  const { status, body } = await request(`/games/${id}`, OFFLINE);
  if (status !== 200) throw new Error(refusalText(body));
  // The mark that a review leaves is no reason to start again.
  const isLonger = body.actions.slice(shown).some((/** @type {string} */ it) => it !== "hint");
  if (!isLonger && localGames.all().some((game) => game.id === id && hasNews(game))) {
    throw new Error(gettext("Your last moves have not reached the server yet."));
  }
  return isLonger;
}

/**
 * @param {string} id
 * @param {number} actionCount
 * @returns {Promise<Findings>}
 */
export async function fetchReview(id, actionCount) {
  const wish = JSON.stringify({ action_count: actionCount });
  const deadline = performance.now() + TIMEOUT_MS;
  for (;;) {
    const { status, body, retryAfterMs } = await post(`/games/${id}/review`, wish, OFFLINE);
    if (status === 200) return body;
    // A short 429 means that a search which the player began at the table is still running.
    const wait = retryAfterMs || POLL_MS;
    const isWorthWaiting = status === 202 || (status === 429 && wait < 5000);
    if (!isWorthWaiting) throw new Error(refusalText(body));
    if (performance.now() > deadline) {
      throw new Error(gettext("The solver is busy. Try again in a moment."));
    }
    await pause(wait);
  }
}
