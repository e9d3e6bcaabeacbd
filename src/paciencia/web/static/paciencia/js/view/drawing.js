/**
 * Draws positions. An animation is just the difference between the last position and the next, so
 * moves, undos, deals and replays all take the same path, and any of them can cut in on another.
 *
 * @import { Position, Variant } from "../rules/position.js"
 * @import { Place, Point, Spot } from "./layout.js"
 * @typedef {"held" | "open" | "aimed" | "hint-from" | "hint-to" | "refused"} Mark
 */
import { loadArt } from "../art/faces.js";
import { addBox } from "../dom.js";
import { familyOf } from "../rules/rules.js";
import { arrange, enclose, placeAt, planGrid, readableStrip } from "./layout.js";
import { cover, Piles } from "./piles.js";
import { motionAllowed, Sprite } from "./sprite.js";

/** Milliseconds between one card's setting off and the next's. */
const PACE = { deal: 11, row: 38, collect: 32, run: 9, flurry: 60 };

export class Drawing {
  /** @type {Sprite[]} by card id */
  sprites = [];
  /** @type {Spot[]} where the cards of the true position belong */
  spots = [];
  /** @type {number | null} the column that is spread out for reading */
  spread = null;
  /** @type {Position | null} */
  #position = null;
  /** @type {Map<Mark, {places: Place[], boxes: HTMLElement[]}>} */
  #marks = new Map();
  /** Cards only ever arrive on top of a pile, so each arrival takes the next layer up. */
  #layer = 0;
  #timer = 0;
  /** Whether frames remain to be shown before the true position. */
  #behind = false;
  #carrying = false;
  /** @type {(() => void) | null} */
  #onRest = null;
  #veil;

  /**
   * @param {HTMLElement} table
   * @param {Variant} variant
   */
  constructor(table, variant) {
    loadArt();
    const { foundations, hasStock } = familyOf(variant);
    const shape = { columns: variant.columns, foundations, hasStock };
    this.table = table;
    this.piles = new Piles(table, shape);
    this.#veil = addBox("veil", table);
    this.#veil.hidden = true;
    this.grid = planGrid(table.clientWidth, table.clientHeight, shape);
    this.#fit();
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = table;
      if (width === this.grid.width && height === this.grid.height) return;
      this.grid = planGrid(width, height, shape);
      this.#fit();
      this.#redraw(false);
    }).observe(table);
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
    for (const sprite of this.sprites.splice(0)) sprite.element.remove();
    for (const card of [position.columns, position.foundations, position.stock].flat(2)) {
      this.sprites[card.id] = new Sprite(card);
    }
    this.#adopt(position);
    const animate = dealt && motionAllowed();
    if (animate) for (const sprite of this.sprites) sprite.jump(this.grid.stock);
    this.#playFrom(this.#lay(this.spots, animate), []);
  }

  /**
   * Move on to a new position.
   * @param {Position[]} stages shown in turn, each once the one before has landed
   * @param {Position[]} [flurry] shown after them, in quick succession
   */
  show(stages, flurry = []) {
    const frames = [...stages, ...flurry];
    this.#adopt(frames[frames.length - 1]);
    if (!motionAllowed() || frames.length === 1) {
      this.#playFrom(this.#lay(this.spots, motionAllowed()), []);
      return;
    }
    const later = frames.map((position, index) => ({ position, quick: index > stages.length }));
    this.#playFrom(this.#lay(arrange(this.grid, frames[0]), true), later.slice(1));
  }

  /** @param {() => void} callback run once the cards have landed, unless the position changes first */
  whenAtRest(callback) {
    if (this.#timer) this.#onRest = callback;
    else callback();
  }

  /** @param {Position} position */
  #adopt(position) {
    this.#position = position;
    this.#onRest = null;
    this.spread = null;
    this.#veil.hidden = true;
    this.spots = arrange(this.grid, position);
    this.piles.fill(position, this.spots, this.sprites);
    for (const name of this.#marks.keys()) this.mark(name, []);
  }

  /**
   * @param {number} landing milliseconds until the cards now in the air land
   * @param {{position: Position, quick: boolean}[]} frames
   */
  #playFrom(landing, [next, ...rest]) {
    clearTimeout(this.#timer);
    this.#behind = Boolean(next);
    const proceed = () => {
      if (next) return this.#playFrom(this.#lay(arrange(this.grid, next.position), true), rest);
      const onRest = this.#onRest;
      this.#timer = 0;
      this.#onRest = null;
      onRest?.();
    };
    const wait = next?.quick ? PACE.flurry : landing * (next ? 0.8 : 1);
    if (wait) this.#timer = setTimeout(proceed, wait);
    else proceed();
  }

  /**
   * Send every card to where it belongs, skipping any frames still to be shown.
   * @param {boolean} animate
   */
  #redraw(animate) {
    if (!this.#position) return;
    this.spots = arrange(this.grid, this.#position, this.spread);
    this.#playFrom(this.#lay(this.spots, animate), []);
    for (const [name, { places }] of this.#marks) this.mark(name, places);
  }

  /**
   * @param {Spot[]} spots
   * @param {boolean} animate
   * @returns {number} milliseconds until the last card lands
   */
  #lay(spots, animate) {
    const plans = spots.flatMap((spot) => {
      let arrivals = 0;
      return spot.cards.flatMap((laid, depth) => {
        const sprite = this.sprites[laid.card.id];
        const seat = `${spot.pile}.${spot.slot}.${depth}`;
        const arrives = arrivals > 0 || seat !== sprite.seat;
        const delay = arrives && animate ? this.#delay(sprite.seat, spot, depth, arrivals) : 0;
        const moves = laid.x !== sprite.at.x || laid.y !== sprite.at.y;
        const next = spot.cards[depth + 1];
        if (arrives) arrivals += 1;
        // All reading of styles comes before any writing, so the browser works them out once.
        const from = moves && animate ? sprite.seenAt() : null;
        const buried = next?.x === laid.x && next.y === laid.y && depth > 0;
        return { sprite, laid, seat, arrives, delay, moves, from, buried, home: spot.pile === "f" };
      });
    });
    let landing = 0;
    this.#carrying = false;
    for (const { sprite, laid, seat, arrives, delay, moves, from, buried, home } of plans) {
      sprite.seat = seat;
      sprite.element.classList.toggle("buried", buried);
      sprite.element.classList.toggle("lifted", false);
      if (arrives) sprite.raise(++this.#layer, home ? delay : 0);
      sprite.turn(laid.down, animate ? delay + 40 : null);
      if (from) landing = Math.max(landing, sprite.fly(from, laid, delay));
      else if (moves) sprite.jump(laid);
    }
    return landing;
  }

  /**
   * How long a card waits before it sets off.
   * @param {string} seat where it was
   * @param {Spot} spot where it is going
   * @param {number} depth its depth there
   * @param {number} nth how many cards arrive under it
   */
  #delay(seat, { pile }, depth, nth) {
    if (pile === "stock") return 0;
    if (pile === "f") return nth * PACE.collect;
    if (seat === "") return (depth * this.grid.columns.length + pile) * PACE.deal;
    return seat.startsWith("stock") ? pile * PACE.row : nth * PACE.run;
  }

  /** @param {Place} place */
  spotOf({ pile, slot = 0 }) {
    return /** @type {Spot} */ (
      this.spots.find((spot) => spot.pile === pile && spot.slot === slot)
    );
  }

  /**
   * @param {Place} place
   * @returns {Sprite[]} bottom first
   */
  spritesAt(place) {
    const { cards } = this.spotOf(place);
    return cards.slice(cards.length - place.count).map((laid) => this.sprites[laid.card.id]);
  }

  /** @param {Point} point */
  placeAt(point) {
    if (this.spread === null) return placeAt(this.grid, this.spots, point);
    const spot = this.spots[this.spread];
    const cards = spot.cards.filter((laid) => !laid.down);
    const place = placeAt(this.grid, [{ ...spot, cards }], point);
    return place?.count ? place : null;
  }

  /**
   * Raise cards over all others, for a drag.
   * @param {Place} place
   */
  lift(place) {
    for (const sprite of this.spritesAt(place)) {
      sprite.raise(++this.#layer);
      sprite.element.classList.add("lifted");
    }
  }

  /**
   * Hold cards at a point, until the position changes or they are put back.
   * @param {Place} place
   * @param {Point} corner
   */
  carry(place, { x, y }) {
    if (this.#behind) this.#redraw(motionAllowed());
    const { strip } = this.spotOf(place);
    this.spritesAt(place).forEach((sprite, nth) => {
      sprite.jump({ x, y: y + Math.round(nth * strip) });
    });
    this.#carrying = true;
  }

  putBack() {
    if (this.#carrying) this.#redraw(motionAllowed());
  }

  /**
   * Spread a column out, if it is too squeezed to read; null gathers it up again.
   * @param {number | null} column
   * @returns {boolean} whether a column is now spread
   */
  spreadOut(column) {
    const squeezed = column !== null && this.spots[column].strip < readableStrip(this.grid) - 0.5;
    const spread = squeezed ? column : null;
    if (spread === this.spread) return squeezed;
    this.spread = spread;
    this.#veil.hidden = !squeezed;
    if (spread !== null) {
      this.#veil.style.zIndex = String(++this.#layer);
      const count = this.spots[spread].cards.filter((laid) => !laid.down).length;
      for (const sprite of this.spritesAt({ pile: spread, count })) sprite.raise(++this.#layer);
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
      const { cards, origin } = this.spotOf(place);
      const box = addBox(`mark ${name}`, this.table);
      const points = cards.slice(-Math.max(1, place.count));
      cover(box, enclose(this.grid, points.length ? points : [origin]));
      return box;
    });
    this.#marks.set(name, { places, boxes });
  }
}
