/**
 * "Can I still win?", on request or after every move. It also has the solver judge each move of
 * the position, for the warning.
 *
 * @import { MessageOptions } from "../table/messages.js"
 * @import { Move, Position } from "../rules/position.js"
 * @import { Coach } from "./coach.js"
 * @import { Verdict } from "./knowledge.js"
 * @import { OnVerdict } from "./solver.js"
 */
import { outcomeOf } from "../game/choices.js";
import { gettext } from "../i18n.js";
import { after, legalMoves } from "../rules/rules.js";
import { hiddenCardsNote, paragraph } from "./advice.js";
import { boardOf } from "./lines.js";
import { dimSign, isSignDim, showSign, signLabel } from "./sign.js";
import { Solver } from "./solver.js";

export const COULD_NOT_TELL = gettext("The solver could not tell whether this can be won.");
export const TAKE_BACK = { label: gettext("Take me back"), command: "take-back" };
export const NEW_DEAL = { label: gettext("New deal"), command: "new-deal" };

/** A position that is only passed through is not asked about. */
const DELAY_MS = 120;
/** Most answers come within this time, and "Checking" would only flicker. */
const CHECKING_AFTER_MS = 600;
const RETRY_MS = 10_000;

export class Verdicts {
  /** @type {Set<string>} boards whose verdict the player has asked for */
  #requested = new Set();
  /** @type {Set<string>} boards whose moves the solver has judged */
  #judged = new Set();
  /** @type {Verdict | undefined} the last that was shown unasked */
  #announced;
  #pending = new AbortController();
  #coach;
  #solver;
  #isWatching;

  /**
   * @param {Coach} coach
   * @param {() => boolean} isWatching whether the moves are the solver's own
   */
  constructor(coach, isWatching) {
    const { session, settings } = coach.table;
    this.#coach = coach;
    this.#isWatching = isWatching;
    // The server rations these questions apart from the player's own, so they have their own line.
    this.#solver = new Solver(session.store);
    session.onChange(({ kind }) => {
      if (kind === "deal" || kind === "resume") this.#forget();
      this.refresh();
    });
    settings.onChange(() => this.refresh());
    coach.onActivity(() => this.refresh({ quietly: true }));
    addEventListener("online", () => this.refresh());
    this.refresh();
  }

  ask() {
    const coach = this.#coach;
    const { game, position } = coach.table.session;
    return coach.help(async (inquiry) => {
      if (coach.knowledge.verdict(game) !== "winnable") await coach.findWay(inquiry);
      return () => {
        this.#requested.add(boardOf(position));
        tellVerdict(coach);
      };
    });
  }

  /** Show what is known, and ask for whatever else the switches call for. */
  refresh({ quietly = false } = {}) {
    const { game, position } = this.#coach.table.session;
    const { showVerdict, warn } = this.#coach.switches;
    this.#pending.abort();
    this.#pending = new AbortController();
    if (!showVerdict && !warn && !this.#isRequested) return showSign("none");

    const { knowledge } = this.#coach;
    const verdict = knowledge.verdict(game);
    const { lastWinnable, firstLost } = knowledge.bounds(game);
    const mayLose = warn && verdict !== "unwinnable" && !outcomeOf(position) && !this.#isWatching();
    const eachMove = mayLose && !this.#judged.has(boardOf(position));
    const isDealInDoubt =
      lastWinnable < 0 && firstLost > 0 && !this.#judged.has(boardOf(game.start));
    if (eachMove || (showVerdict && !verdict)) this.#judge(position, eachMove);
    if (showVerdict && verdict === "unwinnable" && isDealInDoubt) this.#judge(game.start, false);
    else if (showVerdict && verdict) this.#announce(verdict, quietly);
    this.#updateSign(verdict);
  }

  get #isRequested() {
    const { position } = this.#coach.table.session;
    return this.#requested.size > 0 && this.#requested.has(boardOf(position));
  }

  #forget() {
    this.#requested.clear();
    this.#judged.clear();
    this.#announced = undefined;
  }

  /**
   * @param {Position} position
   * @param {boolean} eachMove
   */
  #judge(position, eachMove) {
    const { signal } = this.#pending;
    const { table, knowledge, isSearching } = this.#coach;
    // Searches take turns, and the player's own question comes first.
    if (isSearching) return;
    /** @type {(ms: number, task: () => void) => void} */
    const later = (ms, task) => void setTimeout(() => signal.aborted || task(), ms);
    /** @type {OnVerdict} */
    const learn = (judged, verdict, reason) => {
      knowledge.learn(judged, verdict, reason);
      table.session.markHelped();
      this.#updateSign(knowledge.verdict(table.session.game));
    };
    later(CHECKING_AFTER_MS, () => isSignDim() && showSign("checking"));
    later(DELAY_MS, async () => {
      try {
        const inquiry = { signal, onBusy: () => showSign("busy") };
        /** @type {Move[]} */
        const moves = eachMove ? [...legalMoves(position)] : [];
        const unsettled = moves.filter((move) => !knowledge.verdictOn(after(position, move)));
        await this.#solver.judge(position, unsettled, learn, inquiry);
        if (eachMove || knowledge.verdictOn(position) !== "winnable") {
          this.#judged.add(boardOf(position));
        }
        this.refresh();
      } catch (error) {
        if (signal.aborted) return;
        showSign("failed", error instanceof Error ? error.message : "");
        later(RETRY_MS, () => this.refresh());
      }
    });
  }

  /** @param {Verdict | undefined} verdict */
  #updateSign(verdict) {
    if (!this.#coach.switches.showVerdict && !this.#isRequested) return showSign("none");
    if (!verdict) return dimSign();
    const { session } = this.#coach.table;
    // That a game is over, or that a deal came proved, is no news.
    const isPlain = outcomeOf(session.position) || (session.saved.proved && !session.game.started);
    if (!isPlain) session.markHelped();
    showSign(verdict);
  }

  /**
   * @param {Verdict} verdict
   * @param {boolean} quietly whether the player has just been told something more to the point
   */
  #announce(verdict, quietly) {
    const { session, messages } = this.#coach.table;
    const isNews = verdict !== this.#announced;
    this.#announced = verdict;
    if (!isNews || quietly || outcomeOf(session.position)) return;
    if (verdict === "unwinnable") tellVerdict(this.#coach);
    else messages.say(signLabel(verdict));
  }
}

/**
 * Say what is known of the present position, and offer what follows from it.
 * @param {Coach} coach
 */
export function tellVerdict({ table: { session, messages }, knowledge }) {
  const { game, position, store } = session;
  const { lastWinnable, firstLost } = knowledge.bounds(game);
  const played = game.done.length;
  const note = paragraph(knowledge.reason(position), hiddenCardsNote(position));
  const back = played ? TAKE_BACK : undefined;
  /** @type {(text: string, action?: MessageOptions["action"]) => void} */
  const say = (text, action) => messages.show(text, { tone: "hint", note, action });
  if (lastWinnable === played) {
    say(played ? gettext("This game can still be won.") : gettext("This deal can be won."));
  } else if (firstLost === 0) {
    const text = played
      ? gettext("This deal could never be won.")
      : gettext("This deal cannot be won.");
    say(text, store.daily ? undefined : NEW_DEAL);
  } else if (firstLost === Infinity) {
    say(COULD_NOT_TELL, back);
  } else if (lastWinnable < 0) {
    say(gettext("This game cannot be won from here."), back);
  } else {
    say(gettext("This game can no longer be won."), back);
  }
}
