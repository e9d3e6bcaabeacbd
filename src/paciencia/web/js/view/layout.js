/**
 * Where everything lies, in pixels from the table's top left corner. Pure arithmetic: `planGrid`
 * fits the piles to the window, and `arrange` puts a position's cards on that grid.
 *
 * @import { Card, Pile, Position } from "../rules/position.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Rect
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {{width: number, height: number}} card
 * @property {Rect[]} columns the room that each column may fill
 * @property {Point[]} foundations
 * @property {Point & {fan: Point}} stock with the step from one waiting row to the next
 * @property {Point} dealer where the opening deal comes from
 * @typedef {Point & {card: Card, down: boolean}} Laid
 * @typedef {object} Spot one stack of cards
 * @property {Pile} pile
 * @property {number} slot which foundation; 0 for other piles
 * @property {Point} origin
 * @property {Rect} area what counts as this stack for a drop or a tap
 * @property {Laid[]} cards bottom first
 * @property {number} strip how much shows of a covered face-up card
 */

const TALLNESS = 7 / 5;
/** Below this width the deck uses its large-index face, which needs a deeper strip. */
const LARGE_INDEX_BELOW = 76;

/**
 * @param {number} width
 * @param {number} height
 * @param {{columns: number, foundations: number, hasStock: boolean}} piles
 * @returns {Grid}
 */
export function planGrid(width, height, piles) {
  const [single, double] = [planRows(width, height, piles, 1), planRows(width, height, piles, 2)];
  const rows = !piles.hasStock && double.card.width > 1.1 * single.card.width ? double : single;
  const plan = height < 400 && width > 1.5 * height ? planSides(width, height, piles) : rows;
  const offTheTable = { x: (width - plan.card.width) / 2, y: height + 2 * plan.card.height };
  return { ...plan, dealer: piles.hasStock ? plan.stock : offTheTable };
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

/**
 * Stock and foundations along the top, and the columns below them in one row or two.
 * @param {number} width
 * @param {number} height
 * @param {Parameters<typeof planGrid>[2]} piles
 * @param {1 | 2} rows
 */
function planRows(width, height, piles, rows) {
  const lanes = Math.ceil(piles.columns / rows);
  const { card, margin, xOf } = fit(width, height, lanes, rows === 1 ? 5 : 7.4);
  const gutter = Math.max(14, 1.6 * margin);
  const top = Math.round(margin + card.height + gutter);
  const room = Math.floor((height - top - (rows - 1) * margin) / rows);
  const columns = Array.from({ length: piles.columns }, (_, column) => {
    const row = Math.floor(column / lanes);
    const indent = row === 0 ? 0 : (2 * lanes - piles.columns) / 2;
    const x = xOf((column % lanes) + indent);
    return { x, y: top + row * (room + margin), width: card.width, height: room - 2 };
  });
  const foundations = Array.from({ length: piles.foundations }, (_, slot) => ({
    x: xOf(slot + (lanes - piles.foundations) / (piles.hasStock ? 1 : 2)),
    y: margin,
  }));
  const stock = { x: xOf(0), y: margin, fan: { x: Math.round(card.width * 0.17), y: 0 } };
  return { width, height, margin, card, columns, foundations, stock };
}

/**
 * For a phone on its side: stock and foundations flank the columns, which get the whole height.
 * @param {number} width
 * @param {number} height
 * @param {Parameters<typeof planGrid>[2]} piles
 */
function planSides(width, height, piles) {
  const first = piles.hasStock ? 1 : 0;
  const aisle = piles.hasStock ? 0.35 : 0.15;
  const lanes = piles.columns + (1 + first) * (1 + aisle);
  const { card, margin, xOf } = fit(width, height, lanes, 4.35);
  const room = height - margin - 4;
  const columns = Array.from({ length: piles.columns }, (_, column) => ({
    x: xOf(first * (1 + aisle) + column),
    y: margin,
    width: card.width,
    height: room,
  }));
  const step = Math.min(card.height + margin, (room - card.height) / (piles.foundations - 1));
  const foundations = Array.from({ length: piles.foundations }, (_, slot) => ({
    x: xOf(lanes - 1),
    y: Math.round(margin + slot * step),
  }));
  const stock = { x: xOf(0), y: margin, fan: { x: 0, y: Math.round(card.height * 0.17) } };
  return { width, height, margin, card, columns, foundations, stock };
}

/**
 * The least of a covered card that shows its rank and suit in full.
 * @param {Grid} grid
 */
export function readableStrip({ card }) {
  return card.height * (card.width < LARGE_INDEX_BELOW ? 0.32 : 0.26);
}

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number | null} spread a column to lay out readably, over its neighbours
 * @returns {Spot[]} the columns, then the foundations, then the stock
 */
export function arrange(grid, position, spread = null) {
  const columns = position.columns.map((cards, column) => {
    const spot = fanColumn(grid, column, cards, position.faceDown[column]);
    return column === spread ? spreadColumn(grid, spot) : spot;
  });
  const foundations = grid.foundations.map((origin, slot) => ({
    pile: /** @type {Pile} */ ("f"),
    slot,
    origin,
    area: { ...origin, ...grid.card },
    cards: (position.foundations[slot] ?? []).map((card) => ({ card, down: false, ...origin })),
    strip: 0,
  }));
  return [...columns, ...foundations, fanStock(grid, position.stock)];
}

/**
 * @param {Grid} grid
 * @param {number} column
 * @param {readonly Card[]} cards
 * @param {number} hidden
 * @returns {Spot}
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
  return { pile: column, slot: 0, origin: area, area, cards: laid, strip };
}

/**
 * Deal a squeezed column's face-up cards into as many lanes as it takes to read them all.
 * @param {Grid} grid
 * @param {Spot} spot
 * @returns {Spot}
 */
function spreadColumn(grid, spot) {
  const { card, margin } = grid;
  const hidden = spot.cards.filter((laid) => laid.down).length;
  const shown = spot.cards.length - hidden;
  const strip = Math.ceil(readableStrip(grid));
  const lanes = Math.ceil(
    shown / (Math.floor((grid.height - 2 * margin - card.height) / strip) + 1),
  );
  const perLane = Math.ceil(shown / lanes);
  const pitch = card.width + margin;
  const left = Math.max(margin, Math.min(spot.origin.x, grid.width - lanes * pitch));
  const top = Math.min(spot.origin.y, grid.height - margin - card.height - (perLane - 1) * strip);
  const cards = spot.cards.map((laid, index) => {
    if (laid.down) return laid;
    const nth = index - hidden;
    const y = Math.round(top + (nth % perLane) * strip);
    return { ...laid, x: left + Math.floor(nth / perLane) * pitch, y };
  });
  return { ...spot, cards };
}

/**
 * The stock shows one card back for each row still to be dealt.
 * @param {Grid} grid
 * @param {readonly Card[]} stock in dealing order
 * @returns {Spot}
 */
function fanStock(grid, stock) {
  const { x, y, fan } = grid.stock;
  const cards = [...stock].reverse().map((card, index) => {
    const row = Math.floor(index / grid.columns.length);
    return { card, down: true, x: x + row * fan.x, y: y + row * fan.y };
  });
  const origin = { x, y };
  const area = enclose(grid, [origin, ...cards.slice(-1)]);
  return { pile: "stock", slot: 0, origin, area, cards, strip: 0 };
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
 * @typedef {{pile: Pile, count: number, slot?: number}} Place
 */

/**
 * What lies under a point. It asks where cards belong, not where an animation has got them to, so
 * that a quick hand never catches a card that is on its way somewhere else.
 * @param {Grid} grid
 * @param {Spot[]} spots
 * @param {Point} point
 * @returns {Place | null}
 */
export function placeAt(grid, spots, { x, y }) {
  // A dot as wide as the gap between narrow columns leaves a finger nowhere to miss.
  const dot = { x: x - 2, y, width: 4, height: 0.01 };
  for (const { pile, slot, cards } of spots) {
    const index = cards.findLastIndex((laid) => overlap(dot, { ...laid, ...grid.card }) > 0);
    if (index >= 0) return { pile, slot, count: cards.length - index };
  }
  const spot = spots.find(({ area }) => overlap(dot, area) > 0);
  return spot ? { pile: spot.pile, slot: spot.slot, count: 0 } : null;
}
