/** The four Jacks, each as layers from back to front. figure.js explains the coordinates. */

import {
  BRONZE,
  FAIR,
  face,
  fist,
  LEAF_SHAPE,
  LOZENGE,
  neck,
  OLIVE,
  profile,
  reversed,
  SHOULDERS,
  smile,
} from "./figure.js";
import { PIPS } from "./glyphs.js";
import {
  BRASS,
  cord,
  disc,
  dots,
  FOLD,
  GOLD,
  INK,
  IVORY,
  line,
  mirror,
  pair,
  place,
  ROBE,
  RUBY,
  STEEL,
  scatter,
  shape,
  TRIM,
  WOOD,
  wash,
} from "./pen.js";

const JET = "#34303c";
const WALNUT = "#74452a";
const GINGER = "#db7b32";
const SLATE = "#93a3b8";

/** The guard, in profile: a plumed helmet, plate armour and a halberd. */
const spades = () => [
  shape(ROBE, SHOULDERS),
  line(GOLD, 2.5, pair("M62 150L62 176M74 150L74 176M86 156L86 176")),
  shape(TRIM, "M-4 30C-10 6 -46 8 -50 40Q-52 58 -44 72Q-44 58 -38 54Q-38 44 -30 42L-20 44Z"),
  line(INK, 1, "M-12 26C-28 16 -44 30 -45 50"),
  profile(OLIVE, 32),
  shape(JET, "M-24 60L2 60Q0 76 -4 86Q-10 76 -13 86Q-8 100 -14 106Q-32 106 -28 88Z"),
  shape(JET, "M26 94C19 92 15 99 9 92C9 103 22 101 27 98Z"),
  shape(STEEL, mirror("M0 122L20 118L48 124Q52 150 46 176")),
  wash(SLATE, "M0 130L44 126Q50 150 45 176L0 176"),
  cord(GOLD, 2.5, mirror("M0 148Q24 146 34 124") + pair("M46 130Q51 152 46 176")),
  shape(STEEL, pair("M50 150Q72 164 93 156L88 144L50 138Z")),
  shape(STEEL, pair("M46 138Q66 154 89 146C80 124 58 120 42 122Z")),
  dots(BRASS, 3, 8, pair("M52 135Q66 144 82 141")),
  shape(IVORY, mirror("M0 121L19 115Q27 118 23 123Q24 131 15 130Q11 137 5 133L0 135")),
  shape(GOLD, "M-22 46C-22 12 22 12 22 46Z"),
  shape(STEEL, "M-25 62C-26 22 26 22 25 62Z"),
  wash(SLATE, "M-24 60Q-24 36 -4 33Q-16 42 -14 60Z"),
  shape(STEEL, "M-42 54Q0 66 44 46Q34 66 0 67Q-28 70 -42 54"),
  dots(BRASS, 3, 8, "M-18 55Q2 57 22 51"),
  cord(WOOD, 3.6, "M-74 90L-74 172"),
  shape(
    STEEL,
    `M-77 98Q-87 98 -92 89Q-103 106 -92 123Q-87 112 -77 112L-71 112L-57 102L-71 100Z${place(LEAF_SHAPE, -74, 95, 1.3)}`,
  ),
  shape(TRIM, "M-78 118L-70 118L-67 130L-81 130Z"),
  fist(OLIVE),
];

/** The troubadour: a feathered cap, slashed sleeves and a lute. */
const hearts = () => [
  shape(ROBE, SHOULDERS),
  shape(
    GOLD,
    pair(scatter(LEAF_SHAPE, [58, 156, 1.4, -8], [73, 160, 1.35, -16], [86, 168, 1.1, -18])),
  ),
  shape(TRIM, mirror("M0 116L20 114L44 123Q50 150 44 176")),
  line(GOLD, 2.2, pair("M36 128Q41 150 36 176M24 140L24 176")),
  shape(WALNUT, mirror("M0 48L26 50C36 66 32 84 38 98Q38 112 20 109L0 104")),
  neck(FAIR),
  shape(IVORY, mirror("M0 134L11 118L30 120L32 142L12 138L10 176")),
  line(INK, 1.1, "M-9 144L9 151L-9 158M9 144L-9 151L9 158"),
  face({ skin: FAIR, brows: "merry", turn: -3, jaw: 21, gaze: -1.6, weight: 1.8 }),
  smile(-2),
  shape(WALNUT, "M-25 82L-26 52L26 52L25 86Q19 74 19 62Q4 66 -6 59Q-12 64 -20 63Z"),
  shape(IVORY, "M10 46C6 22 28 8 52 14Q46 16 46 21L40 22L42 28L34 30L35 35Q24 42 10 46"),
  shape(ROBE, "M-27 58C-52 56 -48 30 -14 27C12 24 38 36 32 52Z"),
  line(FOLD, 2, "M-32 50Q-34 40 -24 34M-16 47Q-16 38 -8 32M2 45Q5 38 4 32"),
  shape(GOLD, "M-28 54Q0 42 30 47L29 56Q0 51 -26 62Z"),
  shape(RUBY, place(PIPS.H, 17, 49, 0.15)),
  cord(IVORY, 2.4, "M-84 80L-64 80M-84 88L-64 88"),
  shape("#e0a45a", place(mirror("M0 110C9 110 12 120 18 130C30 152 18 168 0 168"), -74, 0)),
  shape(
    WALNUT,
    place(
      `${mirror("M0 73L5 73L6 92L4 94L4.5 124L0 124") + disc(0, 137, 6.5)}M-8 155L8 155L8 158L-8 158Z`,
      -74,
      0,
    ),
  ),
  line(IVORY, 0.7, "M-76 92L-76 155M-72 92L-72 155"),
  shape(
    FAIR,
    "M-50 146Q-60 140 -69 146Q-72 150 -66 151Q-72 154 -66 156Q-68 160 -62 160Q-54 163 -47 157Z",
  ),
  shape(IVORY, "M-52 143L-44 143Q-39 153 -43 163L-50 162Q-47 152 -52 143"),
];

/** The falconer: a tall hat, a quartered tabard and a bird on the glove. */
const diamonds = () =>
  reversed([
    shape(TRIM, SHOULDERS),
    line(IVORY, 2, pair("M64 138Q74 134 78 139M66 152Q80 146 88 153M66 166Q82 160 93 167")),
    shape(ROBE, mirror("M0 116L20 114L58 125L58 176")),
    wash(IVORY, pair(scatter(LOZENGE, [41, 142, 2.6], [41, 168, 1.5], [22, 156, 2.2]))),
    cord(GOLD, 3.5, pair("M58 127L58 176")),
    shape(JET, mirror("M0 50L26 50Q38 56 34 66Q42 74 35 82Q39 94 26 97L0 97")),
    neck(BRONZE),
    shape(FOLD, mirror("M0 126Q9 124 12 114L22 114L36 122L32 135L23 132L19 145L9 140L0 151")),
    dots(GOLD, 3.4, 8, pair("M0 134Q16 132 22 121")),
    face({ skin: BRONZE, brows: "level", turn: -3, jaw: 22, gaze: -1.8, lid: 5, weight: 2.2 }),
    smile(-2),
    shape(
      JET,
      "M-25 78L-26 52L26 52L25 80Q18 74 20 65Q12 68 9 61Q2 66 -3 60Q-12 66 -16 61Q-22 66 -25 78",
    ),
    shape(IVORY, "M14 44C10 22 30 6 46 16Q56 26 48 42Q46 30 38 29Q28 32 24 46Z"),
    line(BRASS, 1, "M19 42C20 24 36 14 46 25"),
    shape(TRIM, "M-24 52L-21 22Q-2 14 18 21L24 52Z"),
    line(GOLD, 1.2, "M-12 22L-14 42M-2 20L-2 40M8 21L11 40"),
    shape(ROBE, "M-40 60Q-34 42 0 42Q30 42 38 54Q0 50 -40 60"),
    shape(GOLD, place(LOZENGE, 20, 43, 1.7)),
    shape(WALNUT, "M-82 128L-94 158L-85 160L-74 132Z"),
    line(BRASS, 2.6, "M-76 132L-76 143M-70 132L-70 143"),
    shape(IVORY, "M-82 96C-84 80 -64 79 -63 92C-56 108 -60 128 -72 136L-84 130Z"),
    shape(
      WALNUT,
      "M-63 89C-66 78 -84 80 -83 97C-94 108 -94 128 -91 143C-74 132 -68 114 -76 101Q-70 100 -70 93Z",
    ),
    shape(GOLD, `M-64 87Q-56 88 -58 96Q-61 93 -65 94Z${disc(-70, 88.5, 2.4)}`),
    line("#d9b288", 1, "M-82 108Q-80 120 -87 132M-87 110L-89 122"),
    dots(WALNUT, 2, 6, "M-66 104Q-64 116 -70 127"),
    fist("#c99a5c", WALNUT),
  ]);

/** The archer: freckles, a hood, a peaked cap and a handful of arrows. */
const clubs = () => [
  shape(ROBE, SHOULDERS),
  line(FOLD, 3, pair("M60 134Q70 154 68 176M74 138Q84 156 82 176")),
  shape(WOOD, mirror("M0 120L50 124Q54 150 48 176")),
  dots(GOLD, 3, 8, pair("M43 172Q45 156 44 140M24 172L24 150")),
  shape(GINGER, mirror("M0 48L25 50L34 66L30 70L37 82L30 84L34 98L22 96L0 98")),
  neck(FAIR),
  shape(
    TRIM,
    mirror(
      "M0 130Q12 124 13 112Q30 108 34 119L60 126Q60 140 48 136Q46 151 34 143Q28 157 17 148Q10 158 0 156",
    ),
  ),
  line(INK, 1.1, pair("M0 137Q24 134 34 119")),
  shape(GOLD, disc(0, 136, 4.5)),
  face({ skin: FAIR, brows: "arched", turn: 4, jaw: 22, gaze: 1.8, lid: 6.5, weight: 1.7 }),
  smile(4),
  dots("#b5642c", 1.5, 4, "M-14 87L-4 88M-11 91L-5 91.5M15 87L21 86"),
  shape(GINGER, "M-24 86L-26 54L26 50L25 76L19 61L12 65L9 58L-2 65L-3 60L-17 68Z"),
  shape(ROBE, "M-30 58C-28 38 -14 22 2 20C14 26 22 38 28 50Z"),
  shape(RUBY, "M-14 52C-36 46 -46 30 -46 11C-28 16 -16 32 -14 52"),
  line(IVORY, 1, "M-16 49Q-28 30 -41 17"),
  shape(FOLD, "M-34 68L-33 44Q4 50 48 49Q12 58 -34 68"),
  line(GOLD, 1.6, "M-29 49Q0 53 26 51.5"),
  cord("#e0b574", 1.8, "M-74 170L-74 84M-72 170L-89 94M-76 170L-59 94"),
  shape(
    IVORY,
    scatter(`${mirror("M0 -8L5.5 -14L5.5 4L0 11")}M0 -8L0 11`, [-88, 99, 1, -12], [-60, 99, 1, 12]),
  ),
  shape(RUBY, place(`${mirror("M0 -8L5.5 -14L5.5 4L0 11")}M0 -8L0 11`, -74, 88)),
  fist(FAIR, WOOD),
];

export const JACKS = { JC: clubs, JD: diamonds, JH: hearts, JS: spades };
