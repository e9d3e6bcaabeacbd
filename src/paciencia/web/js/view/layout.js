/**
 * Puts a position's cards on a grid, and finds what lies at a point. Pure arithmetic.
 *
 * @import { Card } from "../rules/cards.js"
 * @import { Position } from "../rules/position.js"
 * @import { DeclaredPile, Pile } from "../rules/variant.js"
 * @import { Grid } from "./grid.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 * @typedef {Point & Size} Rect
 * @typedef {object} Look
 * @property {boolean} down
 * @property {boolean} [stuck] face up, but under cards that keep it from moving
 * @property {number} [index] the scale at which its rank and suit fit the strip that shows, if under 1
 * @property {boolean} [edgeOnly] covered from the right, so that its suit must go under its rank
 * @typedef {Rect & Look & {card: Card}} LaidCard
 * @typedef {object} LaidPile
 * @property {Pile} pile
 * @property {Rect} origin
 * @property {Rect} area what counts as this pile for a drop or a tap
 * @property {LaidCard[]} cards bottom first
 * @property {number} strip how much shows of a covered face-up card in a column
 */
import { stepsOut } from "../rules/piles.js";
import { LARGE_INDEX_BELOW, readableStrip } from "./grid.js";

/** How far down a card its rank and suit reach, in each of the deck's designs. */
const INDEX_DEPTH = { full: 0.195, large: 0.31 };
/** A card's edge and shadow hide this many pixels of the strip above it. */
const EDGE = 1.5;
/** Any smaller index could not be read, even whole. */
const LEAST_INDEX_PIXELS = 10.5;

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number | null} spread a column to lay out readably, over its neighbours
 * @returns {LaidPile[]} the columns, and then the other piles
 */
export function arrange(grid, position, spread = null) {
  const { variant, piles, columns } = position;
  const laid = columns.map((_, column) => {
    const fanned = fanColumn(grid, position, column);
    return column === spread ? spreadColumn(grid, fanned) : fanned;
  });
  const others = variant.piles.filter(({ kind }) => kind !== "column");
  return [...laid, ...others.map((pile) => fanPile(grid, pile, piles[pile.id]))];
}

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number} column
 * @returns {LaidPile}
 */
function fanColumn(grid, position, column) {
  const [area, cards] = [grid.columns[column], position.columns[column]];
  const hidden = position.faceDown[column];
  const { width, height } = grid.card;
  const { sliver, strip } = spacing(grid, area, hidden, Math.max(0, cards.length - hidden - 1));
  const index = indexScale(grid, strip);
  const firstFree = cards.length - movableIn(position, column);
  const laid = cards.map((card, depth) => ({
    card,
    down: depth < hidden,
    stuck: depth >= hidden && depth < firstFree,
    index: depth >= hidden && depth < cards.length - 1 ? index : undefined,
    x: area.x,
    y: Math.round(area.y + Math.min(depth, hidden) * sliver + Math.max(0, depth - hidden) * strip),
    width,
    height,
  }));
  return { pile: column, origin: { ...area, height }, area, cards: laid, strip };
}

/**
 * How much shows of each face-down card of a column, and of each covered face.
 * @param {Grid} grid
 * @param {Rect} area
 * @param {number} hidden how many are face down
 * @param {number} covered how many faces are covered
 */
function spacing(grid, area, hidden, covered) {
  const { width, height } = grid.card;
  const room = area.height - height;
  const readable = readableStrip(grid);
  // A strip is also a finger's target, so small cards get deep ones while there is room. Ten
  // columns on an upright phone have the smallest cards, and the most room.
  const isTiny = width < 40 && room > 7 * height;
  const roomy = height * (isTiny ? 0.66 : width < LARGE_INDEX_BELOW ? 0.53 : 0.38);
  const ideal = Math.max(readable, Math.min(roomy, room / 8));
  const fullBack = isTiny ? 0.45 * height : Math.min(0.3 * height, Math.max(9, room / 30));
  /** @param {number} strip */
  const leftBy = (strip) => (room - covered * strip) / (hidden || 1);
  // Backs give up room before faces do: first down to a band of their pattern, and last, once the
  // faces can give no more, to a line of their colour.
  const band = Math.min(0.6 * fullBack, leftBy(readable));
  const sliver = Math.max(4, 0.06 * height, band, Math.min(fullBack, leftBy(ideal)));
  return { sliver, strip: Math.min(ideal, (room - hidden * sliver) / Math.max(1, covered)) };
}

/**
 * In steps, so that a column is not drawn again for every card that it gains.
 * @param {Grid} grid
 * @param {number} strip
 */
function indexScale({ card }, strip) {
  const needed = card.height * INDEX_DEPTH[card.width < LARGE_INDEX_BELOW ? "large" : "full"];
  const scale = Math.max(strip - EDGE, LEAST_INDEX_PIXELS) / needed;
  return scale < 1 ? Math.floor(scale * 32) / 32 : undefined;
}

/** @param {Position} position @param {number} column */
function movableIn(position, column) {
  const { rules } = position.variant;
  const run = rules.runLength(position, column);
  return run > 1 && rules.refuseGroup(position, column, run) ? 1 : run;
}

/**
 * Deal a squeezed column's face-up cards into as many lanes as it takes to read them all.
 * @param {Grid} grid
 * @param {LaidPile} stack
 * @returns {LaidPile}
 */
function spreadColumn(grid, stack) {
  const { card, margin } = grid;
  const hidden = stack.cards.filter((laid) => laid.down).length;
  const shown = stack.cards.length - hidden;
  const strip = Math.ceil(readableStrip(grid));
  const lanes = Math.ceil(
    shown / (Math.floor((grid.height - 2 * margin - card.height) / strip) + 1),
  );
  const perLane = Math.ceil(shown / lanes);
  const pitch = card.width + margin;
  const left = Math.max(margin, Math.min(stack.origin.x, grid.width - lanes * pitch));
  const top = Math.min(stack.origin.y, grid.height - margin - card.height - (perLane - 1) * strip);
  const cards = stack.cards.map((laid, index) => {
    if (laid.down) return laid;
    const nth = index - hidden;
    const y = Math.round(top + (nth % perLane) * strip);
    return { ...laid, index: undefined, x: left + Math.floor(nth / perLane) * pitch, y };
  });
  return { ...stack, cards };
}

/**
 * @param {Grid} grid
 * @param {DeclaredPile} pile any but a column
 * @param {readonly Card[]} cards
 * @returns {LaidPile}
 */
function fanPile(grid, { id, kind, fan }, cards) {
  const { step, ...origin } = grid.bases[id];
  const { x, y, width, height } = origin;
  const down = kind === "stock";
  const laid = cards.map((card, index) => {
    const steps = stepsOut(fan, index, cards.length);
    const edgeOnly = !down && step.x > 0 && fan.shown > 1 && index < cards.length - 1;
    return { card, down, edgeOnly, x: x + steps * step.x, y: y + steps * step.y, width, height };
  });
  return { pile: id, origin, area: enclose([origin, ...laid.slice(-1)]), cards: laid, strip: 0 };
}

/**
 * The smallest rectangle that holds them all.
 * @param {Rect[]} rects
 * @returns {Rect}
 */
export function enclose(rects) {
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  return {
    x,
    y,
    width: Math.max(...rects.map((rect) => rect.x + rect.width)) - x,
    height: Math.max(...rects.map((rect) => rect.y + rect.height)) - y,
  };
}

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {number} the area that they share
 */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * Some cards from the top of a pile. A count of 0 means the pile itself.
 * @typedef {{pile: Pile, count: number}} Place
 */

/**
 * What lies under a point. It asks where cards belong, not where an animation has got them to, so
 * that a quick player never catches a card that is on its way somewhere else.
 * @param {LaidPile[]} laidPiles
 * @param {Point} point
 * @returns {Place | null}
 */
export function placeAt(laidPiles, { x, y }) {
  // A dot as wide as the gap between narrow columns leaves a finger nowhere to miss.
  const dot = { x: x - 2, y, width: 4, height: 0.01 };
  for (const { pile, cards } of laidPiles) {
    const index = cards.findLastIndex((laid) => overlap(dot, laid) > 0);
    if (index >= 0) return { pile, count: cards.length - index };
  }
  const stack = laidPiles.find(({ area }) => overlap(dot, area) > 0);
  return stack ? { pile: stack.pile, count: 0 } : null;
}
