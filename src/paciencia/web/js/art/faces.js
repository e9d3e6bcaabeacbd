/**
 * Card faces, 250 by 350 units. Each holds two designs, and deck.css shows one by the card's width:
 * "full" has the traditional pips or a double-headed court, "large" a big index over one picture.
 */

import { byId } from "../dom.js";
import { rankSign } from "../rules/cards.js";
import { LEAF_SHAPE, SPARK } from "./figure.js";
import { PIPS, RANKS } from "./glyphs.js";
import { JACKS } from "./jacks.js";
import { KINGS } from "./kings.js";
import {
  BRASS,
  disc,
  GOLD,
  INK,
  IVORY,
  line,
  mirror,
  pair,
  place,
  scatter,
  shape,
  wash,
  widen,
} from "./pen.js";
import { QUEENS } from "./queens.js";

/** @type {Record<string, () => string[]>} */
const COURTS = { ...JACKS, ...QUEENS, ...KINGS };

/** The pen that writes ranks is this much broader than it is high, for thick and thin strokes. */
const NIB = 1.45;

/** @param {number} y */
const row = (y) => [
  [-52, y],
  [52, y],
];

/**
 * Where the pips go, from the centre of the card. Those below it stand on their heads.
 * @type {Record<string, number[][]>}
 */
const LAYOUTS = {
  2: [
    [0, -72],
    [0, 72],
  ],
  3: [
    [0, -80],
    [0, 0],
    [0, 80],
  ],
  4: [-72, 72].flatMap(row),
  5: [...[-74, 74].flatMap(row), [0, 0]],
  6: [-76, 0, 76].flatMap(row),
  7: [...[-76, 0, 76].flatMap(row), [0, -38]],
  8: [...[-76, 0, 76].flatMap(row), [0, -38], [0, 38]],
  9: [...[-78, -26, 26, 78].flatMap(row), [0, 0]],
  T: [...[-78, -26, 26, 78].flatMap(row), [0, -52], [0, 52]],
};

/** @param {string} markup */
const upsideDown = (markup) => `<g transform="rotate(180 0 175)">${markup}</g>`;

/** @type {(outline: string, weight: number) => string} */
const written = (outline, weight) =>
  `<g transform="scale(${NIB} 1)">${line("currentColor", weight, widen(outline, 1 / NIB))}</g>`;

/**
 * A rank, with its top left corner at (x, y). A sign that has no outline is left to a font.
 * @type {(rank: string, x: number, y: number, scale: number, weight: number) => string}
 */
function index(rank, x, y, scale, weight) {
  const sign = rankSign(rank);
  return sign in RANKS
    ? written(place(RANKS[sign], x, y, scale), weight)
    : `<text x="${x}" y="${y + 104 * scale}" font-size="${145 * scale}" font-weight="700" fill="currentColor">${sign}</text>`;
}

/** @type {(rank: string, pip: string) => string} */
function pips(rank, pip) {
  const layout = LAYOUTS[rank];
  const scale = layout.length > 8 ? 0.47 : layout.length > 5 ? 0.55 : 0.64;
  const spots = layout.map(([x, y]) => [x, 175 + y, scale, y > 0 ? 180 : 0]);
  return wash("currentColor", scatter(pip, ...spots));
}

const fleuron = () =>
  scatter(LEAF_SHAPE, [0, -5, 1.6], [5, -1, 1.35, 55], [-5, -1, 1.35, -55], [0, 7, 1, 180]) +
  pair(place(LEAF_SHAPE, 5, 5, 0.85, 118)) +
  disc(0, 1, 3);

/** Half a laurel wreath, climbing the right of a circle about the origin. */
const laurel = () =>
  [168, 152, 136, 120, 104, 88, 72, 56, 40]
    .map((degrees) =>
      place(scatter(LEAF_SHAPE, [0, -93, 1.25, -62], [0, -93, 1.15, -128]), 0, 0, 1, degrees),
    )
    .join("");

const wreath = () => place(pair(laurel()) + scatter(SPARK, [0, -97, 2.6], [0, 95, 1.6]), 0, 175);

/** @param {string} pip */
const ace = (pip) =>
  [
    wash("var(--tint)", disc(0, 175, 76)),
    wash(BRASS, wreath()),
    wash("currentColor", place(pip, 0, 175, 1.22)),
    wash(GOLD, place(fleuron(), 0, 177, 0.74)),
  ].join("");

const PANEL = mirror("M0 76L99 76Q99 86 109 86L109 264Q99 264 99 274L0 274");

/**
 * The upright figure serves both designs, so it stands outside their groups.
 * @type {(face: string, pip: string) => string}
 */
const court = (face, pip) =>
  `<path class="face-full" fill="var(--tint)" stroke="${BRASS}" stroke-width="1.4" d="${PANEL}"/>
  <use class="face-figure" href="#figure-${face}"/>
  <g class="face-full" stroke="${INK}" stroke-width="1.4">
    <use class="face-twin" href="#figure-${face}" clip-path="url(#upper-half)"/>
    ${shape(GOLD, disc(0, 175, 17))}${shape(IVORY, disc(0, 175, 13.5))}
    ${wash("currentColor", place(pip, 0, 175, 0.18))}
  </g>`;

/** Make a place in the page for the art that faces refer to. Further calls do nothing. */
export function loadArt() {
  if (document.getElementById("deck-art")) return;
  document.body.insertAdjacentHTML(
    "beforeend",
    `<svg id="deck-art" class="sprite" aria-hidden="true">
      <clipPath id="upper-half"><path d="M-125 0H125V175H-125Z"/></clipPath>
      <defs id="deck-figures" display="none"></defs>
    </svg>`,
  );
}

/**
 * The figures are most of the deck's art, so each waits until its card is first seen.
 * @param {string} face
 */
function loadFigure(face) {
  const layers = COURTS[face]().join("");
  const figure = `<g id="figure-${face}" stroke="${INK}" stroke-width="1.4">${layers}</g>`;
  byId("deck-figures").insertAdjacentHTML("beforeend", figure);
}

/** @type {(full: string, large: string) => string} */
const designs = (full, large) =>
  `<g class="face-full">${full}</g><g class="face-large">${large}</g>`;

/** @param {string} face */
function draw(face) {
  const [rank, suit] = face;
  const pip = PIPS[suit];
  const isCourt = face in COURTS;
  if (isCourt) loadFigure(face);
  const [fullRank, fullPip] = [
    index(rank, -105, 18, 0.46, 7.4),
    wash("currentColor", place(pip, 89, 39, 0.45)),
  ];
  const picture = designs(
    (isCourt ? "" : rank === "A" ? ace(pip) : pips(rank, pip)) + upsideDown(fullRank + fullPip),
    isCourt ? "" : wash("currentColor", place(pip, 0, 252, 1.4)),
  );
  const ranks = designs(fullRank, index(rank, -100, 22, 0.78, 14));
  const suits = designs(fullPip, wash("currentColor", place(pip, 66, 60, 0.88)));
  // The rank and the suit are groups of their own, so that a covered card can fit them to its strip.
  return (
    `<svg class="face suit-${suit}" viewBox="-125 0 250 350" aria-hidden="true">` +
    `<g class="face-picture">${isCourt ? court(face, pip) : ""}${picture}</g>` +
    `<g class="face-rank">${ranks}</g><g class="face-suit">${suits}</g></svg>`
  );
}

const QUESTION = "M-36 -44C-36 -92 38 -92 38 -42C38 -12 0 -12 0 26M0 68L0 69";

/** A card that has turned up elsewhere, and has yet to be named, shows a question mark.
 * @type {Record<string, string>} */
const drawn = {
  "??": `<svg class="face" viewBox="-125 -175 250 350" aria-hidden="true">${line("#0a5fb4", 20, scatter(QUESTION, [-68, -104, 0.6], [0, 70, 1]))}</svg>`,
};

/**
 * @param {string} face such as "QH"
 * @returns {string} an <svg> to put in a .card-face element
 */
export function faceMarkup(face) {
  drawn[face] ??= draw(face);
  return drawn[face];
}

/**
 * @param {string} suit "C", "D", "H" or "S"
 * @returns {string} a square <svg> of one pip in the current text colour
 */
export const suitMarkup = (suit) =>
  `<svg viewBox="-55 -55 110 110" aria-hidden="true">${wash("currentColor", PIPS[suit])}</svg>`;
