/**
 * The table's input, which chooses a card instead of moving it while one is being corrected.
 *
 * @import { Session } from "../../game/session.js"
 * @import { Table } from "../../main.js"
 * @import { Messages } from "../../table/messages.js"
 * @import { Drawing } from "../../view/drawing.js"
 * @import { Place } from "../../view/layout.js"
 * @import { AlongSession } from "./session.js"
 */
import { Keyboard } from "../../input/keyboard.js";
import { MoveInput } from "../../input/move-input.js";
import { Pointer } from "../../input/pointer.js";
import { Settings } from "../../settings.js";
import { faceUp } from "./game.js";

class CorrectingInput extends MoveInput {
  #session;

  /** @param {AlongSession} session @param {Drawing} drawing @param {Messages} messages */
  constructor(session, drawing, messages) {
    super(asTableSession(session), drawing, messages);
    this.#session = session;
  }

  /** @param {Place} place */
  play(place) {
    return this.#session.isCorrecting ? this.#point(place) : super.play(place);
  }

  /** @param {Place} place */
  choose(place) {
    return this.#session.isCorrecting ? this.#point(place) : super.choose(place);
  }

  /** @param {Place} place */
  canLift(place) {
    return !this.#session.isCorrecting && super.canLift(place);
  }

  /** @param {Place} place */
  pickUp(place) {
    return !this.#session.isCorrecting && super.pickUp(place);
  }

  /** @param {Place} place */
  #point({ pile, count }) {
    const spot = faceUp(this.#session.position).find(
      (it) => it.pile === pile && it.count === count,
    );
    if (spot?.card.rank) this.#session.correct(true, spot);
    return false;
  }
}

/** Input needs only `position`, `paused`, `play` and `onChange`. @param {AlongSession} session */
const asTableSession = (session) => /** @type {Session} */ (/** @type {unknown} */ (session));

/** @param {AlongSession} session @param {Drawing} drawing @param {Messages} messages */
export function attachInput(session, drawing, messages) {
  const input = new CorrectingInput(session, drawing, messages);
  const chosen = new Settings();
  // A tap must reach the card to correct, even for a player whose taps move nothing.
  const settings = /** @type {Settings} */ ({
    get values() {
      return { ...chosen.values, autoplay: chosen.values.autoplay || session.isCorrecting };
    },
  });
  /** @type {Table} */
  const table = { session: asTableSession(session), drawing, messages, input, settings };
  new Pointer(table);
  return { input, settings, keyboard: new Keyboard(table) };
}
