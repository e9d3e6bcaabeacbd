/**
 * The page of Solve my board: it has the server read a board, and then asks for the verdict.
 *
 * @typedef {{lines?: (number | object)[], fault?: {text: string}}} FaultOnLines what the server says
 *   of a fault that it can place. A long list of lines ends in a message instead of a number.
 */
import { byId, update, write } from "../dom.js";
import { gettext, listed, ngettext } from "../i18n.js";
import { readBoard } from "../rules/notation.js";
import { loadVariant } from "../rules/variant.js";
import { post, refusalText, Unreachable } from "../sync/api.js";
import { StorageArea } from "../sync/storage.js";
import { Picker } from "./picker.js";
import { showVerdict } from "./verdict.js";

const variant = await loadVariant();
/** @type {HTMLFormElement} */
const form = byId("entry");
/** @type {HTMLTextAreaElement} */
const field = byId("text");
const way = /** @type {RadioNodeList} */ (form.elements.namedItem("way"));
/** The text is kept for all games at once, since the wrong game is a common reason for a fault. */
const tab = new StorageArea("sessionStorage");
const picker = new Picker(readBoard(variant, field.placeholder), forgetAnswer);
let asking = new AbortController();

/** An answer must never stand beside a board that it is not about. */
function forgetAnswer() {
  asking.abort();
  asking = new AbortController();
  byId("result").hidden = true;
  complain("");
}

/** @param {string} problem */
function complain(problem) {
  write("problem", problem);
  update(field, { "aria-invalid": problem ? "true" : null });
}

/** @param {Blob} file @returns {Promise<{board: string, texts: string[]}>} */
async function read(file) {
  const limit = Number(form.dataset.limit);
  if (file.size > limit) {
    throw new Error(
      gettext("This is too long for a board: the limit is %(limit)s bytes.", { limit }),
    );
  }
  const { status, body } = await post(
    `/boards/${variant.id}`,
    file,
    gettext("Reading a board needs the connection."),
  );
  if (status === 401 || status === 403) throw new Error(gettext("Reading a board needs cookies."));
  if (status !== 200) throw new Error(refusalText(body), { cause: body.params });
  return body;
}

/** The server also says what it inferred, or what is wrong, but a valid board can do without it. */
async function readPicked() {
  const { text, isPlainlyValid } = picker;
  try {
    return await read(new Blob([text]));
  } catch (error) {
    if (error instanceof Unreachable && isPlainlyValid) return { board: text, texts: [] };
    throw error;
  }
}

/** @param {Blob} [file] as it was saved, for the server to make out its encoding */
async function solve(file) {
  forgetAnswer();
  const { signal } = asking;
  const isText = way.value === "text";
  try {
    const { board, texts } = await (file || isText
      ? read(file ?? new Blob([field.value]))
      : readPicked());
    signal.throwIfAborted();
    const position = readBoard(variant, board);
    if (isText) picker.load(position);
    byId("as-read").hidden = !isText;
    await showVerdict(position, texts, form.dataset.table ?? "", signal);
  } catch (error) {
    if (signal.aborted) return;
    const { message, cause } = /** @type {Error} */ (error);
    const { lines = [], fault } = /** @type {FaultOnLines} */ (cause ?? {});
    complain(isText || !fault ? message : inColumns(lines.map(Number), fault.text));
    if (isText) pointAt(Number(lines[0]));
  }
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
    if (file.size <= Number(form.dataset.limit) && !text.includes("\0")) setText(text);
    void solve(file);
  });
  reader.readAsText(file.slice(0, Number(form.dataset.limit)));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void solve();
});
form.addEventListener("input", ({ target }) => {
  if (target !== field && /** @type {HTMLInputElement} */ (target).name !== "way") return;
  forgetAnswer();
  remember();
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

const linked = new URLSearchParams(location.search).get("board");
const kept = tab.get("solve");
way.value = linked === null && kept?.way === "cards" ? "cards" : "text";
setText(linked ?? (field.value || String(kept?.text ?? "")));
if (linked !== null) {
  // From here on the field holds the board, and a reload must not undo what is mended there.
  history.replaceState(null, "", location.pathname);
  void solve();
}
