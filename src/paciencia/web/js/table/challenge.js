/**
 * "Challenge a friend": a link to a deal that carries the result to beat, and no card or move.
 * Anyone can write such a link, so nothing is taken from it but a few bounded numbers.
 *
 * @import { Table } from "../main.js"
 * @import { SavedGame } from "../sync/index.js"
 * @typedef {{moves: number, seconds: number | null, score: number | null, helped: boolean}} Result
 *   with null for a figure that the game lacks, or that its player has hidden
 */
import { copyField } from "../clipboard.js";
import { byId, write } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { local } from "../sync/storage.js";
import { addressOf, readAddress, takeFromAddress } from "./address.js";

const PARAMETER = "beat";
/** Moves, seconds, score, and `h` for a win with help: `97_252_1203_u`, or `97___h`. */
const FORM = /^([1-9]\d{0,4})_(\d{1,7})?_(-?\d{1,6})?_([hu])$/;
const CHALLENGES_KEPT = 20;

/** @param {Result} result */
function writeResult({ moves, seconds, score, helped }) {
  return [moves, seconds, score, helped ? "h" : "u"].join("_");
}

/** @param {string} text @returns {Result | undefined} */
function readResult(text) {
  const [, moves, seconds, score, help] = FORM.exec(text) ?? [];
  if (!moves) return undefined;
  const figure = (/** @type {string | undefined} */ digits) => (digits ? Number(digits) : null);
  const helped = help === "h";
  return { moves: Number(moves), seconds: figure(seconds), score: figure(score), helped };
}

/** @returns {[deal: string, result: string][]} the latest first */
const kept = () => local.get("challenges") ?? [];

/** @param {{variant: string, deal: string}} game */
const nameOf = ({ variant, deal }) => `${variant} ${deal}`;

/** @param {SavedGame} saved @returns {Result | undefined} a friend's, on this deal */
export function challengeOn(saved) {
  return readResult(kept().find(([name]) => name === nameOf(saved))?.[1] ?? "");
}

/**
 * Keep the address's challenge, and show the result to beat whenever its deal is on the table.
 * @param {Table} table
 */
export function followChallenges({ session, messages }) {
  if (session.store.daily) return;
  const [text, asked] = [new URLSearchParams(location.search).get(PARAMETER), readAddress()];
  if (takeFromAddress(PARAMETER)) {
    if (text && readResult(text) && asked && "number" in asked) {
      const name = nameOf({ variant: session.saved.variant, deal: asked.number });
      const others = kept().filter(([other]) => other !== name);
      local.set("challenges", [[name, text], ...others].slice(0, CHALLENGES_KEPT));
    } else {
      messages.show(gettext("The result in this link is damaged, so there is none to beat."));
    }
  }
  const show = () => {
    const moves = challengeOn(session.saved)?.moves;
    byId("to-beat").hidden = !moves;
    if (!moves) return;
    write("to-beat", ngettext("To beat: %(count)s move", "To beat: %(count)s moves", moves));
    if (session.game.started) return;
    const invitation = ngettext(
      "Your friend won this deal in %(count)s move. Can you match that?",
      "Your friend won this deal in %(count)s moves. Can you beat that?",
      moves,
    );
    messages.show(invitation, { tone: "hint" });
  };
  session.onChange(({ kind }) => (kind === "deal" || kind === "resume") && show());
  show();
}

/** @param {Table} table @param {Result} result */
export async function sendChallenge({ session, messages }, result) {
  /** @type {HTMLTextAreaElement} */
  const field = byId("challenge-text");
  const text = ngettext(
    "I won this deal of %(game)s in %(count)s move. Can you match that?",
    "I won this deal of %(game)s in %(count)s moves. Can you beat that?",
    result.moves,
    { game: field.dataset.game ?? "" },
  );
  const url = `${location.origin}${addressOf(session.saved)}&${PARAMETER}=${writeResult(result)}`;
  // On a phone, people expect its own list of apps. Elsewhere they expect to paste.
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const isDone = await navigator.share({ text, url }).then(
      () => true,
      (error) => error.name === "AbortError",
    );
    if (isDone) return;
  }
  field.value = `${text}\n${url}`;
  messages.show(
    (await copyField(field))
      ? gettext("Copied your challenge. Paste it to a friend.")
      : gettext("Your challenge is selected, ready to copy."),
  );
}
