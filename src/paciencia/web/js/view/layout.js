/**
 * Puts a position's cards on a grid, and finds what lies at a point. Pure arithmetic.
 *
 * @import { Card } from "../rules/cards.js"
 * @import { Position } from "../rules/position.js"
 * @import { DeclaredPile, Pile } from "../rules/variant.js"
 * @import { Grid } from "./grid.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Rect
 * @typedef {Point & {card: Card, down: boolean}} LaidCard
 * @typedef {object} LaidPile
 * @property {Pile} pile
 * @property {Point} origin
 * @property {Rect} area what counts as this pile for a drop or a tap
 * @property {LaidCard[]} cards bottom first
 * @property {number} strip how much shows of a covered face-up card in a column
 */
import { stepsOut } from "../rules/piles.js";
import { LARGE_INDEX_BELOW, readableStrip } from "./grid.js";

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number | null} spread a column to lay out readably, over its neighbours
 * @returns {LaidPile[]} the columns, and then the other piles
 */
export function arrange(grid, { variant, piles, columns, faceDown }, spread = null) {
  const laid = columns.map((cards, column) => {
    const fanned = fanColumn(grid, column, cards, faceDown[column]);
    return column === spread ? spreadColumn(grid, fanned) : fanned;
  });
  const others = variant.piles.filter(({ kind }) => kind !== "column");
  return [...laid, ...others.map((pile) => fanPile(grid, pile, piles[pile.id]))];
}

/**
 * @param {Grid} grid
 * @param {number} column
 * @param {readonly Card[]} cards
 * @param {number} hidden
 * @returns {LaidPile}
 */
function fanColumn(grid, column, cards, hidden) {
  const area = grid.columns[column];
  const { width, height } = grid.card;
  const room = area.height - height;
  const covered = Math.max(0, cards.length - hidden - 1);
  // A strip is also a finger's target, so small cards get deep ones while there is room.
  const roomy = width < LARGE_INDEX_BELOW ? Math.max(height * 0.34, 24) : height * 0.38;
  const ideal = Math.max(readableStrip(grid), Math.min(roomy, room / 8));
  // Face-down cards say nothing, so they give up their room before any face-up card does.
  const spare = hidden ? (room - covered * ideal) / hidden : 0;
  // Any less shows only a back's white edge, which is the last resort before faces are unreadable.
  const showsBack = Math.min(
    height * 0.055,
    (room - covered * readableStrip(grid)) / (hidden || 1),
  );
  const sliver = Math.max(2, height * 0.03, showsBack, Math.min(Math.max(9, height * 0.11), spare));
  const strip = Math.min(ideal, (room - hidden * sliver) / Math.max(1, covered));
  const laid = cards.map((card, index) => ({
    card,
    down: index < hidden,
    x: area.x,
    y: Math.round(area.y + Math.min(index, hidden) * sliver + Math.max(0, index - hidden) * strip),
  }));
  return { pile: column, origin: area, area, cards: laid, strip };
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
    return { ...laid, x: left + Math.floor(nth / perLane) * pitch, y };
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
  const { x, y, step } = grid.bases[id];
  const laid = cards.map((card, index) => {
    const steps = stepsOut(fan, index, cards.length);
    return { card, down: kind === "stock", x: x + steps * step.x, y: y + steps * step.y };
  });
  const origin = { x, y };
  const area = enclose(grid, [origin, ...laid.slice(-1)]);
  return { pile: id, origin, area, cards: laid, strip: 0 };
}

/**
 * The smallest rectangle that holds a card at each of the points.
 * @param {Grid} grid
 * @param {Point[]} points
 * @returns {Rect}
 */
export function enclose({ card }, points) {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return {
    x,
    y,
    width: Math.max(...xs) + card.width - x,
    height: Math.max(...ys) + card.height - y,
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
 * @param {Grid} grid
 * @param {LaidPile[]} laidPiles
 * @param {Point} point
 * @returns {Place | null}
 */
export function placeAt(grid, laidPiles, { x, y }) {
  // A dot as wide as the gap between narrow columns leaves a finger nowhere to miss.
  const dot = { x: x - 2, y, width: 4, height: 0.01 };
  for (const { pile, cards } of laidPiles) {
    const index = cards.findLastIndex((laid) => overlap(dot, { ...laid, ...grid.card }) > 0);
    if (index >= 0) return { pile, count: cards.length - index };
  }
  const stack = laidPiles.find(({ area }) => overlap(dot, area) > 0);
  return stack ? { pile: stack.pile, count: 0 } : null;
}
