/**
 * The suits that the player's app deals, where a game uses fewer than four. Boards stay in ours,
 * and are only drawn and spoken of in theirs.
 *
 * Suits are written as letters, one for each of ours in turn: "SH" shows clubs as spades.
 *
 * @import { Variant } from "../rules/variant.js"
 */
import { SUITS, shownSuit, showSuitsAs } from "../rules/cards.js";
import { local } from "../sync/storage.js";

/** For how many boards of a game the suits are remembered. */
const KEPT = 8;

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

/** @param {Variant} variant @returns {{board: string, suits: string}[]} the latest first */
function keptSuits({ id }) {
  const kept = local.get(`board-suits.${id}`);
  return Array.isArray(kept) ? kept : [];
}

/** So that a table shows this board in the suits that are now in use.
 * @param {Variant} variant @param {string} board */
export function keepSuits(variant, board) {
  if (!suitChoices(variant).length) return;
  const others = keptSuits(variant).filter((it) => it.board !== board);
  const kept = [{ board, suits: suitsInUse(variant) }, ...others];
  local.set(`board-suits.${variant.id}`, kept.slice(0, KEPT));
}

/** Those in which a board was brought, or else the table's usual ones.
 * @param {Variant} variant @param {string | null} board null for a deal of ours */
export function useSuitsOf(variant, board) {
  const kept = keptSuits(variant).find((it) => it.board === board);
  if (kept) useSuits(variant, kept.suits);
  else showSuitsAs(variant.shownSuits);
}

/** @param {Variant} variant */
export const areUsualSuits = (variant) =>
  ourSuits(variant).every((it) => shownSuit(it) === variant.shownSuits[SUITS.indexOf(it)]);

/** @param {string} board in its text form */
export const inTheirSuits = (board) =>
  board.replace(/(?<=\b[A2-9TJQK])[CDHS]\b|\b[CDHS](?=-)/g, shownSuit);
