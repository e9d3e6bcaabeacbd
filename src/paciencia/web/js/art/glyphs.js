/** The four suits and the signs of the ranks as outlines, so that no card depends on a font. */

import { mirror, place } from "./pen.js";

/**
 * Each is about 100 units across, centred on the origin.
 * @type {Record<string, string>}
 */
export const PIPS = {
  C: mirror(
    "M0 -51C13 -51 22 -41 22 -30C22 -21 17 -14 9 -7C15 -11 21 -13 28 -13C41 -13 50 -3 50 9" +
      "C50 22 41 31 29 31C18 31 9 25 4 14C4 31 9 43 19 50L0 50",
  ),
  D: mirror("M0 -54Q17 -24 42 0Q17 24 0 54"),
  H: mirror("M0 -25C4 -39 13 -47 25 -47C39 -47 48 -36 48 -21C48 6 15 21 0 50"),
  S: mirror("M0 -53C12 -28 45 -14 45 11C45 23 37 31 26 31C17 31 9 26 4 18C5 32 9 43 19 50L0 50"),
};

const ONE = "M-3 14L12 0L12 100";
const ZERO = mirror("M0 0C17 0 23 20 23 50C23 80 17 100 0 100");
const BOWL = mirror("M0 0C22 0 33 20 33 49C33 78 22 98 0 98");
const TAIL = "M31 72C50 72 48 110 73 108";
const STEM = "M9 0L9 100";
const SIX =
  "M55 10C50 3 43 0 34 0C12 0 3 22 3 54C3 84 13 100 32 100C49 100 59 87 59 69" +
  "C59 51 49 39 33 39C18 39 6 50 4 68";

/**
 * The path of a broad pen's centre, 100 units high.
 * @type {Record<string, string>}
 */
export const RANKS = {
  A: "M6 100L36 0L38 0L68 100M17 69L57 69M-1 100L16 100M57 100L75 100",
  2: "M5 23C5 9 16 0 31 0C46 0 57 10 57 26C57 56 8 64 3 100L58 100L59 88",
  3:
    "M6 17C9 6 18 0 31 0C45 0 55 9 55 23C55 38 43 47 26 47C47 47 59 57 59 73" +
    "C59 90 47 100 30 100C16 100 6 94 3 82",
  4: "M47 100L47 0L44 0L-1 70L65 70M35 100L59 100",
  5:
    "M53 0L11 0L7 48C14 41 22 38 32 38C48 38 59 50 59 68C59 88 47 100 30 100" + "C16 100 6 94 3 83",
  6: SIX,
  7: "M3 13L4 0L59 0C40 30 26 60 25 100",
  8: place(
    mirror("M0 0C15 0 25 9 25 23C25 37 15 46 0 46C18 46 29 57 29 73C29 89 18 100 0 100"),
    31,
    0,
  ),
  9: place(SIX, 62, 100, 1, 180),
  10: ONE + place(ZERO, 70, 0),
  J: "M29 0L59 0M45 0L45 72C45 91 37 100 23 100C10 100 2 92 2 76",
  Q: place(BOWL, 36, 0) + TAIL,
  K: "M9 0L9 100M-1 0L20 0M-1 100L20 100M60 0L10 60M30 39L64 100M50 0L69 0M53 100L73 100",
  B: `${STEM}M-1 0L32 0C66 0 66 46 32 46L9 46L34 46C72 46 72 100 34 100L-1 100`,
  D: `${STEM}M-1 0L28 0C82 0 82 100 28 100L-1 100`,
  R: `${STEM}M-1 100L20 100M-1 0L32 0C68 0 68 53 32 53L9 53M33 53L63 100L73 100`,
  V: "M6 0L36 100L38 100L68 0M-1 0L16 0M57 0L75 0",
};
