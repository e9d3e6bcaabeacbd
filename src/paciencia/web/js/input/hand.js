/**
 * What the player is holding, and what becomes of it. Pointer and keyboard both act through this,
 * so they cannot disagree about a move or a refusal.
 *
 * @import { Messages } from "../chrome/messages.js"
 * @import { Session } from "../game/session.js"
 * @import { Move, Pile, Position, Shift } from "../rules/position.js"
 * @import { Drawing } from "../view/drawing.js"
 * @import { Place } from "../view/layout.js"
 */
import { choicesFor, refuseLift, whyNoChoice } from "../game/choices.js";
import { cardAt, SUITS } from "../rules/position.js";
import { refusal } from "../rules/rules.js";
import { runName } from "../words.js";

/**
 * @param {Position} position
 * @param {Shift} move
 * @returns {Place} the card or empty space on which the move would land
 */
export function landingOf(position, { from, to }) {
  const slot = to === "f" ? SUITS.indexOf(cardAt(position, from).suit) : 0;
  return { pile: to, slot, count: 0 };
}

export class Hand {
  /** @type {{pile: number, count: number} | null} */
  held = null;
  /** @type {Place[]} where the held cards may go */
  openings = [];
  /** @type {Move | null} what a hint is pointing at, which a click on its cards plays */
  hinted = null;
  /** Whether the held cards are being dragged, in which case only the player lets them go. */
  dragging = false;
  /** @type {(move: Move) => boolean} the coach's chance to hold a legal move back */
  objects = () => false;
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
    session.watch(() => {
      this.hinted = null;
      this.release();
    });
  }

  /**
   * Play a card where a click would, or deal from the stock.
   * @param {Place} place
   * @returns {boolean} whether a legal move was made, even one that is held back
   */
  play({ pile, count }) {
    if (pile === "stock") return this.#attempt("deal");
    if (pile === "f" || !count) return false;
    const { position } = this.#session;
    const { hinted } = this;
    const isHinted = hinted && hinted !== "deal" && hinted.from === pile && count <= hinted.count;
    const move = isHinted ? hinted : choicesFor(position, pile, count)[0];
    if (move) return this.#attempt(move);
    this.#refuse(whyNoChoice(position, pile, count), [{ pile, count }]);
    return false;
  }

  /**
   * Pick cards up or, with some in hand, put them down.
   * @param {Place} place
   * @returns {boolean} whether a legal move was made, even one that is held back
   */
  choose(place) {
    if (this.held) return this.putDown(place.pile);
    if (place.pile === "stock") return this.#attempt("deal");
    if (this.pickUp(place)) this.#drawing.mark("held", [place]);
    return false;
  }

  /** @param {Place} place */
  canLift({ pile, count }) {
    return (
      typeof pile === "number" && count > 0 && !refuseLift(this.#session.position, pile, count)
    );
  }

  /**
   * @param {Place} place
   * @returns {boolean} whether the cards are now held
   */
  pickUp({ pile, count }) {
    this.release();
    if (typeof pile !== "number" || !count) return false;
    const { position } = this.#session;
    const reason = refuseLift(position, pile, count);
    if (reason) {
      this.#refuse(reason, [{ pile, count }]);
      return false;
    }
    this.held = { pile, count };
    this.openings = choicesFor(position, pile, count).map((move) => landingOf(position, move));
    this.#drawing.mark("hint-from", []);
    this.#drawing.mark("open", this.openings);
    const names = this.openings.map(({ pile: to }) =>
      typeof to === "number" ? `column ${to + 1}` : "its foundation",
    );
    const where = names.length ? `It can go to ${names.join(", ")}.` : "It has nowhere to go.";
    this.#messages.say(`Holding the ${runName(position, pile, count)}. ${where}`);
    return true;
  }

  /**
   * @param {Pile} pile
   * @returns {boolean} whether a legal move was made, even one that is held back
   */
  putDown(pile) {
    const { held } = this;
    this.release();
    if (held && pile !== held.pile && pile !== "stock") {
      return this.#attempt({ from: held.pile, to: pile, count: held.count });
    }
    this.#messages.say("Put back.");
    return false;
  }

  /** Put back cards that were picked up by a tap or a key. A drag goes on. */
  putBack() {
    if (!this.dragging) this.release();
  }

  release() {
    this.dragging = false;
    this.held = null;
    this.openings = [];
    for (const mark of /** @type {const} */ (["held", "open", "aimed"]))
      this.#drawing.mark(mark, []);
  }

  /** @param {Move} move */
  #attempt(move) {
    const { position, paused } = this.#session;
    if (paused) return false;
    const reason = refusal(position, move);
    if (!reason && this.objects(move)) return true;
    if (!reason) this.#session.play(move);
    else if (move !== "deal") this.#refuse(reason, [{ pile: move.from, count: move.count }]);
    else this.#refuse(reason, position.stock.length ? emptyColumns(position) : []);
    return !reason;
  }

  /**
   * @param {string} reason
   * @param {Place[]} culprits
   */
  #refuse(reason, culprits) {
    this.#messages.show(reason, {
      tone: "refusal",
      onClear: () => this.#drawing.mark("refused", []),
    });
    this.#drawing.mark("refused", culprits);
    for (const sprite of culprits.flatMap((place) => this.#drawing.spritesAt(place)))
      sprite.shake();
  }
}

/**
 * @param {Position} position
 * @returns {Place[]}
 */
function emptyColumns({ columns }) {
  return columns.flatMap((cards, pile) => (cards.length ? [] : [{ pile, count: 0 }]));
}
