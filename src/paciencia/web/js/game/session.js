/**
 * The game on the table, with its clock and pause. Every action passes through here: it is saved,
 * and then the listeners are told.
 *
 * @import { Move } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 * @import { Settings } from "../settings.js"
 * @import { GameStore, SavedGame } from "../sync/index.js"
 * @import { Step } from "./game.js"
 * @typedef {{kind: "deal" | "resume" | "restart" | "rewind" | "pause"}
 *   | {kind: "move" | "undo" | "redo", step: Step, unasked: Step[]}} Change
 *   `unasked` holds the moves home that followed by themselves.
 */
import { readBoard, writeMove } from "../rules/notation.js";
import { bringsBack, isWon } from "../rules/position.js";
import { IMPORTED } from "../sync/local-games.js";
import { StorageArea } from "../sync/storage.js";
import { Clock } from "./clock.js";
import { Game } from "./game.js";

export class Session {
  /** A pause, and having only watched, are this tab's alone, and outlast a reload. */
  #tab = new StorageArea("sessionStorage");
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  #variant;
  #settings;

  /**
   * @param {Variant} variant
   * @param {SavedGame} saved
   * @param {GameStore} store
   * @param {Settings} settings
   */
  constructor(variant, saved, store, settings) {
    this.#variant = variant;
    this.#settings = settings;
    this.store = store;
    this.saved = saved;
    this.game = replay(variant, saved);
    this.clock = new Clock(saved.clockMs);
    this.paused = this.#tab.get(`paused.${saved.id}`) === true;
    this.#runClock();
    document.addEventListener("visibilitychange", () => {
      this.#runClock();
      if (document.hidden) this.saveClock();
    });
    addEventListener("pagehide", () => this.saveClock());
  }

  get position() {
    return this.game.position;
  }

  /** Whether leaving now would abandon something: the player's own moves, or a game that counts. */
  get inProgress() {
    const isDemonstration = this.saved.deal === IMPORTED && this.#wasOnlyWatched;
    return this.game.started && !this.game.hasWon && !isDemonstration;
  }

  get #wasOnlyWatched() {
    const watched = this.#tab.get("watched");
    return watched?.id === this.saved.id && watched.moveCount === this.game.moveCount;
  }

  /** @param {(change: Change) => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Switch to another game, or another version of this one.
   * @param {SavedGame} saved
   * @param {"deal" | "resume"} kind
   */
  load(saved, kind) {
    if (kind !== "resume" || saved.id !== this.saved.id) this.#setPaused(false);
    this.game = replay(this.#variant, saved);
    this.saved = saved;
    this.clock = new Clock(saved.clockMs);
    this.#notify({ kind });
  }

  /** @param {Move} move a legal one */
  play(move) {
    if (this.paused) return;
    const { game } = this;
    const first = game.done.length;
    /** @type {Move | undefined} */
    let next = move;
    for (; next; next = this.#unaskedMove(next)) game.act(writeMove(next));
    // Auto complete is all recorded now, so the game is won even if the tab closes as the cards fly.
    const [step, ...unasked] = game.done.slice(first);
    const actions = [step, ...unasked].map((each) => writeMove(each.move));
    this.#commit(actions, { kind: "move", step, unasked });
  }

  /** @param {Move} move the next of a solution that the player is watching */
  playWatched(move) {
    const isAllWatched = !this.game.started || this.#wasOnlyWatched;
    this.play(move);
    const { saved, game } = this;
    if (isAllWatched) this.#tab.set("watched", { id: saved.id, moveCount: game.moveCount });
  }

  /** Safe cards are undone and redone with the move that sent them home. */
  undo() {
    const { done } = this.game;
    let first = done.length - 1;
    while (first > 0 && this.#sentHome(done[first - 1], done[first])) first -= 1;
    this.#undoOrRedo("undo", done.slice(first));
  }

  redo() {
    const { undone } = this.game;
    let last = undone.length - 1;
    while (last > 0 && this.#sentHome(undone[last], undone[last - 1])) last -= 1;
    this.#undoOrRedo("redo", undone.slice(last).reverse());
  }

  /** @param {number} count of moves to undo at once, each of which costs what an undo does */
  rewind(count) {
    const undos = Array(count).fill("undo");
    for (const undo of undos) this.game.act(undo);
    this.#commit(undos, { kind: "rewind" });
  }

  restart() {
    if (this.paused || !this.game.moveCount) return;
    this.game.act("restart");
    this.#commit(["restart"], { kind: "restart" });
  }

  markHelped() {
    if (this.game.helped) return;
    this.game.act("hint");
    this.store.record(["hint"], this.clock.elapsed, this.game.hasWon);
  }

  togglePause() {
    this.#setPaused(!this.paused);
    this.#notify({ kind: "pause" });
    this.saveClock();
  }

  saveClock() {
    if (this.game.started) this.store.saveClock(this.clock.elapsed);
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.paused = paused;
    if (paused) this.#tab.set(`paused.${this.saved.id}`, true);
    else this.#tab.remove(`paused.${this.saved.id}`);
  }

  /** @param {Move} last the move just played */
  #unaskedMove(last) {
    // It would send that very card home again.
    if (bringsBack(last)) return undefined;
    const { autoComplete, sendHome } = this.#settings.values;
    const { rules } = this.#variant;
    const finishing = autoComplete ? rules.finishingMove(this.position) : undefined;
    return finishing ?? (sendHome ? rules.safeMove?.(this.position) : undefined);
  }

  /**
   * Whether the next step is a safe card's, which followed by itself. The log does not say.
   * @param {Step} step
   * @param {Step} next
   */
  #sentHome(step, next) {
    if (!this.#settings.values.sendHome || bringsBack(step.move)) return false;
    const safe = this.#variant.rules.safeMove?.(next.before);
    return safe !== undefined && writeMove(safe) === writeMove(next.move);
  }

  /**
   * @param {"undo" | "redo"} kind
   * @param {Step[]} steps in the order in which they were played
   */
  #undoOrRedo(kind, steps) {
    const [step, ...unasked] = steps;
    if (this.paused || !step) return;
    const actions = steps.map(() => kind);
    for (const action of actions) this.game.act(action);
    this.#commit(actions, { kind, step, unasked });
  }

  /**
   * @param {string[]} actions
   * @param {Change} change
   */
  #commit(actions, change) {
    this.#tab.remove("watched");
    this.#runClock();
    this.store.record(actions, this.clock.elapsed, this.game.hasWon);
    this.#notify(change);
  }

  /** @param {Change} change */
  #notify(change) {
    this.#runClock();
    for (const listener of this.#listeners) listener(change);
  }

  #runClock() {
    const live = this.game.started && !isWon(this.position);
    this.clock.running = live && !this.paused && !document.hidden;
  }
}

/**
 * @param {Variant} variant
 * @param {SavedGame} saved
 */
export function replay(variant, { board, actions }) {
  const game = new Game(readBoard(variant, board));
  for (const action of actions) game.act(action);
  return game;
}
