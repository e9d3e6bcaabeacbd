/**
 * The tools that the deck is drawn with. An outline is SVG path data in absolute M, L, Q, C and Z
 * commands only, so every number belongs to an "x y" pair, and outlines can be moved, mirrored and
 * joined into one element. That is what keeps a card to a handful of nodes.
 */

export const INK = "#20202e";
export const IVORY = "#fffdf6";
export const GOLD = "#efbf52";
export const BRASS = "#c48a2c";
export const STEEL = "#cfd9e3";
export const RUBY = "#cf2f3c";
export const LEAF = "#4f9a5c";
export const WOOD = "#9a6236";

// A court's dress follows its suit and the deck in use: see deck.css.
export const ROBE = "var(--robe)";
export const FOLD = "var(--fold)";
export const TRIM = "var(--trim)";

const POINT = /(-?[\d.]+) (-?[\d.]+)/g;

/** @param {number} value */
const round = (value) => Math.round(value * 100) / 100;

/**
 * Multiply every point by the matrix [a b; c d], then add (x, y).
 * @param {string} outline
 * @param {number[]} matrix
 */
function transform(outline, [a, b, c, d, x, y]) {
  const parts = outline.split(POINT);
  let moved = parts[0];
  for (let i = 1; i < parts.length; i += 3) {
    const u = Number(parts[i]);
    const v = Number(parts[i + 1]);
    moved += `${round(a * u + b * v + x)} ${round(c * u + d * v + y)}${parts[i + 2]}`;
  }
  return moved;
}

/**
 * Scale an outline, turn it clockwise by `degrees`, then put its origin at (x, y).
 * @type {(outline: string, x: number, y: number, scale?: number, degrees?: number) => string}
 */
export function place(outline, x, y, scale = 1, degrees = 0) {
  const cos = scale * Math.cos((degrees * Math.PI) / 180);
  const sin = scale * Math.sin((degrees * Math.PI) / 180);
  return transform(outline, [cos, -sin, sin, cos, x, y]);
}

/** @type {(outline: string, factor: number) => string} */
export const widen = (outline, factor) => transform(outline, [factor, 0, 0, 1, 0, 0]);

/**
 * An outline and its reflection in x = 0.
 * @param {string} outline
 */
export const pair = (outline) => outline + widen(outline, -1);

/**
 * One unbroken symmetrical outline, from a right half that starts on x = 0.
 * @param {string} half
 */
export function mirror(half) {
  const points = widen(half, -1).match(POINT) ?? [];
  const commands = (half.match(/[LQC]/g) ?? []).reverse();
  let left = `M${points.pop()}`;
  for (const command of commands) {
    const count = " LQC".indexOf(command);
    left += command + points.splice(-count).reverse().join(" ");
  }
  return left + half.slice(half.search(/[LQC]/));
}

/**
 * Copies of an outline, each at [x, y, scale, degrees].
 * @type {(outline: string, ...spots: number[][]) => string}
 */
export const scatter = (outline, ...spots) =>
  spots.map(([x = 0, y = 0, scale, degrees]) => place(outline, x, y, scale, degrees)).join("");

/**
 * Copies of an outline, turned evenly about (x, y).
 * @type {(outline: string, count: number, x: number, y: number) => string}
 */
export const rosette = (outline, count, x, y) =>
  Array.from({ length: count }, (_, i) => place(outline, x, y, 1, (360 * i) / count)).join("");

const CIRCLE = mirror("M0 -1C.552 -1 1 -.552 1 0C1 .552 .552 1 0 1");

/** @type {(x: number, y: number, radius: number) => string} */
export const disc = (x, y, radius) => place(CIRCLE, x, y, radius);

/**
 * A coloured shape with an ink edge.
 * @type {(colour: string, outline: string) => string}
 */
export const shape = (colour, outline) => `<path fill="${colour}" d="${outline}"/>`;

/**
 * Colour with no edge.
 * @type {(colour: string, outline: string) => string}
 */
export const wash = (colour, outline) => `<path fill="${colour}" stroke="none" d="${outline}"/>`;

/** @type {(colour: string, width: number, outline: string) => string} */
export const line = (colour, width, outline) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${outline}"/>`;

/**
 * A thick line with an ink edge: a staff, a stem, a braid of gold.
 * @type {(colour: string, width: number, outline: string) => string}
 */
export const cord = (colour, width, outline) =>
  line(INK, width + 2.6, outline) + line(colour, width, outline);

/**
 * Dots along an outline, made of dashes with no length and round ends.
 * @type {(colour: string, size: number, step: number, outline: string) => string}
 */
export const dots = (colour, size, step, outline) =>
  line(colour, size, outline).replace("/>", ` stroke-dasharray="0 ${step}"/>`);

/** @type {(colour: string, size: number, step: number, outline: string) => string} */
export const beads = (colour, size, step, outline) =>
  dots(INK, size + 2.4, step, outline) + dots(colour, size, step, outline);
