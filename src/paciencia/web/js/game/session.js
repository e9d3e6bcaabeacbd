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
import { isWon } from "../rules/position.js";
import { StorageArea } from "../sync/storage.js";
import { Clock } from "./clock.js";
import { Game } from "./game.js";

export class Session {
  /** A pause is this tab's alone, and outlasts a reload. */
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

  /** Whether leaving now would abandon something. */
  get inProgress() {
    return this.game.started && !this.game.hasWon;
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
    for (let next = /** @type {Move | undefined} */ (move); next; next = this.#unaskedMove()) {
      game.act(writeMove(next));
    }
    // Auto complete is all recorded now, so the game is won even if the tab closes as the cards fly.
    const [step, ...unasked] = game.done.slice(first);
    const actions = [step, ...unasked].map((each) => writeMove(each.move));
    this.#commit(actions, { kind: "move", step, unasked });
  }

  undo() {
    this.#undoOrRedo("undo", this.game.done.at(-1));
  }

  redo() {
    this.#undoOrRedo("redo", this.game.undone.at(-1));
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

  #unaskedMove() {
    const { autoComplete, sendHome } = this.#settings.values;
    const { rules } = this.#variant;
    const finishing = autoComplete ? rules.finishingMove(this.position) : undefined;
    return finishing ?? (sendHome ? rules.safeMove?.(this.position) : undefined);
  }

  /**
   * @param {"undo" | "redo"} kind
   * @param {Step | undefined} step
   */
  #undoOrRedo(kind, step) {
    if (this.paused || !step) return;
    this.game.act(kind);
    this.#commit([kind], { kind, step, unasked: [] });
  }

  /**
   * @param {string[]} actions
   * @param {Change} change
   */
  #commit(actions, change) {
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
