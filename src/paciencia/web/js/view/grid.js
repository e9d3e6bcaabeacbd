/**
 * Fits a variant's piles to the window, in pixels from the table's top left corner.
 *
 * @import { Declaration, DeclaredPile, Pile } from "../rules/variant.js"
 * @import { Point, Rect, Size } from "./layout.js"
 * @typedef {Rect & {step: Point}} Base where a pile's first card lies, with the step from one group
 *   of its cards to the next
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {Size} card as it is in the columns
 * @property {Rect[]} columns the room that each column may fill
 * @property {Record<Pile, Base>} bases of every other pile
 * @property {Point} dealtFrom where the opening deal comes from
 *
 * @typedef {object} Shape
 * @property {number} columns
 * @property {DeclaredPile[]} foundations
 * @property {DeclaredPile[]} others the stock, the waste and the cells
 */

export const TALLNESS = 7 / 5;
/** Below this width the deck uses its large-index face, which needs a deeper strip. */
export const LARGE_INDEX_BELOW = 76;
/** The step of a fan, as a share of a card. Faces must be read, and backs only counted. */
const STEPS = {
  backsAcross: 0.17,
  backsDown: 0.09,
  facesAcross: 0.32,
  largeFacesAcross: 0.45,
  facesDown: 0.34,
};
const PHONE_WIDTH_BELOW = 600;
/** On a table less tall than this for its width, a stock under the columns would squash them. */
const TRAY_FROM = 1.15;
/** Left free under a phone's stock, for a message of several lines. */
const UNDER_THE_TRAY = 30;

/** @param {number} width @returns {Size} */
const cardOf = (width) => ({ width, height: width * TALLNESS });

/**
 * @param {number} width
 * @param {number} height
 * @param {Declaration} variant
 * @param {boolean} [leftHanded]
 * @returns {Grid}
 */
export function planGrid(width, height, { columns, piles }, leftHanded = false) {
  const foundations = piles.filter(({ kind }) => kind === "foundation");
  const others = piles.filter(({ kind }) => kind !== "foundation" && kind !== "column");
  const plan = choosePlan(width, height, { columns, foundations, others }, leftHanded);
  const offTheTable = { x: (width - plan.card.width) / 2, y: height + 2 * plan.card.height };
  return { ...plan, width, height, dealtFrom: plan.bases.stock ?? offTheTable };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 * @param {boolean} leftHanded
 */
function choosePlan(width, height, shape, leftHanded) {
  // Two packs make tall columns, and a row of foundations that is empty for most of the game.
  const needsHeight = height < 400 || shape.foundations.length > 4;
  if (needsHeight && width > 1.5 * height) return planSides(width, height, shape);
  const hasStock = shape.others.some(({ kind }) => kind === "stock");
  if (hasStock && width < PHONE_WIDTH_BELOW && height > TRAY_FROM * width) {
    return planTray(width, height, shape, leftHanded);
  }
  const [single, double] = [planRows(width, height, shape, 1), planRows(width, height, shape, 2)];
  return double.card.width > 1.1 * single.card.width ? double : single;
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
    card: cardOf(cardWidth),
    margin: Math.max(6, Math.round(cardWidth * 0.13)),
    pitch,
    /** @param {number} lane */
    xOf: (lane) => Math.round(left + lane * pitch),
  };
}

/** How many cards' room these piles take side by side. One that fans takes two.
 * @param {DeclaredPile[]} piles */
const lanesFor = (piles) => piles.reduce((sum, { fan }) => sum + (fan.shown > 1 ? 2 : 1), 0);

/**
 * @param {DeclaredPile[]} piles
 * @param {(lane: number, pile: DeclaredPile) => Base} baseAt
 * @returns {Grid["bases"]}
 */
function inLine(piles, baseAt) {
  return Object.fromEntries(
    piles.map((pile, nth) => [pile.id, baseAt(lanesFor(piles.slice(0, nth)), pile)]),
  );
}

/**
 * @param {DeclaredPile} pile
 * @param {Rect} rect of its first card
 * @returns {Base} which fans to the right
 */
function across({ kind }, rect) {
  const faces = rect.width < LARGE_INDEX_BELOW ? STEPS.largeFacesAcross : STEPS.facesAcross;
  const share = kind === "stock" ? STEPS.backsAcross : faces;
  return { ...rect, step: { x: Math.round(rect.width * share), y: 0 } };
}

/**
 * The columns in one row or two, below all other piles. The foundations are at the right, or in
 * the middle if the game has no other piles.
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 * @param {1 | 2} rows
 */
function planRows(width, height, { columns: count, foundations, others }, rows) {
  const perRow = Math.ceil(count / rows);
  const lanes = Math.max(perRow, lanesFor(others) + foundations.length);
  const { card, margin, pitch, xOf } = fit(width, height, lanes, rows === 1 ? 4.8 : 7.4);
  const gutter = Math.max(14, 1.6 * margin);
  const top = Math.round(margin + card.height + gutter);
  const room = Math.floor((height - top - (rows - 1) * margin) / rows);
  const columns = Array.from({ length: count }, (_, column) => {
    const row = Math.floor(column / perRow);
    const indent = (lanes - (row === 0 ? perRow : count - perRow)) / 2;
    const x = xOf((column % perRow) + indent);
    return { x, y: top + row * (room + margin), width: card.width, height: room - 2 };
  });
  // In a full row each group closes up towards its own side, to leave an aisle between them.
  const isFull = lanesFor(others) + foundations.length === lanes;
  const closer = isFull && others.length ? Math.floor((pitch - card.width) * 0.6) : 0;
  const first = (lanes - foundations.length) / (others.length ? 1 : 2);
  const bases = {
    ...inLine(foundations, (lane, pile) => {
      const x = xOf(first + lane) + closer * (foundations.length - 1 - lane);
      return across(pile, { ...card, x, y: margin });
    }),
    ...inLine(others, (lane, pile) =>
      across(pile, { ...card, x: xOf(lane) - closer * lane, y: margin }),
    ),
  };
  return { margin, card, columns, bases };
}

/**
 * For an upright phone: the stock and any waste lie under the thumb, with larger cards.
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 * @param {boolean} leftHanded
 */
function planTray(width, height, shape, leftHanded) {
  const { margin, card, columns, bases } = planRows(width, height, shape, 1);
  const tall = Math.max(card.height, Math.min(0.14 * height, 1.8 * card.height));
  const large = cardOf(Math.floor(tall / TALLNESS));
  const y = Math.round(height - UNDER_THE_TRAY - large.height);
  let fromEdge = 2 * margin;
  for (const pile of shape.others) {
    const { step } = across(pile, { ...large, x: 0, y });
    // Faces must fan to the right, where they leave their ranks in view. Backs fan from the edge.
    const mirrored = !leftHanded && pile.kind === "stock";
    const fanned = (Math.min(pile.fan.shown, 5) - 1) * step.x;
    const x = leftHanded ? fromEdge : width - fromEdge - large.width - (mirrored ? 0 : fanned);
    bases[pile.id] = { ...large, x, y, step: { x: mirrored ? -step.x : step.x, y: 0 } };
    fromEdge += large.width + fanned + 2 * margin;
  }
  const shorter = columns.map((area) => ({ ...area, height: y - margin - area.y }));
  return { margin, card, columns: shorter, bases };
}

/**
 * The other piles flank the columns, which get the whole height.
 * @param {number} width
 * @param {number} height
 * @param {Shape} shape
 */
function planSides(width, height, { columns: count, foundations, others }) {
  const first = others.length ? 1 : 0;
  const aisle = others.length ? 0.4 : 0.15;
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
    const apart = piles.length > 4 ? card.height * STEPS.facesDown : card.height + margin;
    const pitch = Math.min(apart, (room - card.height) / (lanesFor(piles) - 1));
    return inLine(piles, (lane, { kind }) => {
      const share = kind === "stock" ? STEPS.backsDown : STEPS.facesDown;
      const step = { x: 0, y: Math.round(card.height * share) };
      return { ...card, x, y: Math.round(margin + lane * pitch), step };
    });
  };
  const bases = { ...downwards(foundations, xOf(lanes - 1)), ...downwards(others, xOf(0)) };
  return { margin, card, columns, bases };
}

/**
 * The least of a covered card that shows its rank and suit at their full size, with room to spare.
 * @param {Grid} grid
 */
export function readableStrip({ card }) {
  return card.height * (card.width < LARGE_INDEX_BELOW ? 0.32 : 0.26);
}
