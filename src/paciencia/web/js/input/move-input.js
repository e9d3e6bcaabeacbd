/**
 * Turns what the player picks up, puts down or clicks into a move, or a refusal. Pointer and
 * keyboard both act through this, so they cannot disagree.
 *
 * @import { Messages } from "../table/messages.js"
 * @import { Session } from "../game/session.js"
 * @import { Move, Position, Shift } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 * @import { Drawing } from "../view/drawing.js"
 * @import { Place } from "../view/layout.js"
 */
import { choicesFor, clickMove, whyNoChoice } from "../game/choices.js";
import { gettext } from "../i18n.js";
import { isSource, targetOf } from "../rules/piles.js";
import { landingPile } from "../rules/position.js";
import { refusal, refuseLift } from "../rules/rules.js";
import { pileName, runName } from "../words.js";

/**
 * @param {Position} position
 * @param {Shift} move
 * @returns {Place} the card or empty space on which the move would land
 */
export const landingOf = (position, move) => ({ pile: landingPile(position, move), count: 0 });

export class MoveInput {
  /** @type {Place | null} */
  held = null;
  /** @type {Place[]} where the held cards may go */
  targets = [];
  /** @type {Move | null} what a hint is pointing at, which a click on its cards plays */
  hinted = null;
  /** Whether the held cards are being dragged, in which case only the player lets them go. */
  dragging = false;
  /** @type {(move: Move) => boolean} whether the coach stops a legal move, to warn of it */
  intercept = () => false;
  #session;
  #drawing;
  #messages;

  /**
   * @param {Session} session
   * @param {Drawing} drawing
   * @param {Messages} messages
   */
  constructor(session, drawing, messages) {
    this.#session = session;
    this.#drawing = drawing;
    this.#messages = messages;
    session.onChange(() => {
      this.hinted = null;
      this.release();
    });
  }

  /**
   * Play a card where a click would, or deal from the stock.
   * @param {Place} place
   * @returns {boolean} whether a legal move was made, even one that is intercepted
   */
  play({ pile, count }) {
    if (pile === "stock") return this.#attempt("deal");
    const { position } = this.#session;
    if (!count || !isSource(position.variant, pile)) return false;
    const { hinted } = this;
    const isHinted = hinted && hinted !== "deal" && hinted.from === pile && count <= hinted.count;
    const move = isHinted ? hinted : clickMove(position, pile, count);
    if (move) return this.#attempt(move);
    this.#refuse(whyNoChoice(position, pile, count), [{ pile, count }]);
    return false;
  }

  /**
   * Pick cards up or, with some already held, put them down.
   * @param {Place} place
   * @returns {boolean} whether a legal move was made, even one that is intercepted
   */
  choose(place) {
    if (this.held) return this.putDown(place.pile);
    if (place.pile === "stock") return this.#attempt("deal");
    if (this.pickUp(place)) this.#drawing.mark("held", [place]);
    return false;
  }

  /** @param {Place} place */
  canLift({ pile, count }) {
    return count > 0 && !refuseLift(this.#session.position, pile, count);
  }

  /**
   * @param {Place} place
   * @returns {boolean} whether the cards are now held
   */
  pickUp({ pile, count }) {
    this.release();
    const { position } = this.#session;
    if (!count || !isSource(position.variant, pile)) return false;
    const reason = refuseLift(position, pile, count);
    if (reason) {
      this.#refuse(reason, [{ pile, count }]);
      return false;
    }
    this.held = { pile, count };
    this.targets = choicesFor(position, pile, count).map((move) => landingOf(position, move));
    this.#drawing.mark("hint-from", []);
    this.#drawing.mark("open", this.targets);
    const cards = runName(position, pile, count);
    const piles = this.targets.map((target) => pileName(target.pile));
    this.#messages.say(
      piles.length
        ? gettext("Holding the %(cards)s. It can go to %(piles)s.", { cards, piles })
        : gettext("Holding the %(cards)s. It has nowhere to go.", { cards }),
    );
    return true;
  }

  /**
   * @param {Pile} pile
   * @returns {boolean} whether a legal move was made, even one that is intercepted
   */
  putDown(pile) {
    const { held } = this;
    this.release();
    const to = targetOf(pile);
    if (held && to !== targetOf(held.pile) && to !== "stock" && to !== "waste") {
      return this.#attempt({ from: held.pile, to, count: held.count });
    }
    this.#messages.say(gettext("Put back."));
    return false;
  }

  /** Put back cards that were picked up by a tap or a key. A drag goes on. */
  putBack() {
    if (!this.dragging) this.release();
  }

  release() {
    this.dragging = false;
    this.held = null;
    this.targets = [];
    for (const mark of /** @type {const} */ (["held", "open", "aimed"]))
      this.#drawing.mark(mark, []);
  }

  /** @param {Move} move */
  #attempt(move) {
    const { position, paused } = this.#session;
    if (paused) return false;
    const reason = refusal(position, move);
    if (!reason) {
      if (!this.intercept(move)) this.#session.play(move);
    } else if (move === "deal") {
      const blocking = position.variant.rules.blockingDeal(position);
      this.#refuse(
        reason,
        blocking.map((pile) => ({ pile, count: 0 })),
      );
    } else {
      this.#refuse(reason, [{ pile: move.from, count: move.count }]);
    }
    return !reason;
  }

  /**
   * @param {string} reason
   * @param {Place[]} causes
   */
  #refuse(reason, causes) {
    this.#messages.show(reason, {
      tone: "refusal",
      onClear: () => this.#drawing.mark("refused", []),
    });
    this.#drawing.mark("refused", causes);
    for (const sprite of causes.flatMap((place) => this.#drawing.spritesAt(place))) sprite.shake();
  }
}
