/** The four Kings, each as layers from back to front. figure.js explains the coordinates. */

import {
  BRONZE,
  ERMINE,
  FAIR,
  face,
  fist,
  LOZENGE,
  profile,
  reversed,
  SHOULDERS,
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
  line,
  mirror,
  pair,
  place,
  ROBE,
  RUBY,
  rosette,
  STEEL,
  scatter,
  shape,
  TRIM,
  wash,
} from "./pen.js";

const SNOW = "#eef0f2";
const CHESTNUT = "#a9582a";
const JET = "#34303c";
const ASH = "#c9cbd0";

/** The old judge: a long white beard, an ermine cape and a sword. */
const spades = () =>
  reversed([
    shape(ROBE, SHOULDERS),
    shape(FOLD, pair("M56 176L54 140L34 140L34 176")),
    shape(TRIM, mirror("M0 130L34 130L34 176")),
    line(GOLD, 2.5, pair("M57 150L58 176M30 150L30 176")),
    wash(GOLD, pair(scatter(SPARK, [45, 166], [72, 168], [85, 158, 0.8]))),
    shape(IVORY, mirror("M0 112L20 112C36 123 64 121 81 136Q70 149 56 146Q46 158 30 153L0 150")),
    wash(INK, pair(scatter(ERMINE, [36, 131], [50, 132], [66, 136], [42, 144]))),
    shape(SNOW, mirror("M0 50L27 52C36 66 31 80 37 94C43 106 38 120 26 119L0 110")),
    face({ skin: FAIR, brows: "stern", lid: 4.5, weight: 2.6 }),
    shape(SNOW, mirror("M0 97Q16 97 24 85C30 108 24 136 0 158")),
    line(
      "#8d97a6",
      1.1,
      `${pair("M20 108Q18 126 9 139M11 112Q11 124 6 133M30 76Q29 92 33 106")}M0 114L0 146`,
    ),
    line(RUBY, 2.4, "M-3 104L3 104"),
    shape(SNOW, pair("M0 95C8 91 14 98 21 110C12 108 3 103 0 98Z")),
    shape(FOLD, mirror("M0 28Q22 28 26 52L0 52")),
    shape(GOLD, mirror("M0 12L9 39L19 19L23 40L37 23L27 54L0 54")),
    shape(BRASS, mirror("M0 48Q15 48 29 51L27 61Q14 58 0 58")),
    wash(IVORY, scatter(LOZENGE, [0, 53, 0.8], [-16, 54, 0.7], [16, 54, 0.7])),
    wash(INK, place(PIPS.S, 0, 38, 0.11)),
    shape(STEEL, place(`${mirror("M0 68L7 81L6 136L0 136")}M0 80L0 132`, -74, 0)),
    shape(
      GOLD,
      place(mirror("M0 133Q10 135 17 129Q21 134 17 138Q10 142 0 141") + disc(0, 167, 5), -74, 0),
    ),
    fist(FAIR),
  ]);

/** The merry host: curls, a velvet crown and a sceptre. */
const hearts = () =>
  reversed([
    shape(ROBE, SHOULDERS),
    line(FOLD, 5, pair("M66 132Q80 150 80 176")),
    dots(GOLD, 3, 8, pair("M76 139Q88 155 88 176")),
    shape(TRIM, mirror("M0 120L30 120L30 176")),
    beads(GOLD, 5, 7.5, "M-27 132Q0 170 27 132"),
    shape(IVORY, pair("M26 176C26 150 30 136 18 114C32 116 48 121 60 126C58 142 50 156 50 176")),
    wash(INK, pair(scatter(ERMINE, [36, 130], [49, 135], [39, 146], [38, 164]))),
    shape(CHESTNUT, mirror("M0 50L26 52Q38 58 34 69Q43 77 36 86Q43 97 32 104L0 104")),
    face({ skin: FAIR, brows: "merry", turn: 3, gaze: -1, jaw: 23, weight: 2.2 }),
    shape(
      CHESTNUT,
      place(mirror("M0 98Q16 99 24 86Q32 95 28 104Q32 116 21 120Q20 132 9 130Q5 136 0 136"), 1, 0),
    ),
    line(INK, 1, pair("M29 70Q34 76 29 81M21 106Q23 113 16 114M12 118Q11 125 5 123")),
    shape(IVORY, "M-5 101L11 101Q9 109 3 109Q-3 109 -5 101"),
    shape("#c9773a", place(pair("M0 95C7 91 12 100 21 93C21 104 6 105 0 99Z"), 3, 0)),
    shape(ROBE, mirror("M0 29C14 17 39 20 36 38L27 53L0 53")),
    cord(GOLD, 3.6, `${pair("M27 50C46 26 22 14 0 29")}M0 29L0 50`),
    dots(IVORY, 3.2, 6, pair("M15 45Q20 36 16 29")),
    shape(GOLD, disc(0, 19, 6) + mirror("M0 47Q15 47 30 50L28 61Q14 58 0 58")),
    wash(RUBY, disc(0, 52.5, 3.2) + pair(disc(17, 54, 2.6))),
    cord(GOLD, 4, "M-74 104L-74 170"),
    shape(GOLD, rosette("M-3 -11L0 -20L3 -11", 12, -74, 91) + disc(-74, 122, 4.5)),
    shape(IVORY, disc(-74, 91, 12.5)),
    wash(RUBY, place(PIPS.H, -74, 92, 0.16)),
    fist(FAIR),
  ]);

/** The astronomer, in profile: a crowned turban and an astrolabe. */
const diamonds = () => [
  shape(ROBE, SHOULDERS),
  wash(IVORY, pair(scatter(SPARK, [60, 136], [76, 146], [62, 154], [84, 164], [68, 170]))),
  shape(IVORY, "M-20 60C-40 72 -34 98 -46 122L-24 126L-12 84Z"),
  profile(BRONZE, 34),
  shape(TRIM, mirror("M0 132L17 116L42 122L42 176")),
  line(GOLD, 1.3, pair("M0 134L28 162L14 176M0 152L24 176M14 130L28 144L0 172")),
  shape(GOLD, pair("M27 176C27 150 28 134 16 114L44 122C48 140 46 158 46 176")),
  wash(FOLD, pair(scatter(LOZENGE, [33, 130, 1.2], [36, 147, 1.2], [36.5, 165, 1.2]))),
  shape(
    JET,
    "M-6 68L1 68C-1 88 6 96 14 98Q18 106 25 105C31 116 30 128 34 139C12 136 -10 118 -10 92Z",
  ),
  line("#8b8798", 1, "M1 103Q8 120 22 129M13 109Q17 118 24 122"),
  shape(JET, "M26 94C18 92 14 98 8 96C12 104 23 101 28 98Z"),
  shape(BRONZE, "M-6 78C-14 72 -17 86 -8 92Q-5 86 -6 78"),
  shape(GOLD, `${disc(-9, 96, 3.6)}M-20 40L-24 17L-11 26L-2 11L7 26L20 17L16 40`),
  shape(IVORY, "M25 64C40 52 34 30 0 30C-38 30 -46 62 -24 78Q-2 62 25 64"),
  shape(TRIM, "M24 40C0 42 -24 52 -33 68L-36 56C-26 42 -6 34 12 32Z"),
  line(INK, 1, "M28 49Q-6 52 -27 74M26 57Q10 56 -4 65"),
  shape(GOLD, disc(25, 48, 7.5)),
  wash(RUBY, place(LOZENGE, 25, 48)),
  cord(GOLD, 4, "M-74 122L-74 170"),
  shape(GOLD, disc(-74, 103, 22) + disc(-74, 77, 3.5)),
  shape(TRIM, disc(-74, 103, 15.5)),
  line(INK, 1, rosette("M0 -18L0 -22", 16, -74, 103)),
  line(GOLD, 1.5, `${disc(-74, 99, 10)}M-86 113L-62 93`),
  wash(IVORY, place(SPARK, -74, 103, 1.4)),
  fist(BRONZE, IVORY),
];

/** The elder of the forest: a square grey beard, a crown of trefoils and an orb. */
const clubs = () => [
  shape(ROBE, SHOULDERS),
  line(GOLD, 1.6, pair("M60 150L72 141L84 146M60 162L74 152L91 159M60 174L75 164L94 172")),
  shape(FOLD, mirror("M0 114L20 114L56 125L56 176")),
  shape(TRIM, pair("M40 176L40 121L56 125L56 176")),
  dots(GOLD, 4, 9, pair("M48 171.5L48 130")),
  shape(GOLD, mirror("M0 112L20 113L44 121C42 144 22 157 0 157")),
  dots(FOLD, 5, 9.2, pair("M0 150C18 150 33 140 36 125")),
  shape(ASH, mirror("M0 50L26 52Q34 66 29 88L0 92")),
  face({ skin: UMBER, brows: "level", turn: 3, gaze: 1, jaw: 23, weight: 2.4 }),
  shape(ASH, place(mirror("M0 96Q16 98 24 84Q29 104 23 132Q12 138 0 138"), 1, 0)),
  line(
    "#737985",
    1.1,
    place(
      `${pair("M19 106Q22 112 18 118Q16 124 18 130M10 112Q13 117 10 122Q8 128 10 133")}M0 113L0 134`,
      1,
      0,
    ),
  ),
  wash("#7d3a30", "M-4 102L10 102Q3 110 -4 102"),
  shape(SNOW, place(pair("M0 95C9 92 15 98 16 108Q10 101 0 100Z"), 3, 0)),
  shape(GOLD, scatter(PIPS.C, [0, 24, 0.24], [-27, 29, 0.2, -18], [27, 29, 0.2, 18])),
  shape(GOLD, mirror("M0 33L4 33Q12 50 21 37L29 38L27 61Q14 58 0 58")),
  line(INK, 1.2, "M-28 51Q0 45 28 51"),
  wash(ROBE, scatter(LOZENGE, [0, 53, 0.9, 90], [-16, 54, 0.8, 85], [16, 54, 0.8, 95])),
  shape(GOLD, place(PIPS.C, -74, 97, 0.24)),
  shape(TRIM, disc(-74, 125, 18)),
  cord(GOLD, 3.5, "M-74 109L-74 128M-90 124Q-74 133 -58 124"),
  fist(UMBER),
];

export const KINGS = { KC: clubs, KD: diamonds, KH: hearts, KS: spades };
