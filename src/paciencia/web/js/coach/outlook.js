/**
 * "Can I still win?": on request or after every move, and the warning before a move that loses.
 *
 * No move ever waits for this. The server judges a position's moves while the player thinks, and
 * a move that is not yet known to lose is simply played.
 *
 * @import { Move, Position } from "../rules/position.js"
 * @import { Coach } from "./coach.js"
 * @import { Verdict } from "./knowledge.js"
 */
import { byId, update, write } from "../dom.js";
import { outcomeOf } from "../game/choices.js";
import { readMove, writeMove } from "../rules/notation.js";
import { after } from "../rules/rules.js";
import { boardOf } from "./lines.js";
import { Solver } from "./solver.js";
import { peekNote, tellVerdict } from "./telling.js";

/** The Coach button's name and icon, by what it has to show. */
const SIGNS = {
  none: ["Coach", "coach"],
  winnable: ["Winnable", "winnable"],
  unwinnable: ["Lost", "lost"],
  unknown: ["Unsure", "help"],
  checking: ["Checking", "coach"],
  busy: ["Busy", "coach"],
  failed: ["No answer", "unsynced"],
};
/** A position that is only passed through is not asked about. */
const SETTLE_MS = 120;
/** Most answers come within this time, and "Checking" would only flicker. */
const PATIENCE_MS = 600;
const RETRY_MS = 10_000;

export class Outlook {
  /** @type {Set<string>} boards whose verdict the player has asked for */
  #requested = new Set();
  /** @type {Set<string>} boards whose moves the server has judged */
  #judged = new Set();
  /** The move just warned of, which is played if it is made again. */
  #warned = "";
  /** @type {Verdict | undefined} the last that was shown unasked */
  #announced;
  #asking = new AbortController();
  #coach;
  #solver;
  #isWatching;

  /**
   * @param {Coach} coach
   * @param {() => boolean} isWatching whether the moves are the solver's own
   */
  constructor(coach, isWatching) {
    const { session, settings, hand } = coach.table;
    this.#coach = coach;
    this.#isWatching = isWatching;
    this.#solver = new Solver(session.keeper);
    hand.objects = (move) => this.#warn(move);
    session.watch(({ kind }) => {
      if (kind === "deal" || kind === "resume") this.#forget();
      this.#warned = "";
      this.refresh();
    });
    settings.watch(() => this.refresh());
    coach.watch(() => this.refresh({ quietly: true }));
    addEventListener("online", () => this.refresh());
    this.refresh();
  }

  ask() {
    const coach = this.#coach;
    const { game, position } = coach.table.session;
    return coach.consult("Looking for a way to win…", async (ask) => {
      if (coach.knowledge.verdict(game) !== "winnable") await coach.findWay(ask);
      return () => {
        this.#requested.add(boardOf(position));
        tellVerdict(coach);
      };
    });
  }

  /** Show what is known, and ask for whatever else the settings call for. */
  refresh({ quietly = false } = {}) {
    const { game, position } = this.#coach.table.session;
    const { always, warn } = this.#wishes;
    this.#asking.abort();
    this.#asking = new AbortController();
    const isRequested = this.#requested.size > 0 && this.#requested.has(boardOf(position));
    if (!always && !warn && !isRequested) return showSign("none");

    const { knowledge } = this.#coach;
    const verdict = knowledge.verdict(game);
    const { won, lost } = knowledge.span(game);
    const mayLose = warn && verdict !== "unwinnable" && !outcomeOf(position) && !this.#isWatching();
    const eachMove = mayLose && !this.#judged.has(boardOf(position));
    const mayBeNever = won < 0 && lost > 0 && !this.#judged.has(boardOf(game.start));
    if (eachMove || (always && !verdict)) this.#look(position, eachMove);
    else if (always && verdict === "unwinnable" && mayBeNever) this.#look(game.start, warn);
    else if (always && verdict) this.#announce(verdict, quietly);

    if (!always && !isRequested) showSign("none");
    else if (verdict) this.#reveal(verdict);
    else byId("coach").classList.add("stale");
  }

  /** The settings, which rest during a pause and never cost a Daily its rank unasked. */
  get #wishes() {
    const { table, needsConsent } = this.#coach;
    const { showOutlook, warnOfLoss } = table.settings.values;
    const allowed = !needsConsent && !table.session.paused;
    return { always: allowed && showOutlook, warn: allowed && warnOfLoss };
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
  #look(position, eachMove) {
    const { signal } = this.#asking;
    const { table, knowledge } = this.#coach;
    /** @type {(ms: number, task: () => void) => void} */
    const later = (ms, task) => void setTimeout(() => signal.aborted || task(), ms);
    const ask = this.#solver.asker(signal, () => showSign("busy"));
    later(PATIENCE_MS, () => byId("coach").matches(".stale") && showSign("checking"));
    later(SETTLE_MS, async () => {
      try {
        const { verdict, moves } = await ask("outlooks", position, { each_move: `${eachMove}` });
        knowledge.learn(position, verdict);
        for (const [move, outcome] of Object.entries(moves)) {
          knowledge.learn(after(position, readMove(move)), outcome);
        }
        if (eachMove || verdict !== "winnable") this.#judged.add(boardOf(position));
        table.session.markHelped();
        this.refresh();
      } catch (error) {
        if (signal.aborted) return;
        showSign("failed", error instanceof Error ? error.message : "");
        later(RETRY_MS, () => this.refresh());
      }
    });
  }

  /** @param {Verdict} verdict */
  #reveal(verdict) {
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
    else messages.say(`Coach: ${SIGNS[verdict][0]}.`);
  }

  /**
   * @param {Move} move a legal one, which the player is making
   * @returns {boolean} whether it is held back
   */
  #warn(move) {
    const { session, messages, hand } = this.#coach.table;
    if (!this.#wishes.warn || this.#warned === writeMove(move)) return false;
    if (!this.#coach.knowledge.loses(session.game, move)) return false;
    this.#warned = writeMove(move);
    session.markHelped();
    hand.putBack();
    messages.show("After that move, the game cannot be won.", {
      tone: "refusal",
      note: peekNote(session.position),
      spoken: "Make it again to play it.",
      action: { label: "Play anyway", run: () => session.play(move) },
    });
    return true;
  }
}

/**
 * @param {keyof typeof SIGNS} sign
 * @param {string} [problem]
 */
function showSign(sign, problem) {
  const [name, icon] = SIGNS[sign];
  const button = byId("coach");
  button.classList.remove("stale");
  write("coach-sign", name);
  update(byId("coach-icon"), { href: `#icon-${icon}` });
  const label = sign === "none" ? null : `Coach: ${name}`;
  update(button, { "data-sign": sign, "aria-label": label, title: problem ?? "Coach" });
}
