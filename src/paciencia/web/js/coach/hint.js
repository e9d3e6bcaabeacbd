/**
 * The Hint button: finds advice for the position, and shows it for what it is worth.
 *
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Move } from "../rules/position.js"
 * @import { Coach } from "./coach.js"
 * @import { Ask } from "./solver.js"
 */
import { landingOf } from "../input/hand.js";
import { readMove } from "../rules/notation.js";
import { adviceText } from "../words.js";
import { Lines } from "./lines.js";
import { COULD_NOT_TELL, peekNote, pointOut, reasonedText, tellVerdict } from "./telling.js";

const CONSENT = ["Take a hint?", "Show the hint"];

export class Hint {
  /** The latest fair line alone: it promises no win, so it must never mix with those that do. */
  #fair = new Lines();
  #coach;
  #keyboard;

  /**
   * @param {Coach} coach
   * @param {Keyboard} keyboard
   */
  constructor(coach, keyboard) {
    this.#coach = coach;
    this.#keyboard = keyboard;
  }

  give() {
    const { session, settings } = this.#coach.table;
    return settings.values.fairHints && session.position.variant.family === "spider"
      ? this.#coach.consult("Looking for a good move…", (ask) => this.#findFair(ask), CONSENT)
      : this.#coach.consult("Looking for a way to win…", (ask) => this.#find(ask), CONSENT);
  }

  /**
   * Recommend a move: mark it, put the cursor on it, and offer to play it.
   * @param {Move} move
   * @param {string} text
   * @param {string} note
   */
  offer(move, text, note) {
    const { table } = this.#coach;
    const { session, drawing, hand } = table;
    const action = { label: "Play it", run: () => hand.objects(move) || session.play(move) };
    const from = pointOut(table, move, text, { note, action });
    this.#keyboard.point(from);
    if (move === "deal") return;
    const { origin } = drawing.spotOf(landingOf(session.position, move));
    for (const sprite of drawing.spritesAt(from)) sprite.lean(origin);
  }

  /** @param {Ask} ask */
  async #find(ask) {
    const coach = this.#coach;
    const guess = await coach.findWay(ask);
    return () => {
      const { position, game } = coach.table.session;
      const line = coach.wayToWin();
      if (line.length) return this.offer(line[0], reasonedText(position, line), peekNote(position));
      if (!guess || coach.knowledge.verdict(game) !== "unknown") return tellVerdict(coach);
      const note = `${COULD_NOT_TELL} ${peekNote(position)}`.trim();
      this.offer(guess, `A guess: ${adviceText(position, guess)}`, note);
    };
  }

  /** @param {Ask} ask */
  async #findFair(ask) {
    const { session, messages } = this.#coach.table;
    const { position } = session;
    if (!this.#fair.nextMove(position)) {
      const { line } = await ask("fair-hints", position);
      this.#fair = new Lines();
      this.#fair.learn(position, line.map(readMove));
    }
    const line = this.#fair.from(position);
    const note = "A fair hint, from only the cards that you can see.";
    // What comes of a deal depends on the stock, so no reason may rest on one.
    const seen = line.filter((move) => move !== "deal");
    return () => {
      if (!line.length) return messages.show("No move looks of any use.", { tone: "hint", note });
      const text = seen.length ? reasonedText(position, seen) : adviceText(position, "deal");
      this.offer(line[0], text, note);
    };
  }
}
