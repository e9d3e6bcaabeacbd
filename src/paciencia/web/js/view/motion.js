/**
 * Moves the cards. An animation is just the difference between where they are and where the next
 * position has them, so moves, undos and deals all take one path, and any can cut in on another.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Pile } from "../rules/variant.js"
 * @import { Grid } from "./grid.js"
 * @import { LaidPile } from "./layout.js"
 * @typedef {object} Frame a position to show on the way to the true one
 * @property {Position} position
 * @property {number} [after] milliseconds since the frame before; by default, as that one lands
 */
import { isFoundation } from "../rules/piles.js";
import { cardsHome, cardsIn, makePosition } from "../rules/position.js";
import { arrange } from "./layout.js";
import { Sprite, slowness } from "./sprite.js";

/** Milliseconds between one card's setting off and the next's. */
const PACE = { deal: 10, stock: 38, collect: 32, run: 9, followUp: 60 };
const TURN_AFTER_MS = 40;

/**
 * The opening deal, a row at a time.
 * @param {Position} position
 * @returns {Frame[]}
 */
export function dealFrames(position) {
  const { variant, columns, faceDown } = position;
  const stock = cardsIn(position, "stock");
  const rows = Math.max(...columns.map((cards) => cards.length));
  return Array.from({ length: rows }, (_, row) => {
    const dealt = Object.fromEntries(columns.map((cards, at) => [at, cards.slice(0, row + 1)]));
    const piled = stock.slice(0, Math.ceil((stock.length * (row + 1)) / rows));
    const piles = { ...position.piles, ...dealt, stock: piled };
    return { position: makePosition(variant, piles, faceDown), after: PACE.deal * columns.length };
  });
}

/**
 * @param {Position[]} stages shown in turn, each once the one before has landed
 * @param {Position[]} followUps the moves that followed by themselves
 * @returns {Frame[]}
 */
export function moveFrames(stages, followUps) {
  return [...stages, ...followUps].map((position, index, all) =>
    index > stages.length && needsNoWait(all[index - 1], position)
      ? { position, after: PACE.followUp }
      : { position },
  );
}

/**
 * Single cards can stream home. A run that joins another must be seen to land.
 * @param {Position} before
 * @param {Position} after
 */
function needsNoWait(before, after) {
  const grew = after.columns.some((cards, at) => cards.length > before.columns[at].length);
  return !grew && cardsHome(after) - cardsHome(before) <= 1;
}

export class Motion {
  /** @type {Sprite[]} by card id */
  sprites = [];
  /** Whether frames remain to be shown. */
  behind = false;
  /** @type {(() => void) | null} */
  #onRest = null;
  #layer = 0;
  #timer = 0;
  #onEveryRest;

  /** @param {() => void} onEveryRest called whenever all cards have landed */
  constructor(onEveryRest) {
    this.#onEveryRest = onEveryRest;
  }

  get isAtRest() {
    return !this.#timer;
  }

  /** Cards only ever arrive on top of a pile, so each arrival simply takes the next layer up. */
  nextLayer() {
    this.#layer += 1;
    return this.#layer;
  }

  /** @param {Position} position whose cards replace those there were */
  renew({ piles }) {
    for (const sprite of this.sprites.splice(0)) sprite.element.remove();
    for (const card of Object.values(piles).flat()) {
      this.sprites[card.id] = new Sprite(card);
    }
  }

  /** @param {(() => void) | null} callback to run once all cards have landed */
  whenAtRest(callback) {
    this.#onRest = callback;
    if (callback && this.isAtRest) this.#rest();
  }

  /**
   * Show these frames, instead of any that were still to come.
   * @param {Grid} grid
   * @param {Frame[]} frames
   * @param {LaidPile[]} last how the last of them lies
   */
  play(grid, [frame, ...rest], last) {
    this.behind = rest.length > 0;
    const landing = this.#lay(grid, this.behind ? arrange(grid, frame.position) : last, true);
    if (!this.behind) return this.#wait(landing, () => this.#rest());
    const { after } = rest[0];
    this.#wait(after ? after * slowness() : 0.8 * landing, () => this.play(grid, rest, last));
  }

  /**
   * Send the cards straight to where these piles have them, skipping any frames that were still to come.
   * @param {Grid} grid
   * @param {LaidPile[]} laidPiles
   * @param {boolean} animate
   */
  settle(grid, laidPiles, animate) {
    this.behind = false;
    this.#wait(this.#lay(grid, laidPiles, animate), () => this.#rest());
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #wait(milliseconds, then) {
    clearTimeout(this.#timer);
    if (milliseconds) this.#timer = setTimeout(then, milliseconds);
    else then();
  }

  #rest() {
    const callback = this.#onRest;
    this.#timer = 0;
    this.#onRest = null;
    this.#onEveryRest();
    callback?.();
  }

  /**
   * @param {Grid} grid
   * @param {LaidPile[]} laidPiles
   * @param {boolean} animate
   * @returns {number} milliseconds until the last card lands
   */
  #lay(grid, laidPiles, animate) {
    let landing = 0;
    const slow = slowness();
    for (const { pile, cards } of laidPiles) {
      let arrivals = 0;
      for (const [depth, laid] of cards.entries()) {
        const sprite = this.sprites[laid.card.id];
        if (sprite.card !== laid.card) sprite.become(laid.card);
        const was = sprite.lastLaid;
        const stays = !arrivals && was?.pile === pile && was.depth === depth;
        const delay = stays || !animate ? 0 : slow * delayFor(was?.pile, pile, arrivals);
        const over = cards[depth + 1];
        if (!was) sprite.jump(pile === "stock" ? laid : grid.dealtFrom);
        if (!stays) {
          arrivals += 1;
          sprite.lastLaid = { pile, depth };
          // A suit goes home from its top card down, so each waits to be raised until its turn.
          sprite.raise(this.nextLayer(), isFoundation(pile) ? delay : 0);
        }
        const isBuried = depth > 0 && over?.x === laid.x && over.y === laid.y;
        const isThere = laid.x === sprite.at.x && laid.y === sprite.at.y;
        sprite.pose = isBuried ? "buried" : "lying";
        sprite.dress(laid, grid.card.width, animate);
        // Most of a stock is out of sight, and needs no back until it moves or is uncovered.
        if (isBuried && isThere && laid.down) continue;
        sprite.turn(laid.down, animate ? delay + TURN_AFTER_MS : null);
        if (isThere) continue;
        if (animate) landing = Math.max(landing, sprite.fly(laid, delay, grid.width));
        else sprite.jump(laid);
      }
    }
    return landing;
  }
}

/**
 * How long a card waits before it sets off.
 * @param {Pile | undefined} from
 * @param {Pile} to
 * @param {number} nth how many cards arrive under it
 */
function delayFor(from, to, nth) {
  if (to === "stock") return 0;
  if (isFoundation(to)) return nth * PACE.collect;
  const turn = typeof to === "number" ? to : nth;
  if (from === undefined) return turn * PACE.deal;
  return from === "stock" ? turn * PACE.stock : nth * PACE.run;
}
