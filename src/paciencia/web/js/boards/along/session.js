/**
 * The game that is being played along, with the advice for it. Every action passes through here:
 * it is saved, and then the listeners are told. The table's input takes this for its own session.
 *
 * @import { Move, Position } from "../../rules/position.js"
 * @import { Advice } from "./advice.js"
 * @import { Spot } from "./game.js"
 * @import { Saved } from "./saved.js"
 * @typedef {{kind: "move" | "jump" | "panel"}} Change the last leaves the cards as they are
 */
import { Solver } from "../../coach/solver.js";
import { readMove, writeBoard, writeMove } from "../../rules/notation.js";
import { isWon } from "../../rules/position.js";
import { after } from "../../rules/rules.js";
import { advise } from "./advice.js";
import { OutsideGame } from "./game.js";
import { saveGame } from "./saved.js";

export class AlongSession {
  /** Null while there is none yet, or none is wanted. @type {(Advice & {failure?: string}) | null} */
  advice = null;
  isCorrecting = false;
  /** The card that is being corrected, once one is chosen. @type {Spot | undefined} */
  wrong;
  /** What was advised for each position, so that it stays the same along its line and after Undo.
   * @type {Map<string, Move[]>} */
  #lines = new Map();
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  #asking = new AbortController();
  #solver = new Solver();
  #saved;

  /** @param {Position} board @param {Saved} saved */
  constructor(board, saved) {
    this.#saved = saved;
    this.game = new OutsideGame(board, saved.named, saved.moves.map(readMove));
    const line = saved.line.map(readMove);
    const isLegal = this.game.play(line).moves.length === this.game.moves.length + line.length;
    if (isLegal) this.#keep(line);
  }

  get position() {
    return this.game.position;
  }

  /** No move can be made while a card waits to be named. */
  get paused() {
    return this.game.toName.length > 0 && !this.isCorrecting;
  }

  /** @param {(change: Change) => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Move} move a legal one */
  play(move) {
    this.become(this.game.play([move]), "move");
  }

  /** @param {OutsideGame} game @param {Change["kind"]} [kind] */
  become(game, kind = "jump") {
    this.game = game;
    [this.isCorrecting, this.wrong] = [false, undefined];
    this.#asking.abort();
    this.#asking = new AbortController();
    const isWanted = !game.toName.length && !isWon(game.position);
    const line = isWanted ? this.#lines.get(writeBoard(game.position)) : undefined;
    this.advice = line ? { line } : null;
    this.#commit(kind);
    if (isWanted && !line) void this.#think(this.#asking.signal);
  }

  /** @param {boolean} isCorrecting @param {Spot} [wrong] */
  correct(isCorrecting, wrong) {
    [this.isCorrecting, this.wrong] = [isCorrecting, wrong];
    this.#commit("panel");
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const advice = await advise(this.position, this.#solver, { signal }).catch((error) => ({
      line: [],
      failure: error.message,
    }));
    if (signal.aborted) return;
    this.advice = advice;
    this.#keep(advice.line);
    this.#commit("panel");
  }

  /** @param {Move[]} line from the present position */
  #keep(line) {
    let { position } = this;
    for (const [at, move] of line.entries()) {
      this.#lines.set(writeBoard(position), line.slice(at));
      position = after(position, move);
    }
  }

  /** @param {Change["kind"]} kind */
  #commit(kind) {
    const { named, moves, position } = this.game;
    const [played, line] = [moves, this.advice?.line ?? []].map((it) => it.map(writeMove));
    const progress = { named, moves: played, line, isWon: isWon(position) };
    saveGame(position.variant, { ...this.#saved, ...progress });
    for (const listener of this.#listeners) listener({ kind });
  }
}
