/**
 * A game as the server declares it, with the rules of its family.
 *
 * @import { Family, Rules } from "./family.js"
 * @typedef {number | string} Pile a column counted from 0, "stock", "waste", a cell such as "c1" or
 *   a foundation such as "fh". As a move's target, "f" is whichever foundation takes the card.
 * @typedef {"column" | "foundation" | "stock" | "waste" | "cell"} Kind
 * @typedef {{shown: number, group: number}} Fan a pile lies in groups of so many cards, and shows
 *   the edges of its top `shown` groups
 * @typedef {{id: Pile, kind: Kind, fan: Fan, isSource: boolean}} DeclaredPile
 *
 * @typedef {object} Declaration
 * @property {string} id
 * @property {string} name
 * @property {string} family
 * @property {DeclaredPile[]} piles in reading order
 * @property {number} columns
 * @property {string} suits
 * @property {string} shownSuits what the page shows for each of `SUITS`
 * @property {number} classicDeals
 * @property {boolean} refillColumns
 * @property {boolean} hidesCards
 *
 * @typedef {Declaration & {rules: Rules}} Variant
 */
import { showSuitsAs } from "./cards.js";
import { USUAL_RULES } from "./family.js";
import { offered } from "./offered.js";

/**
 * Each family is built as a file of its own, in a folder beside the bundle.
 * @param {Declaration} [declaration] by default, the page's
 * @returns {Promise<Variant>}
 */
export async function loadVariant(declaration = declaredOnPage()) {
  const address = new URL(`families/${declaration.family}.js`, import.meta.url);
  /** @type {Family} */
  const family = offered(declaration.family) ?? (await import(address.href)).default;
  return { ...declaration, rules: { ...USUAL_RULES, ...family } };
}

/** The page's own game also decides how the page shows suits.
 * @returns {Declaration} */
function declaredOnPage() {
  const declaration = JSON.parse(document.getElementById("declaration")?.textContent ?? "");
  showSuitsAs(declaration.shownSuits);
  return declaration;
}
