/**
 * Playing cards, and their names.
 *
 * @typedef {{rank: number, suit: string}} Face
 * @typedef {Face & {id: number}} Card the id tells apart Spider's eight copies of a face
 */
import { gettext, named, pgettext } from "../i18n.js";

export const KING = 13;
export const RANK_LETTERS = "A23456789TJQK";
export const SUITS = "CDHS";
/** The face of a card that the player does not know. Its rank is 0, and its suit "?". */
export const UNKNOWN = "??";

/** @type {Record<string, string>} */
export const SUIT_NAMES = {
  C: gettext("clubs"),
  D: gettext("diamonds"),
  H: gettext("hearts"),
  S: gettext("spades"),
};

/** @param {Face} card @returns {string} such as "QH" */
export const faceOf = ({ rank, suit }) => (rank ? RANK_LETTERS[rank - 1] + suit : UNKNOWN);

/** @param {string} text such as "QH" @returns {Face} */
export const readFace = ([letter, suit]) => ({ rank: RANK_LETTERS.indexOf(letter) + 1, suit });

/** What a card's corner shows in the page's language. @param {string} letter of `RANK_LETTERS` */
export function rankSign(letter) {
  // Translators: as your language's packs have them. Keep the spaces.
  const signs = pgettext("in the corners of cards", "A J Q K").split(" ");
  return signs["AJQK".indexOf(letter)] ?? letter.replace("T", "10");
}

/**
 * From now on, draw and name each of `SUITS` as the suit in its place here. It is kept on the page,
 * because each family is built with its own copy of this module.
 * @param {string} suits such as "SDHC", which shows clubs as spades
 */
export function showSuitsAs(suits) {
  document.documentElement.dataset.suits = suits;
}

/** @param {string} suit as boards have it @returns {string} as the player sees it */
export const shownSuit = (suit) =>
  document.documentElement.dataset.suits?.[SUITS.indexOf(suit)] ?? suit;

/** @param {Face} card @returns {string} the face to draw for it */
export const shownFace = ({ rank, suit }) => faceOf({ rank, suit: shownSuit(suit) });

/** @param {string} suit */
export const suitName = (suit) => SUIT_NAMES[shownSuit(suit)];

/** @param {Face} card */
export function nameOf({ rank, suit }) {
  if (!rank) return named("unknown card");
  const values = { rank, suit: suitName(suit) };
  if (rank === 1) return named("Ace of %(suit)s", values);
  if (rank === 11) return named("Jack of %(suit)s", values);
  if (rank === 12) return named("Queen of %(suit)s", values);
  return rank === KING ? named("King of %(suit)s", values) : named("%(rank)s of %(suit)s", values);
}

/** @param {string} suits of a pack */
export const hasCopies = (suits) => new Set(suits).size < suits.length;
