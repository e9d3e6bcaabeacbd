/**
 * The page of Solve my board: it has a board read, and then asks for the verdict.
 *
 * @import { Outcome } from "./judge.js"
 * @import { Fault, Reading } from "./reader.js"
 * @typedef {object} Answer what the page says of a board, kept so that Back finds it there
 * @property {string} variant
 * @property {string} language
 * @property {Reading} reading
 * @property {Outcome} [outcome]
 */
import { byId, update, write } from "../dom.js";
import { listed, ngettext } from "../i18n.js";
import { readBoard } from "../rules/notation.js";
import { loadVariant } from "../rules/variant.js";
import { prepareForOffline } from "../sync/offline.js";
import { StorageArea } from "../sync/storage.js";
import { savedGames } from "./along/saved.js";
import { Picker } from "./picker.js";
import { showQuestions } from "./questions.js";
import { read } from "./reader.js";
import { attachPositionDialog } from "./sharing.js";
import { inTheirSuits, ourSuits, suitsInUse, useSuits } from "./suits.js";
import { findOutcome, showBoard, showOutcome } from "./verdict.js";

const variant = await loadVariant();
/** @type {HTMLFormElement} */
const form = byId("entry");
/** @type {HTMLTextAreaElement} */
const field = byId("text");
const way = /** @type {RadioNodeList} */ (form.elements.namedItem("way"));
const limit = Number(form.dataset.limit);
/** The text is kept for all games at once, since the wrong game is a common reason for a fault. */
const tab = new StorageArea("sessionStorage");
/** An answer holds only for this, since the same letters may be other cards in another. */
const language = document.documentElement.lang;
const picker = new Picker(variant, forgetAnswer);
const share = attachPositionDialog();
let asking = new AbortController();

/** An answer must never stand beside a board that it is not about. */
function forgetAnswer() {
  asking.abort();
  asking = new AbortController();
  tab.remove("answer");
  byId("result").hidden = true;
  byId("questions").replaceChildren();
  complain("");
}

/** @param {string} problem */
function complain(problem) {
  write("problem", problem);
  update(field, { "aria-invalid": problem ? "true" : null });
}

/** @param {Blob} [file] @param {string[]} [choices] answers to the reader's questions */
async function solve(file, choices = []) {
  const answered = choices.length ? document.activeElement?.getAttribute("name") : null;
  forgetAnswer();
  const { signal } = asking;
  const isText = way.value === "text";
  try {
    const board = file ?? (isText ? field.value : picker.text);
    // The picker writes our own letters and marks what is face down, so the reader need not ask.
    const reading = await read(
      variant,
      board,
      isText ? choices : ["as-marked", "english-letters"],
      limit,
    );
    signal.throwIfAborted();
    const judging = showAnswer({ variant: variant.id, language, reading }, file);
    /** @type {HTMLElement | null} */
    const radio = byId("assumptions").querySelector(`[name="${answered}"]:checked`);
    (radio ?? byId("verdict")).focus({ preventScroll: true });
    byId("result").scrollIntoView({ block: "start" });
    await judging;
  } catch (error) {
    if (signal.aborted) return;
    const { message, cause } = /** @type {Error} */ (error);
    const { params, questions = [] } = /** @type {Fault} */ (cause ?? {});
    const { lines = [], fault } = params ?? {};
    complain(isText || !fault ? message : inColumns(lines.map(Number), fault.text));
    showQuestions(byId("questions"), questions, (chosen) => solve(file, chosen));
    if (isText) pointAt(Number(lines[0]));
  }
}

/** @param {Answer} answer @param {Blob} [file] that it was read from */
async function showAnswer(answer, file) {
  const { signal } = asking;
  const { board, texts, suits, questions = [] } = answer.reading;
  const position = readBoard(variant, board);
  const isText = way.value === "text";
  if (isText) {
    const theirs = ourSuits(variant).map((suit) => suits?.[suit] ?? suit);
    useSuits(variant, theirs.join(""));
    picker.load(position, suitsInUse(variant));
  }
  byId("as-read").hidden = !isText;
  showQuestions(byId("assumptions"), questions, (chosen) => solve(file, chosen));
  showBoard(position, texts);
  tab.set("answer", answer);
  const outcome = answer.outcome ?? (await findOutcome(position, signal));
  signal.throwIfAborted();
  showOutcome(outcome);
  if (outcome.kind !== "failed") tab.set("answer", { ...answer, outcome });
}

/** A picked board is sent as text that ends in a line for each column.
 * @param {number[]} lines @param {string} fault */
function inColumns(lines, fault) {
  const above = picker.text.trimEnd().split("\n").length - variant.columns;
  const columns = lines.map((line) => line - above);
  if (!columns.every((column) => column > 0)) return fault;
  const values = { columns: listed(columns), fault };
  return ngettext(
    "Column %(columns)s: %(fault)s",
    "Columns %(columns)s: %(fault)s",
    columns.length,
    values,
  );
}

/** Select the line that a complaint begins with.
 * @param {number} number */
function pointAt(number) {
  const lines = field.value.split("\n");
  if (!(number <= lines.length)) return;
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  field.focus({ preventScroll: true });
  field.setSelectionRange(start, start + lines[number - 1].length);
}

/** @param {string} text */
function setText(text) {
  field.value = text;
  remember();
}

function remember() {
  byId("by-text").hidden = way.value !== "text";
  byId("by-cards").hidden = way.value === "text";
  if (way.value === "cards") picker.draw();
  // Once there is a board, an example would only put it at risk.
  byId("example").hidden = field.value.trim() !== "";
  tab.set("solve", { way: way.value, text: field.value });
}

/** @param {File} file */
function open(file) {
  // This is only for show, and for mending: unlike `File.text`, it heeds a byte order mark.
  const reader = new FileReader();
  reader.addEventListener("loadend", () => {
    const text = String(reader.result ?? "");
    if (file.size <= limit && !text.includes("\0")) setText(text);
    void solve(file);
  });
  reader.readAsText(file.slice(0, limit));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void solve();
});
form.addEventListener("input", ({ target }) => {
  if (target !== field && /** @type {HTMLInputElement} */ (target).name !== "way") return;
  forgetAnswer();
  remember();
  if (way.value === "cards") picker.keepInView();
});
byId("file").addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (input.files?.[0]) open(input.files[0]);
  input.value = "";
});
byId("example").addEventListener("click", () => {
  setText(field.placeholder);
  void solve();
});
byId("share").addEventListener("click", () => share(inTheirSuits(tab.get("answer").reading.board)));

field.placeholder = inTheirSuits(field.placeholder);
const linked = new URLSearchParams(location.search).get("board");
const [kept, answer] = [tab.get("solve"), tab.get("answer")];
way.value = linked === null && kept?.way === "cards" ? "cards" : "text";
setText(linked ?? (field.value || String(kept?.text ?? "")));
byId("resume").hidden = savedGames(variant)[0]?.isWon ?? true;
void prepareForOffline(form.dataset.along);
if (linked !== null) {
  // From here on the field holds the board, and a reload must not undo what is mended there.
  history.replaceState(null, "", location.pathname);
  void solve();
} else if (answer?.variant === variant.id && answer.language === language) {
  // It fails only when an edit calls it off.
  showAnswer(answer).catch(() => {});
  // The browser would restore its place before the answer is there to hold it.
  const [visit] = performance.getEntriesByType("navigation");
  if (visit instanceof PerformanceNavigationTiming && visit.type === "back_forward") {
    history.scrollRestoration = "manual";
    byId("result").scrollIntoView({ block: "start" });
  }
}
