/**
 * What the table tells the player: one line in a strip of its own, where it never covers a card,
 * and a live region for screen readers.
 *
 * @typedef {object} Manner
 * @property {"plain" | "refusal" | "hint"} [tone] a hint stays until the position changes
 * @property {string} [note] small print
 * @property {string} [spoken] more, for screen readers alone
 * @property {{label: string, run: () => void}} [action]
 * @property {() => void} [onClear]
 */
import { addBox, byId, write } from "../dom.js";

const READING_MS_PER_LETTER = 55;
const ANNOUNCEMENTS_KEPT = 6;

export class Messages {
  /** @type {Manner} */
  #manner = {};
  #timer = 0;

  constructor() {
    byId("message-action").addEventListener("click", () => this.#manner.action?.run());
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
    write("message-text", text);
    write("message-note", note);
    write("message-action", action?.label ?? "");
    byId("message-action").hidden = !action;
    byId("message").dataset.tone = tone;
    byId("message").hidden = false;
    this.say([text, spoken, note].filter(Boolean).join(" "));
    if (tone === "hint" || action) return;
    this.#timer = setTimeout(() => this.clear(), 2000 + text.length * READING_MS_PER_LETTER);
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
  }
}
