/**
 * The Hint button: finds advice for the position, and shows it for what it is worth.
 *
 * @import { Game } from "../game/game.js"
 * @import { Keyboard } from "../input/keyboard.js"
 * @import { Move } from "../rules/position.js"
 * @import { Coach } from "./coach.js"
 * @import { Inquiry } from "./solver.js"
 */
import { gettext } from "../i18n.js";
import { landingOf } from "../input/move-input.js";
import { hasWaste } from "../rules/piles.js";
import { adviceText, hiddenCardsNote, moveText, paragraph } from "./advice.js";
import { drawsAhead, Lines } from "./lines.js";
import { pointOut } from "./marks.js";
import { COULD_NOT_TELL, NEW_DEAL, TAKE_BACK, tellVerdict } from "./verdicts.js";

export class Hint {
  /** The latest fair line alone: it promises no win, so it must never mix with those that do. */
  #fair = new Lines();
  /** @type {(() => void) | null} goes on with a hint to draw, once the player has drawn */
  #afterDraw = null;
  #coach;
  #keyboard;

  /**
   * @param {Coach} coach
   * @param {Keyboard} keyboard
   */
  constructor(coach, keyboard) {
    this.#coach = coach;
    this.#keyboard = keyboard;
    coach.table.session.onChange((change) => {
      const goOn = this.#afterDraw;
      this.#afterDraw = null;
      if (change.kind === "move" && change.step.move === "deal" && !change.unasked.length) goOn?.();
    });
  }

  give() {
    const { session, settings } = this.#coach.table;
    const consent = { question: gettext("Take a hint?"), yes: gettext("Show the hint") };
    const waiting = gettext("Looking for a good move…");
    return settings.values.fairHints && session.position.variant.hidesCards
      ? this.#coach.help((inquiry) => this.#findFair(inquiry), { consent, waiting })
      : this.#coach.help((inquiry) => this.#find(inquiry), { consent });
  }

  /**
   * Recommend a line's first move: mark it, put the cursor on it, and offer to play it. Drawing
   * until a card shows is one hint, which stays up meanwhile and then points at that card.
   * @param {Move[]} line
   * @param {string} text
   * @param {string} note
   * @param {boolean} [silent] whether it has been announced already
   */
  offer(line, text, note, silent = false) {
    const { table } = this.#coach;
    const { session, drawing, input } = table;
    const { position } = session;
    const [[move, ...rest], draws] = [line, drawsAhead(line)];
    const run = () => {
      if (input.intercept(move)) return;
      session.play(move);
      for (let left = draws - 1; left > 0 && this.#afterDraw; left -= 1) session.play(move);
    };
    const onClear = () => {
      // Another message has taken its place.
      if (session.position === position) this.#afterDraw = null;
    };
    const action = { label: gettext("Play it"), run };
    const from = pointOut(table, move, text, { note, action, silent, onClear });
    const goOn = () => this.offer(rest, adviceText(session.position, rest), note, draws > 1);
    this.#afterDraw = draws ? goOn : null;
    this.#keyboard.point(from);
    if (move === "deal") return;
    const { origin } = drawing.laidPile(landingOf(session.position, move));
    for (const sprite of drawing.spritesAt(from)) sprite.lean(origin);
  }

  /** @param {Inquiry} inquiry */
  async #find(inquiry) {
    const coach = this.#coach;
    const guess = await coach.findWay(inquiry);
    return () => {
      const { position, game } = coach.table.session;
      const [line, note] = [coach.wayToWin(), hiddenCardsNote(position)];
      if (line.length) return this.offer(line, adviceText(position, line), note);
      if (!guess || coach.knowledge.verdict(game) !== "unknown") return tellVerdict(coach);
      const text = gettext("A guess: %(advice)s", { advice: moveText(position, guess) });
      this.offer([guess], text, paragraph(COULD_NOT_TELL, coach.knowledge.reason(position), note));
    };
  }

  /** @param {Inquiry} inquiry */
  async #findFair(inquiry) {
    const { session, messages } = this.#coach.table;
    const { position, game, store } = session;
    const stockSeen = hasTurnedOver(game);
    if (!this.#fair.nextMove(position)) {
      const found = await this.#coach.solver.fairLine(position, stockSeen, inquiry);
      this.#fair = new Lines();
      this.#fair.learn(position, found);
    }
    const line = this.#fair.from(position);
    const note = gettext("A fair hint, from only the cards that you can see.");
    if (!line.length) {
      const afresh = store.daily ? undefined : NEW_DEAL;
      const action = game.done.length ? TAKE_BACK : afresh;
      return () =>
        messages.show(gettext("No move looks of any use."), { tone: "hint", note, action });
    }
    if (
      line[0] === "deal" &&
      hasWaste(position.variant) &&
      !stockSeen &&
      position.piles.stock.length
    ) {
      return () => this.#lookThroughStock(note);
    }
    // What comes of a last deal depends on cards not yet seen, so no reason may rest on it.
    const seen = line.slice(0, line.findLastIndex((move) => move !== "deal") + 1);
    const text = seen.length ? adviceText(position, seen) : moveText(position, "deal");
    return () => this.offer(line, text, note);
  }

  /**
   * One hint, which stays up to the end of the stock. Play it draws once, so that each card is seen.
   * @param {string} note
   * @param {boolean} [silent]
   */
  #lookThroughStock(note, silent = false) {
    if (!this.#coach.table.session.position.piles.stock.length) return;
    this.offer(["deal"], gettext("Look through the stock first."), note, silent);
    this.#afterDraw = () => this.#lookThroughStock(note, true);
  }
}

/** Whether the player has been through the stock. @param {Game} game */
const hasTurnedOver = ({ done }) =>
  done.some(({ before, move }) => move === "deal" && !before.piles.stock.length);
