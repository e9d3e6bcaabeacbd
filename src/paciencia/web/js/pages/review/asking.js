/**
 * Getting a game's review from the server, which must first have the whole game.
 *
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {"losing" | "doubtful" | "costly"} Slip
 * @typedef {{at: number, slip: Slip, move: string, better: string, reason: string | null, cost: number | null}} TurningPoint
 * @typedef {{verdicts: Verdict[], moves_left: (number | null)[], turning_points: TurningPoint[], par: number | null}} Findings
 */
import { pause, post, request, Unreachable } from "../../sync/api.js";
import { Copies, hasNews } from "../../sync/copies.js";
import { Outbox } from "../../sync/outbox.js";
import { local } from "../../sync/storage.js";

const PATIENCE_MS = 60_000;
const POLL_MS = 300;
const OFFLINE = "A review needs the connection.";

/**
 * A player gets here from the end of a game, often ahead of their last moves.
 * @param {string} id
 * @param {number} shown how many actions the page has
 * @returns {Promise<boolean>} whether the server now has more
 */
export async function hasGoneOn(id, shown) {
  const copies = new Copies(local);
  await new Outbox(copies, () => {}).drain();
  const { status, body } = await reach(request(`/games/${id}`, "A review"));
  if (status !== 200) throw new Error(body.detail);
  // The mark that a review leaves is no reason to start again.
  const isLonger = body.actions.slice(shown).some((/** @type {string} */ it) => it !== "hint");
  if (!isLonger && copies.all().some((copy) => copy.id === id && hasNews(copy))) {
    throw new Error("Your last moves have not reached the server yet.");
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
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const { status, body, retryAfterMs } = await reach(post(`/games/${id}/review`, wish));
    if (status === 200) return body;
    // A short 429 means that a search which the player began at the table is still running.
    const wait = retryAfterMs || POLL_MS;
    const isWorthWaiting = status === 202 || (status === 429 && wait < 5000);
    if (!isWorthWaiting) throw new Error(body.detail);
    if (performance.now() > deadline) throw new Error("The solver is busy. Try again in a moment.");
    await pause(wait);
  }
}

/** @template T @param {Promise<T>} answer */
function reach(answer) {
  return answer.catch((cause) => {
    throw cause instanceof Unreachable ? new Error(OFFLINE, { cause }) : cause;
  });
}
