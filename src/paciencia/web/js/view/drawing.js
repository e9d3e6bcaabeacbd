/**
 * Draws positions, and marks places on them. It knows nothing of games or players, so it can show
 * any position that it is given.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Variant } from "../rules/variant.js"
 * @import { LaidPile, Place, Point } from "./layout.js"
 * @import { Frame } from "./motion.js"
 * @import { Sprite } from "./sprite.js"
 * @typedef {"held" | "open" | "aimed" | "hint-from" | "hint-to" | "refused" | "mistake"} Mark
 */
import { loadArt } from "../art/faces.js";
import { addBox } from "../dom.js";
import { planGrid, readableStrip } from "./grid.js";
import { arrange, enclose, placeAt } from "./layout.js";
import { dealFrames, Motion, moveFrames } from "./motion.js";
import { cover, Piles } from "./piles.js";
import { LastMove, StockCount } from "./signs.js";
import { motionAllowed } from "./sprite.js";

const page = document.documentElement;

export class Drawing {
  /** @type {LaidPile[]} where the cards of the true position belong */
  laidPiles = [];
  /** @type {number | null} the column that is spread out for reading */
  spread = null;
  /** @type {Position | null} */
  #position = null;
  /** @type {Map<Mark, {places: Place[], boxes: HTMLElement[]}>} */
  #marks = new Map();
  #motion = new Motion(() => this.#ringLastMove());
  #carrying = false;
  /** @type {Place | null} */
  #lastMoved = null;
  #veil;
  #stockCount;
  #lastMove;

  /**
   * @param {HTMLElement} table
   * @param {Variant} variant
   */
  constructor(table, variant) {
    // Measured before anything is added, which would have to be laid out for it.
    let fitted = roomOn(table);
    loadArt();
    this.table = table;
    table.classList.toggle("no-refill", !variant.refillColumns);
    this.piles = new Piles(table, variant);
    this.#veil = addBox("veil", table);
    this.#veil.hidden = true;
    this.#stockCount = new StockCount(table, variant);
    this.#lastMove = new LastMove(table);
    this.grid = planGrid(fitted.width, fitted.height, variant, fitted.leftHanded);
    this.#fit();
    const refit = () => {
      const room = roomOn(table);
      if (JSON.stringify(room) === JSON.stringify(fitted)) return;
      fitted = room;
      this.grid = planGrid(room.width, room.height, variant, room.leftHanded);
      this.#fit();
      this.#redraw(false);
    };
    new ResizeObserver(refit).observe(table);
    new MutationObserver(refit).observe(page, { attributeFilter: ["class"] });
  }

  #fit() {
    this.table.style.setProperty("--card-width", `${this.grid.card.width}px`);
    this.piles.fit(this.grid);
  }

  /**
   * Replace the cards with those of another game.
   * @param {Position} position
   * @param {boolean} dealt whether to deal them out in view
   */
  begin(position, dealt) {
    this.#motion.renew(position);
    this.#adopt(position, dealt ? dealFrames(position) : []);
  }

  /**
   * Move on to a new position.
   * @param {Position[]} stages shown in turn, each once the one before has landed
   * @param {Position[]} [followUps] shown after them, in quick succession
   */
  show(stages, followUps = []) {
    const frames = moveFrames(stages, followUps);
    this.#adopt(frames[frames.length - 1].position, frames);
  }

  /** @param {Place | null} place to ring faintly once the cards land, until the position changes */
  markLastMove(place) {
    this.#lastMoved = place;
    if (this.#motion.isAtRest) this.#ringLastMove();
  }

  #ringLastMove() {
    const place = this.spread === null && !this.#carrying ? this.#lastMoved : null;
    this.#lastMove.show(place && this.#outline(place));
  }

  /** @param {() => void} callback run once the cards land, unless the position changes first */
  whenAtRest(callback) {
    this.#motion.whenAtRest(callback);
  }

  /**
   * @param {Position} position
   * @param {Frame[]} frames how to get there
   */
  #adopt(position, frames) {
    this.#position = position;
    this.#carrying = false;
    this.spread = null;
    this.#veil.hidden = true;
    this.#lastMoved = null;
    this.#arrange(position);
    this.piles.fill(position, this.laidPiles, this.#motion.sprites);
    this.#motion.whenAtRest(null);
    if (frames.length && motionAllowed()) this.#motion.play(this.grid, frames, this.laidPiles);
    else this.#motion.settle(this.grid, this.laidPiles, false);
    for (const name of this.#marks.keys()) this.mark(name, []);
  }

  /** @param {Position} position */
  #arrange(position) {
    this.laidPiles = arrange(this.grid, position, this.spread);
    this.#stockCount.show(this.laidPile({ pile: "stock", count: 0 }));
    this.#lastMove.show(null);
  }

  /** @param {boolean} animate */
  #redraw(animate) {
    if (!this.#position) return;
    this.#carrying = false;
    this.#arrange(this.#position);
    this.#motion.settle(this.grid, this.laidPiles, animate);
    for (const [name, { places }] of this.#marks) this.mark(name, places);
  }

  /** @param {Place} place */
  laidPile({ pile }) {
    return /** @type {LaidPile} */ (this.laidPiles.find((stack) => stack.pile === pile));
  }

  /**
   * @param {Place} place
   * @returns {Sprite[]} bottom first
   */
  spritesAt(place) {
    const { cards } = this.laidPile(place);
    return cards
      .slice(cards.length - place.count)
      .map((laid) => this.#motion.sprites[laid.card.id]);
  }

  /** @param {Point} point */
  placeAt(point) {
    if (this.spread === null) return placeAt(this.laidPiles, point);
    const stack = this.laidPiles[this.spread];
    const cards = stack.cards.filter((laid) => !laid.down);
    const place = placeAt([{ ...stack, cards }], point);
    return place?.count ? place : null;
  }

  /**
   * Raise cards over all others, for a drag.
   * @param {Place} place
   */
  lift(place) {
    const beneath = this.laidPile(place).cards.at(-place.count - 1);
    if (beneath) this.#motion.sprites[beneath.card.id].uncover();
    for (const sprite of this.spritesAt(place)) {
      sprite.raise(this.#motion.nextLayer());
      sprite.pose = "lifted";
    }
  }

  /**
   * Hold cards at a point, until the position changes or they are put back.
   * @param {Place} place
   * @param {Point} corner
   */
  carry(place, { x, y }) {
    if (this.#motion.behind) this.#redraw(motionAllowed());
    const { strip } = this.laidPile(place);
    this.spritesAt(place).forEach((sprite, nth) => {
      sprite.jump({ x, y: y + Math.round(nth * strip) });
    });
    if (!this.#carrying) this.#lastMove.show(null);
    this.#carrying = true;
  }

  putBack() {
    if (this.#carrying) this.#redraw(motionAllowed());
  }

  /** Whether some column is squeezed so far that ranks are hard to make out. */
  get hasCrampedColumn() {
    return this.laidPiles.some(({ strip }) => strip > 0 && strip < 0.7 * readableStrip(this.grid));
  }

  /**
   * Spread a column out, if it is too squeezed to read; null gathers it up again.
   * @param {number | null} column
   * @returns {boolean} whether a column is now spread
   */
  spreadOut(column) {
    const squeezed =
      column !== null && this.laidPiles[column].strip < readableStrip(this.grid) - 0.5;
    const spread = squeezed ? column : null;
    if (spread === this.spread) return squeezed;
    this.spread = spread;
    this.#veil.hidden = !squeezed;
    if (spread !== null) {
      this.#veil.style.zIndex = String(this.#motion.nextLayer());
      const count = this.laidPiles[spread].cards.filter((laid) => !laid.down).length;
      for (const sprite of this.spritesAt({ pile: spread, count }))
        sprite.raise(this.#motion.nextLayer());
    }
    this.#redraw(motionAllowed());
    return squeezed;
  }

  /**
   * Outline some places, instead of those that had this mark before. Marks last until the position
   * changes.
   * @param {Mark} name
   * @param {Place[]} places
   */
  mark(name, places) {
    for (const box of this.#marks.get(name)?.boxes ?? []) box.remove();
    const boxes = places.map((place) => {
      const box = addBox(`mark ${name}`, this.table);
      cover(box, this.#outline(place));
      return box;
    });
    this.#marks.set(name, { places, boxes });
  }

  /** @param {Place} place */
  #outline(place) {
    const { cards, origin } = this.laidPile(place);
    return enclose(cards.length ? cards.slice(-Math.max(1, place.count)) : [origin]);
  }
}

/** @param {HTMLElement} table */
function roomOn({ clientWidth: width, clientHeight: height }) {
  return { width, height, leftHanded: page.classList.contains("left-handed") };
}
