/**
 * What the table tells the player: one line in a strip of its own, where it never covers a card,
 * and a live region for screen readers.
 *
 * @typedef {object} MessageOptions
 * @property {"plain" | "refusal" | "hint" | "move"} [tone] the last two stay until the position changes
 * @property {string} [note] small print
 * @property {string} [spoken] more, for screen readers alone
 * @property {boolean} [silent] not announced
 * @property {{label: string, run?: () => void, command?: string}} [action] a button
 * @property {() => void} [onClear]
 */
import { addBox, byId, update, write } from "../dom.js";
import { nameOf, RANK_LETTERS, rankSign, SUITS, shownSuit } from "../rules/cards.js";

const READING_MS_PER_LETTER = 55;
const ANNOUNCEMENTS_KEPT = 6;
const RANK_SIGNS = [...RANK_LETTERS].map(rankSign);
const SUIT_SIGNS = "♣♦♥♠";
const PACK = [...SUITS].flatMap((suit) =>
  RANK_SIGNS.map((_, index) => ({ id: 0, rank: index + 1, suit })),
);

export class Messages {
  /** @type {MessageOptions} */
  #options = {};
  #timer = 0;

  constructor() {
    byId("message-action").addEventListener("click", (event) => {
      const run = this.#options.action?.run;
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
   * @param {MessageOptions} [options]
   */
  show(text, options = {}) {
    this.clear();
    this.#options = options;
    const { tone = "plain", note = "", spoken = "", action } = options;
    byId("message-text").replaceChildren(...withCardsMarked(text));
    write("message-note", note);
    write("message-action", action?.label ?? "");
    update(byId("message-action"), {
      "data-command": action?.command ?? null,
      "data-repeats": tone === "move" ? "" : null,
    });
    byId("message-action").hidden = !action;
    byId("message").dataset.tone = tone;
    byId("message").hidden = false;
    if (!options.silent) this.say([text, spoken, note].filter(Boolean).join(" "));
    const stays = tone === "hint" || tone === "move";
    if (stays) this.#makeRoom();
    if (stays || action) return;
    this.#timer = setTimeout(() => this.clear(), 2000 + text.length * READING_MS_PER_LETTER);
  }

  /** @param {string} text */
  isShowing(text) {
    return !byId("message").hidden && byId("message-text").textContent === text;
  }

  /**
   * @param {unknown} error whose message is meant for the player
   * @param {MessageOptions["action"]} [action]
   */
  showError(error, action) {
    this.show(error instanceof Error ? error.message : String(error), { tone: "refusal", action });
  }

  clear() {
    clearTimeout(this.#timer);
    this.#options.onClear?.();
    this.#options = {};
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
 * Wraps each card's name, in whatever language, so that a small screen can shorten it to "Q♥".
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
function withCardsMarked(text) {
  const card = PACK.find((each) => text.includes(String(nameOf(each))));
  if (!card) return [text];
  const name = String(nameOf(card));
  const at = text.indexOf(name);
  const span = document.createElement("span");
  // A case may add an ending to the name.
  span.textContent = name + text.slice(at + name.length).match(/^\p{L}*/u);
  span.dataset.short = RANK_SIGNS[card.rank - 1] + SUIT_SIGNS[SUITS.indexOf(shownSuit(card.suit))];
  const [before, after] = [text.slice(0, at), text.slice(at + span.textContent.length)];
  return [...withCardsMarked(before), span, ...withCardsMarked(after)];
}
