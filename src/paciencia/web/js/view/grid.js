/**
 * Fits a variant's piles to the window, in pixels from the table's top left corner.
 *
 * @import { Declaration, DeclaredPile, Pile } from "../rules/variant.js"
 * @import { Point, Rect } from "./layout.js"
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {{width: number, height: number}} card
 * @property {Rect[]} columns the room that each column may fill
 * @property {Record<Pile, Point & {step: Point}>} bases where every other pile lies, with the step
 *   from one group of its cards to the next
 * @property {Point} dealtFrom where the opening deal comes from
 *
 * @typedef {object} Shape
 * @property {number} columns
 * @property {DeclaredPile[]} foundations
 * @property {DeclaredPile[]} others the stock, the waste and the cells
 */

const TALLNESS = 7 / 5;
/** Below this width the deck uses its large-index face, which needs a deeper strip. */
export const LARGE_INDEX_BELOW = 76;
/** The step of a fan, as a share of a card. Faces must be read, and backs only counted. */
const STEPS = { backs: 0.17, facesAcross: 0.53, facesDown: 0.34 };

/**
 * @param {number} width
 * @param {number} height
 * @param {Declaration} variant
 * @returns {Grid}
 */
export function planGrid(width, height, { columns, piles }) {
  const foundations = piles.filter(({ kind }) => kind === "foundation");
  const others = piles.filter(({ kind }) => kind !== "foundation" && kind !== "column");
  const shape = { columns, foundations, others };
  const [single, double] = [planRows(width, height, shape, 1), planRows(width, height, shape, 2)];
  const rows = double.card.width > 1.1 * single.card.width ? double : single;
  const plan = height < 400 && width > 1.5 * height ? planSides(width, height, shape) : rows;
  const offTheTable = { x: (width - plan.card.width) / 2, y: height + 2 * plan.card.height };
  return { ...plan, dealtFrom: plan.bases.stock ?? offTheTable };
}

/**
 * The largest card that fits `lanes` across and `depth` card heights down, and each lane's x.
 * @param {number} width
 * @param {number} height
 * @param {number} lanes
 * @param {number} depth
 */
function fit(width, height, lanes, depth) {
  // Small screens spend their pixels on cards; large ones can afford air between them.
  const gap = Math.min(0.14, Math.max(0.07, width / lanes / 750));
  const across = width / (lanes + (lanes + 1 + (gap > 0.1 ? 2 : 0)) * gap);
  const cardWidth = Math.floor(Math.min(across - 0.5, height / depth / TALLNESS));
  // Whole pixels, or narrow gaps would be visibly uneven.
  const pitch = Math.floor(Math.min(cardWidth * 1.32, across * (1 + gap)));
  const left = (width - pitch * (lanes - 1) - cardWidth) / 2;
  return {
    card: { width: cardWidth, height: cardWidth * TALLNESS },
    margin: Math.max(6, Math.round(cardWidth * 0.13)),
    /** @param {number} lane */
    xOf: (lane) => Math.round(left + lane * pitch),
  };
}

/** How many cards' room these piles take side by side. One that fans takes two.
 * @param {DeclaredPile[]} piles */
const lanesFor = (piles) => piles.reduce((sum, { fan }) => sum + (fan.shown > 1 ? 2 : 1), 0);

/**
 * @param {DeclaredPile[]} piles
 * @param {(lane: number, pile: DeclaredPile) => Point & {step: Point}} baseAt
 * @returns {Grid["bases"]}
 */
function inLine(piles, baseAt) {
  return Object.fromEntries(
    piles.map((pile, nth) => [pile.id, baseAt(lanesFor(piles.slice(0, nth)), pile)]),
  );
}

/**
 * The columns in one row or two, below all other piles. The foundations are at the right, or in
 * the middle if they are alone.
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 * @param {1 | 2} rows
 */
function planRows(width, height, { columns: count, foundations, others }, rows) {
  const perRow = Math.ceil(count / rows);
  const lanes = Math.max(perRow, lanesFor(others) + foundations.length);
  const { card, margin, xOf } = fit(width, height, lanes, rows === 1 ? 5 : 7.4);
  const gutter = Math.max(14, 1.6 * margin);
  const top = Math.round(margin + card.height + gutter);
  const room = Math.floor((height - top - (rows - 1) * margin) / rows);
  const columns = Array.from({ length: count }, (_, column) => {
    const row = Math.floor(column / perRow);
    const indent = (lanes - (row === 0 ? perRow : count - perRow)) / 2;
    const x = xOf((column % perRow) + indent);
    return { x, y: top + row * (room + margin), width: card.width, height: room - 2 };
  });
  /** @param {number} lane @param {DeclaredPile} pile */
  const baseAt = (lane, { kind }) => {
    const share = kind === "stock" ? STEPS.backs : STEPS.facesAcross;
    return { x: xOf(lane), y: margin, step: { x: Math.round(card.width * share), y: 0 } };
  };
  const first = (lanes - foundations.length) / (others.length ? 1 : 2);
  const bases = {
    ...inLine(foundations, (lane, pile) => baseAt(first + lane, pile)),
    ...inLine(others, baseAt),
  };
  return { width, height, margin, card, columns, bases };
}

/**
 * For a phone on its side: the other piles flank the columns, which get the whole height.
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 */
function planSides(width, height, { columns: count, foundations, others }) {
  const first = others.length ? 1 : 0;
  const aisle = others.length ? 0.35 : 0.15;
  const lanes = count + (1 + first) * (1 + aisle);
  const { card, margin, xOf } = fit(width, height, lanes, 4.35);
  const room = height - margin - 4;
  const columns = Array.from({ length: count }, (_, column) => ({
    x: xOf(first * (1 + aisle) + column),
    y: margin,
    width: card.width,
    height: room,
  }));
  /** @param {DeclaredPile[]} piles @param {number} x */
  const downwards = (piles, x) => {
    const pitch = Math.min(card.height + margin, (room - card.height) / (lanesFor(piles) - 1));
    return inLine(piles, (lane, { kind }) => {
      const share = kind === "stock" ? STEPS.backs : STEPS.facesDown;
      const step = { x: 0, y: Math.round(card.height * share) };
      return { x, y: Math.round(margin + lane * pitch), step };
    });
  };
  const bases = { ...downwards(foundations, xOf(lanes - 1)), ...downwards(others, xOf(0)) };
  return { width, height, margin, card, columns, bases };
}

/**
 * The least of a covered card that shows its rank and suit in full.
 * @param {Grid} grid
 */
export function readableStrip({ card }) {
  return card.height * (card.width < LARGE_INDEX_BELOW ? 0.32 : 0.26);
}
