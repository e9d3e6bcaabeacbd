/**
 * What the court figures have in common. A figure is the upper half of a card: x = 0 runs down its
 * middle, the eyes are at y = 78, and it ends at y = 176, just past the card's centre, so that it
 * overlaps its upside-down twin with no seam. Above y = 70 it keeps within x = ±54, clear of the
 * rank and suit.
 */

import { disc, GOLD, INK, IVORY, line, mirror, pair, place, scatter, shape, wash } from "./pen.js";

export const FAIR = "#fbdfc4";
export const OLIVE = "#ebbd8f";
export const BRONZE = "#cd9364";
export const UMBER = "#a9704a";

export const LEAF_SHAPE = mirror("M0 0C6 -4 6 -13 0 -19");
export const LOZENGE = "M0 -5L3.6 0L0 5L-3.6 0Z";
export const SPARK = mirror("M0 -5Q1 -1 5 0Q1 1 0 5");
export const ERMINE = mirror("M0 -4Q.6 0 2.4 3L0 2");
export const SHOULDERS = mirror("M0 114L18 114C34 125 64 123 80 136C92 146 96 160 96 176");

const BLUSH = "rgb(226 84 76 / 26%)";
const SHADE = "rgb(110 48 24 / 20%)";

/** Right eyebrows, each with the expression that it gives. */
const BROWS = {
  arched: "M5 70Q11 64 18 69",
  level: "M5 70Q11 67 18 70",
  stern: "M4 72Q12 66 19 68",
  merry: "M5 67Q12 64 18 71",
};

/** @param {string} skin */
export const neck = (skin) =>
  shape(skin, mirror("M0 100L10 100C10 118 12 122 27 126C24 142 12 148 0 148")) +
  wash(SHADE, "M-10 106L10 106L10 114Q2 123 -10 116Z");

/**
 * A face seen from the front, or turned a little to the right.
 * @param {object} look
 * @param {string} look.skin
 * @param {keyof typeof BROWS} look.brows
 * @param {number} [look.turn] how far the features move to the right
 * @param {number} [look.jaw] half the width of the jaw
 * @param {number} [look.gaze] how far the pupils move to the right
 * @param {number} [look.lid] how wide the eyes open; below 0 they are lowered
 * @param {number} [look.weight] of the eyebrows
 */
export function face({ skin, brows, turn = 0, jaw = 21, gaze = 0, lid = 6, weight = 1.5 }) {
  /** @param {string} outline */
  const turned = (outline) => place(outline, turn, 0);
  const upperLid = `M5 78.5Q11 ${78 - lid} 17 78`;
  const nose = turn ? "M3 74C2 82 6 87 6.5 91Q4 95 -2 93" : "M-3.5 80Q-3 86 -5 91Q0 96 5 91";
  const openEyes =
    wash(IVORY, turned(pair(`${upperLid}Q11 83 5 78.5`))) +
    wash(INK, place(pair(disc(10.8, 77.9, 2.6)), turn + gaze, 0));
  return [
    shape(
      skin,
      `M-23 48L23 48Q25 68 24 84C${jaw + 2} 102 ${turn + 12} 114 ${turn} 114` +
        `C${turn - 13} 114 ${-jaw - 2} 102 -24 84Q-25 68 -23 48`,
    ),
    wash(BLUSH, disc(turn - 14, 90, 5.5) + disc(turn / 2 + 14.5, 90, 5.5 - turn / 4)),
    lid > 0 ? openEyes : "",
    line(INK, 1.7, turned(pair(`${upperLid}L18 77`))),
    line(INK, weight, turned(pair(BROWS[brows]))),
    line(INK, 1.2, turned(nose)),
  ].join("");
}

/**
 * A head in profile, looking right, with its neck.
 * @param {string} skin
 * @param {number} nose how far the nose reaches
 */
export const profile = (skin, nose) =>
  [
    shape(
      skin,
      `M-20 48L21 48Q25 64 23 75Q${nose - 3} 82 ${nose} 90Q${nose - 1} 93 25 94L26 99L23 101` +
        "L25 103L23 106C26 116 16 117 9 114L10 130L-16 130L-14 104Q-28 80 -20 48",
    ),
    wash(SHADE, "M9 114Q-3 111 -9 99Q-8 118 9 121Z"),
    wash(BLUSH, disc(8, 91, 6)),
    wash(IVORY, "M7 78Q13 73 18 76L17 81Q12 82 7 78"),
    wash(INK, disc(15, 78, 2.6)),
    line(INK, 1.8, "M6 78Q13 73 19 76M6 70Q14 65 21 70"),
    line(INK, 1.2, "M23 101Q19 102 17 99.5"),
  ].join("");

/** @type {(x: number, colour?: string) => string} */
export const lips = (x, colour = "#c22d3d") =>
  wash(colour, place(mirror("M0 100Q2.5 97.5 7 100.5Q4 106 0 106"), x, 0)) +
  line(INK, 0.9, place("M-7.5 100.3Q0 103.4 7.5 100.3", x, 0));

/** @param {number} x */
export const smile = (x) => line(INK, 1.3, place("M-8 99.5Q0 105 7 99M-2 106.5L2 106.5", x, 0));

/**
 * A hand on the left of the card, closed round something upright at x = -74.
 * @param {string} skin
 * @param {string} [cuff]
 */
export const fist = (skin, cuff = GOLD) =>
  shape(cuff, "M-66 146L-56 146Q-52 160 -63 170L-72 162Z") +
  shape(
    skin,
    scatter(
      "M-7 -9Q0 -13 7 -10Q14 -6 12 3Q9 11 1 11L-6 11Q-10 9 -8 6Q-12 3 -9 1Q-12 -2 -9 -4Q-11 -8 -7 -9" +
        "M-9 -4L1 -4M-9 1L1 1M-8 6L0 6",
      [-74, 152],
    ),
  );

/**
 * The same figure facing the other way.
 * @param {string[]} layers
 */
export const reversed = (layers) => ['<g transform="scale(-1 1)">', ...layers, "</g>"];
