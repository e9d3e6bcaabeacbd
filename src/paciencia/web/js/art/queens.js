/** The four Queens, each as layers from back to front. figure.js explains the coordinates. */

import {
  FAIR,
  face,
  fist,
  LEAF_SHAPE,
  LOZENGE,
  lips,
  neck,
  OLIVE,
  reversed,
  SPARK,
  UMBER,
} from "./figure.js";
import { PIPS } from "./glyphs.js";
import {
  BRASS,
  beads,
  cord,
  disc,
  dots,
  FOLD,
  GOLD,
  INK,
  IVORY,
  LEAF,
  line,
  mirror,
  pair,
  place,
  ROBE,
  RUBY,
  rosette,
  scatter,
  shape,
  TRIM,
  WOOD,
  wash,
} from "./pen.js";

const JET = "#302c3a";
const HONEY = "#e9b04c";
const COPPER = "#b9492a";

const GOWN = mirror("M0 126L26 124C44 126 60 122 74 132C88 142 92 160 92 176");
const PETAL = "M-6 -4C-10 -17 10 -17 6 -4";

/** @type {(x: number, y: number, scale: number) => string} */
const rose = (x, y, scale) =>
  shape(RUBY, place(rosette(PETAL, 6, 0, 0) + disc(0, 0, 7.5), x, y, scale)) +
  line(INK, 1, place("M0 0Q3 -1 2 -3Q-4 -5 -4 1Q-2 6 5 3", x, y, scale));

/** The keeper of secrets: a high comb, a lace mantilla, lowered eyes and a fan. */
const spades = () =>
  reversed([
    shape(FOLD, mirror("M0 32C34 32 40 60 44 82C48 104 56 116 64 132L0 132")),
    beads(IVORY, 4, 6, pair("M29 43C43 62 40 98 62 127")),
    wash("#9fb0d6", pair(scatter(SPARK, [35, 92, 0.7], [30, 108, 0.7], [43, 113, 0.7]))),
    shape(ROBE, GOWN),
    line(GOLD, 1.5, pair("M58 128Q70 148 68 176M70 134Q82 152 80 176")),
    shape(TRIM, mirror("M0 130L40 126Q44 156 26 176")),
    line(GOLD, 1.3, pair("M38 150L12 176M24 148L0 172M14 152L31 169")),
    neck(OLIVE),
    shape(
      IVORY,
      mirror("M0 145Q20 143 26 123L46 124Q49 134 40 137Q40 148 29 147Q25 157 14 153Q7 159 0 157"),
    ),
    line(INK, 3, "M-10 119Q0 125 10 119"),
    shape(GOLD, place(PIPS.S, 0, 131, 0.13)),
    shape(GOLD, mirror("M0 11Q7 12 9 18Q18 12 22 22Q32 19 32 30L22 52L0 52")),
    line(BRASS, 2, `${pair("M8 23L5 40M19 27L12 44M27 31L20 46")}M0 18L0 38`),
    face({ skin: OLIVE, brows: "arched", turn: 3, jaw: 19, lid: -5, weight: 1.7 }),
    lips(3, "#a51f35"),
    wash(INK, disc(-9, 96, 1)),
    shape(JET, "M4 52C-2 66 -18 64 -23 88C-38 70 -30 38 0 38C30 38 35 68 24 86C24 66 10 64 4 52"),
    line("#7d7a92", 1, "M-2 48Q-20 52 -26 70M9 48Q22 53 26 66"),
    rose(-28, 68, 0.72),
    shape(IVORY, place(mirror("M0 -50Q7 -53 11 -47Q19 -48 21 -42Q29 -41 30 -34L0 0"), -74, 143)),
    wash(TRIM, place(mirror("M0 -43Q15 -43 25 -30L15 -18Q8 -25 0 -25"), -74, 143)),
    line(INK, 1, place(`${pair("M0 0L11 -47M0 0L21 -42")}M0 0L0 -50`, -74, 143)),
    fist(OLIVE, IVORY),
  ]);

/** The beloved: long fair hair, a coronet of pearls and a rose. */
const hearts = () => [
  shape(HONEY, mirror("M0 38C28 38 36 58 35 76C35 90 47 96 45 110C44 120 52 124 50 134L0 134")),
  shape(ROBE, GOWN),
  shape(IVORY, pair(scatter(LEAF_SHAPE, [66, 156, 1.3, -12], [80, 160, 1.15, -22]))),
  line(GOLD, 3, pair("M58 166Q74 170 89 163")),
  shape(FOLD, mirror("M0 130L46 126Q56 150 52 176")),
  shape(TRIM, mirror("M0 130L22 130L22 176")),
  dots(GOLD, 3, 7, pair("M27 172.5L27 146")),
  neck(FAIR),
  cord(GOLD, 3.5, mirror("M0 150C10 141 26 146 31 126")),
  beads(IVORY, 3.2, 4.8, pair("M0 133Q10 132 14 122")),
  face({ skin: FAIR, brows: "arched", turn: 3, jaw: 19, gaze: 1.2, lid: 6.5, weight: 1.2 }),
  lips(3),
  shape(
    HONEY,
    "M5 54C-2 66 -20 62 -22 84C-23 100 -14 108 -22 122C-28 134 -24 146 -38 156C-36 146 -48 140 -42 124C-36 108 -36 100 -33 84C-36 40 -10 42 5 44C24 42 34 56 32 84C32 100 42 108 40 124C38 134 48 142 40 154C38 144 24 140 26 124C28 110 22 104 24 84C24 66 10 64 5 54",
  ),
  line(
    "#a86e1e",
    1.1,
    "M-8 57Q-28 62 -28 88C-28 106 -24 110 -31 124Q-36 134 -34 144M28 74C26 100 35 108 33 124Q32 134 38 142",
  ),
  shape(GOLD, mirror("M0 30Q7 46 15 27Q18 44 31 29L25 54Q12 49 0 49")),
  shape(IVORY, pair(disc(15.5, 24, 3.4) + disc(32, 26, 3.4))),
  shape(RUBY, place(PIPS.H, 0, 22, 0.17)),
  dots(RUBY, 3.2, 9, pair("M0 43Q12 43 24 47")),
  cord(LEAF, 2.2, "M-74 100Q-79 130 -73 170"),
  shape(LEAF, scatter(LEAF_SHAPE, [-76, 130, 1, -52], [-76, 123, 1, 55])),
  rose(-75, 95, 1.2),
  fist(FAIR, IVORY),
];

/** The jewelled sovereign: copper hair, a great lace collar and a looking glass. */
const diamonds = () => [
  shape(ROBE, GOWN),
  line(
    FOLD,
    1.4,
    pair("M52 132L90 166M50 148L80 176M52 166L62 176M70 131L50 152M82 142L50 174M89 155L68 176"),
  ),
  shape(
    IVORY,
    mirror("M0 80L34 70Q46 68 47 79Q58 82 54 92Q62 99 55 107Q59 118 48 121Q48 132 34 132L0 150"),
  ),
  line("#b7a98c", 1.1, pair("M20 108L46 80M20 113L53 93M20 118L54 107M20 123L47 121")),
  shape(TRIM, mirror("M0 134L34 130L50 130Q44 152 46 176")),
  neck(FAIR),
  cord(GOLD, 4, `${pair("M28 127L27 146Q18 158 20 176")}M-26 147L26 147`),
  beads(IVORY, 3.4, 5.4, pair("M38 136Q33 156 34 176M0 127Q8 126 11 119")),
  shape(RUBY, place(LOZENGE, 0, 136, 1.4)),
  shape(COPPER, mirror("M0 40C18 30 40 42 37 60Q44 72 34 80Q34 92 22 92L0 92")),
  face({ skin: FAIR, brows: "arched", jaw: 17, gaze: -1.8, lid: 5, weight: 1.2 }),
  lips(0),
  shape(COPPER, mirror("M0 59C8 50 24 54 24 78C34 62 28 44 0 44")),
  dots(IVORY, 3, 7, pair("M26 46Q37 58 32 76")),
  shape(GOLD, mirror("M0 12L9 27L7 35L18 23L21 38L31 32L25 50Q12 43 0 46")),
  shape(TRIM, place(LOZENGE, 0, 30, 1.4)),
  shape(IVORY, pair(disc(24, 97, 3)) + disc(0, 52, 2.8)),
  cord(GOLD, 3.5, "M-78 122L-73 170"),
  shape(GOLD, place(mirror("M0 -24Q3 -19 7 -18C20 -12 20 12 6 18L0 24"), -80, 102, 1, -6)),
  shape("#cfe6f2", place(mirror("M0 -15C14 -15 14 15 0 15"), -80, 102, 1, -6)),
  line(IVORY, 2, "M-85 102L-78 93M-83 109L-75 99"),
  fist(FAIR, IVORY),
];

/** The gardener: braids, blossom in her hair and a bough of oranges. */
const clubs = () =>
  reversed([
    shape(JET, mirror("M0 35C30 35 41 52 39 72Q40 94 24 102L0 102")),
    shape(ROBE, GOWN),
    wash(
      GOLD,
      pair(
        scatter(
          LEAF_SHAPE,
          [62, 148, 0.7, -25],
          [66, 150, 0.7, 45],
          [74, 172, 0.7, -35],
          [78, 173, 0.7, 30],
        ),
      ),
    ),
    shape(IVORY, mirror("M0 130L40 125Q46 150 40 176")),
    line(ROBE, 1.1, pair("M8 150L7 176M17 148L16 176")),
    shape(TRIM, pair("M24 176Q24 146 28 124L50 125Q54 150 50 176")),
    neck(UMBER),
    cord(GOLD, 2.6, "M-12 120Q0 128 12 120M-19 125Q0 141 19 125M-26 127Q0 160 26 127"),
    shape(
      JET,
      pair(
        scatter(
          disc(0, 0, 6.5),
          [39, 150, 0.7],
          [38, 141, 0.85],
          [37, 131],
          [35, 120],
          [33, 109],
          [31, 98],
        ),
      ),
    ),
    shape(GOLD, pair(place(LOZENGE, 39.5, 159, 1.2))),
    face({ skin: UMBER, brows: "merry", turn: 3, jaw: 20, gaze: -1, lid: 6.5, weight: 1.6 }),
    lips(3, "#8e2232"),
    shape(
      JET,
      "M-24 84C-34 56 -20 42 0 42C22 42 33 58 24 82C24 66 16 58 3 57C-12 58 -22 66 -24 84",
    ),
    line(GOLD, 2.2, pair(disc(26, 96, 6))),
    shape(GOLD, scatter(PIPS.C, [0, 21, 0.19], [-23, 27, 0.15, -20], [23, 27, 0.15, 20])),
    shape(GOLD, mirror("M0 29L3 29Q9 43 18 33L23 34L21 52Q10 47 0 47")),
    dots(ROBE, 3.4, 8, pair("M0 41Q9 41 18 44")),
    shape(IVORY, pair(place(rosette(PETAL, 5, 0, 0), 28, 58, 0.62))),
    shape(GOLD, pair(disc(28, 58, 3.2))),
    cord(WOOD, 2.2, "M-73 170Q-80 130 -73 92"),
    shape(
      LEAF,
      scatter(
        LEAF_SHAPE,
        [-73, 94, 1.1, 8],
        [-75, 104, 1.15, -50],
        [-76, 114, 1.1, 62],
        [-77, 132, 1.1, -62],
      ),
    ),
    shape("#f39a2b", disc(-63, 95, 7.5) + disc(-86, 112, 7.5)),
    fist(UMBER),
  ]);

export const QUEENS = { QC: clubs, QD: diamonds, QH: hearts, QS: spades };
