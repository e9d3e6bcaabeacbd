/**
 * The warning before a move that is known to lose. No move ever waits for the solver: it judges a
 * position's moves while the player thinks, and a move not yet known to lose is simply played.
 *
 * @import { Move } from "../rules/position.js"
 * @import { Coach } from "./coach.js"
 */
import { gettext } from "../i18n.js";
import { writeMove } from "../rules/notation.js";
import { hiddenCardsNote } from "./advice.js";
import { markMistake } from "./marks.js";

export class Warning {
  /** The move just warned of, which is played if it is made again. */
  #warned = "";
  #coach;

  /** @param {Coach} coach */
  constructor(coach) {
    const { session, input } = coach.table;
    this.#coach = coach;
    input.intercept = (move) => this.#holdsBack(move, () => session.play(move));
    session.onChange(() => {
      this.#warned = "";
    });
  }

  redo() {
    const { session } = this.#coach.table;
    const step = session.game.undone.at(-1);
    if (step && !this.#holdsBack(step.move, () => session.redo())) session.redo();
  }

  /**
   * @param {Move} move a legal one, which the player is making
   * @param {() => void} play it anyway
   */
  #holdsBack(move, play) {
    const { session, messages, input, drawing } = this.#coach.table;
    if (!this.#coach.switches.warn || this.#warned === writeMove(move)) return false;
    if (!this.#coach.knowledge.loses(session.game, move)) return false;
    this.#warned = writeMove(move);
    session.markHelped();
    input.putBack();
    messages.show(gettext("After that move, the game cannot be won."), {
      tone: "refusal",
      note: hiddenCardsNote(session.position),
      spoken: gettext("Make it again to play it."),
      action: { label: gettext("Play anyway"), run: play },
      onClear: () => drawing.mark("mistake", []),
    });
    markMistake(drawing, session.position, move);
    return true;
  }
}
