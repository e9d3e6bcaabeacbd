/**
 * What the table tells the player: one line in a strip of its own, where it never covers a card,
 * and a live region for screen readers.
 *
 * @typedef {object} Manner
 * @property {"plain" | "refusal" | "hint"} [tone] a hint stays until the position changes
 * @property {string} [note] small print
 * @property {string} [spoken] more, for screen readers alone
 * @property {boolean} [silent] not announced
 * @property {{label: string, run?: () => void, command?: string}} [action]
 * @property {() => void} [onClear]
 */
import { addBox, byId, update, write } from "../dom.js";

const READING_MS_PER_LETTER = 55;
const ANNOUNCEMENTS_KEPT = 6;

export class Messages {
  /** @type {Manner} */
  #manner = {};
  #timer = 0;

  constructor() {
    byId("message-action").addEventListener("click", (event) => {
      const run = this.#manner.action?.run;
      // It may bring up another message, whose command this click must not go on to run.
      if (run) event.stopPropagation();
      run?.();
    });
  }

  /**
   * Speak without showing. Each is a new node, so the same words twice are spoken twice.
   * @param {string} text
   */
  say(text) {
    const log = byId("announcements");
    addBox("", log).textContent = text;
    if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
  }

  /**
   * @param {string} text
   * @param {Manner} [manner]
   */
  show(text, manner = {}) {
    this.clear();
    this.#manner = manner;
    const { tone = "plain", note = "", spoken = "", action } = manner;
    byId("message-text").replaceChildren(...withCards(text));
    write("message-note", note);
    write("message-action", action?.label ?? "");
    update(byId("message-action"), { "data-command": action?.command ?? null });
    byId("message-action").hidden = !action;
    byId("message").dataset.tone = tone;
    byId("message").hidden = false;
    if (!manner.silent) this.say([text, spoken, note].filter(Boolean).join(" "));
    if (tone === "hint") this.#makeRoom();
    if (tone === "hint" || action) return;
    this.#timer = setTimeout(() => this.clear(), 2000 + text.length * READING_MS_PER_LETTER);
  }

  /** @param {string} text */
  isShowing(text) {
    return !byId("message").hidden && byId("message-text").textContent === text;
  }

  /**
   * @param {unknown} error whose message is meant for the player
   * @param {Manner["action"]} [action]
   */
  showError(error, action) {
    this.show(error instanceof Error ? error.message : String(error), { tone: "refusal", action });
  }

  clear() {
    clearTimeout(this.#timer);
    this.#manner.onClear?.();
    this.#manner = {};
    byId("message").hidden = true;
    byId("table").style.bottom = "";
  }

  /** On a small screen a long hint rises above its strip, and any card there must give way. */
  #makeRoom() {
    const table = byId("table");
    const { top } = byId("message").getBoundingClientRect();
    const stage = table.getBoundingClientRect();
    if (top <= stage.top || top >= stage.bottom) return;
    const cards = [...table.querySelectorAll(".card")];
    if (!cards.some((card) => card.getBoundingClientRect().bottom > top)) return;
    table.style.bottom = `${Math.ceil(stage.bottom - top)}px`;
  }
}

/**
 * Marks each "Queen of hearts", which a small screen shortens to "Q♥".
 * @param {string} text
 */
function withCards(text) {
  const parts = text.split(/((?:\d+|Ace|Jack|Queen|King) of (?:clubs|diamonds|hearts|spades))/);
  return parts.map((words, index) => {
    if (index % 2 === 0) return words;
    const [rank, suit] = words.split(" of ");
    const span = document.createElement("span");
    Object.assign(span.dataset, { suit, rank: Number(rank) ? rank : rank[0] });
    span.textContent = words;
    return span;
  });
}
