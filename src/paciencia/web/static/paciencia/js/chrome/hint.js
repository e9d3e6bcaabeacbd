/**
 * The Hint button: finds advice for the position, and shows it for what it is worth.
 *
 * @import { Advice } from "../game/hints.js"
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Table } from "../main.js"
 * @import { Move } from "../rules/position.js"
 */
import { Hints } from "../game/hints.js";
import { landingOf } from "../input/hand.js";
import { writeBoard } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { adviceText, routeText } from "../words.js";

export class Hint {
  /** @type {Hints | null} made at the first request, since most games never need it */
  #hints = null;
  /** @type {AbortController | null} */
  #asking = null;
  #table;
  #keyboard;

  /**
   * @param {Table} table
   * @param {Keyboard} keyboard
   */
  constructor(table, keyboard) {
    this.#table = table;
    this.#keyboard = keyboard;
    table.session.watch(({ kind }) => {
      this.#asking?.abort();
      this.#asking = null;
      if (kind === "deal" || kind === "resume") this.#hints = null;
    });
  }

  async give() {
    const { session, messages } = this.#table;
    const { position, saved, keeper } = session;
    if (session.paused || this.#asking || isWon(position)) return;
    if (!this.#hints) {
      this.#hints = new Hints(position.variant);
      if (saved.line) this.#hints.learnLine(saved.board, saved.line);
      if (saved.hint) this.#hints.learnLine(saved.hint.board, saved.hint.line);
    }
    const hints = this.#hints;
    const known = hints.adviceFor(position);
    if (known) return this.#show(known);

    const asking = new AbortController();
    this.#asking = asking;
    messages.show("Looking for a way to win…", { tone: "hint" });
    const board = writeBoard(position);
    try {
      const answer = await keeper.solve(board, asking.signal);
      // An answer for a position that the player has left would point at the wrong cards.
      if (asking.signal.aborted) return;
      if (answer.verdict === "winnable") keeper.keepHint({ board, line: answer.line });
      this.#show(hints.learn(board, answer));
    } catch (error) {
      if (!asking.signal.aborted) messages.showError(error);
    } finally {
      if (this.#asking === asking) this.#asking = null;
    }
  }

  /** @param {Advice} advice */
  #show({ verdict, move }) {
    const { session, messages, hand } = this.#table;
    const { position, game } = session;
    if (move || verdict !== "unknown") session.markHelped();
    hand.putBack();
    const hidden = position.stock.length > 0 || position.faceDown.some(Boolean);
    const peeked = hidden ? "Hint looks at the hidden cards." : "";
    if (verdict === "unwinnable") {
      const when = this.#hints?.onceWinnable ? "any more" : "from here";
      const text = game.done.length
        ? `This game cannot be won ${when}.`
        : "This deal cannot be won.";
      const action = game.done.length ? { label: "Undo", run: () => session.undo() } : undefined;
      messages.show(text, { tone: "hint", note: peeked, action });
    } else if (!move) {
      messages.show("The solver could not tell whether this can be won.", { tone: "hint" });
    } else if (verdict === "unknown") {
      const note = `The solver could not tell whether this can be won. ${peeked}`.trim();
      this.#point(move, `A guess: ${adviceText(position, move)}`, note);
    } else {
      this.#point(move, adviceText(position, move), peeked);
    }
  }

  /**
   * @param {Move} move
   * @param {string} text
   * @param {string} note
   */
  #point(move, text, note) {
    const { session, drawing, messages } = this.#table;
    const action = { label: "Play it", run: () => session.play(move) };
    const onClear = () => {
      drawing.mark("hint-from", []);
      drawing.mark("hint-to", []);
    };
    messages.show(text, { tone: "hint", note, spoken: routeText(move), action, onClear });
    const from =
      move === "deal"
        ? { pile: /** @type {const} */ ("stock"), count: session.position.stock.length }
        : { pile: move.from, count: move.count };
    drawing.mark("hint-from", [from]);
    this.#keyboard.point(from);
    if (move === "deal") return;
    const to = landingOf(session.position, move);
    drawing.mark("hint-to", [to]);
    for (const sprite of drawing.spritesAt(from)) sprite.lean(drawing.spotOf(to).origin);
  }
}
