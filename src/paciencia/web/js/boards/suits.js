/**
 * The suits that the player's app deals, where a game uses fewer than four. Boards stay in ours,
 * and are only drawn and spoken of in theirs.
 *
 * Suits are written as letters, one for each of ours in turn: "SH" shows clubs as spades.
 *
 * @import { Variant } from "../rules/variant.js"
 */
import { SUITS, shownSuit, showSuitsAs } from "../rules/cards.js";

/** By how many the game has. Most apps deal the first. @type {Record<number, string[]>} */
const USUAL = { 1: ["S", "H", "C", "D"], 2: ["SH", "CH", "SD", "CD"] };

/** @param {Variant} variant */
export const ourSuits = ({ suits }) => [...new Set(suits)];

/** @param {Variant} variant */
export const suitChoices = (variant) => USUAL[ourSuits(variant).length] ?? [];

/** @param {Variant} variant */
export const suitsInUse = (variant) => ourSuits(variant).map(shownSuit).join("");

/** @param {Variant} variant @param {string} theirs ours are used if they do not fit the game */
export function useSuits(variant, theirs) {
  const ours = ourSuits(variant);
  const fit = [...SUITS].filter((it) => theirs.slice(0, ours.length).includes(it));
  const shown = fit.length === ours.length && suitChoices(variant).length ? theirs : ours;
  showSuitsAs([...SUITS].map((suit) => shown[ours.indexOf(suit)] ?? suit).join(""));
}

/** @param {string} board in its text form */
export const inTheirSuits = (board) =>
  board.replace(/(?<=\b[A2-9TJQK])[CDHS]\b|\b[CDHS](?=-)/g, shownSuit);
