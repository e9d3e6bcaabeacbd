/**
 * Has the server read a board. One that is already in our own form can do without the server.
 *
 * @import { Variant } from "../rules/variant.js"
 * @typedef {{text: string, chosen: string | null, choices: {id: string, text: string}[]}} Question
 *   about a text that can be read in more ways than one
 * @typedef {object} Reading
 * @property {string} board in our form and our suits
 * @property {string[]} texts what was inferred
 * @property {Record<string, string>} [suits] the text's, for each of ours
 * @property {Question[]} [questions]
 * @typedef {object} Fault what the server says beside a refusal, which is its error's cause
 * @property {{lines?: (number | object)[], fault?: {text: string}}} [params] where it lies. A long
 *   list of lines ends in a message instead of a number.
 * @property {Question[]} [questions]
 */
import { gettext } from "../i18n.js";
import { post, refusalText, Unreachable } from "../sync/api.js";
import { readIfValid } from "./check.js";

/**
 * @param {Variant} variant
 * @param {string | Blob} board a file is sent as it was saved, for the server to make out its encoding
 * @param {string[]} choices answers to the questions of an earlier reading
 * @param {number} limit of bytes. The start of a longer file is enough to say what it is.
 * @returns {Promise<Reading>}
 */
export async function read(variant, board, choices, limit) {
  const query = new URLSearchParams(choices.map((id) => ["choose", id]));
  const offline = gettext("Reading a board needs the connection.");
  const broken = gettext("The server had an error, and did not read the board. Try again soon.");
  const whole = new Blob([board]);
  const sent = whole.slice(0, limit);
  const { status, body } = await post(`/boards/${variant.id}?${query}`, sent, offline).catch(
    (error) => {
      if (!(error instanceof Unreachable)) throw error;
      // An answer that is not JSON did arrive, so the connection is not what is lacking.
      const text = error.cause instanceof SyntaxError ? broken : offline;
      return { status: 0, body: { text } };
    },
  );
  // Codes such as "is-image" name a kind of file, which says more than its length does.
  if (whole.size > limit && !body.code?.startsWith("is-")) {
    throw new Error(
      gettext("This is too long for a board: the limit is %(limit)s bytes.", { limit }),
    );
  }
  if (status === 200) return body;
  const isRefused = status === 422;
  if (!isRefused && typeof board === "string" && readIfValid(variant, board))
    return { board, texts: [] };
  if (status === 401 || status === 403) throw new Error(gettext("Reading a board needs cookies."));
  throw new Error(status >= 500 && status !== 503 ? broken : refusalText(body), { cause: body });
}
