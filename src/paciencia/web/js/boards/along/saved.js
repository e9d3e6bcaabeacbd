/**
 * The latest games that were played along, kept in this browser alone.
 *
 * @import { Variant } from "../../rules/variant.js"
 * @typedef {object} Saved
 * @property {string} board as it was entered
 * @property {string} suits those that the player's app shows
 * @property {[number, string][]} named
 * @property {string[]} moves
 * @property {string[]} line what is left of the advice, which the player may already have followed
 * @property {boolean} isWon
 */
import { local } from "../../sync/storage.js";

const KEPT = 4;

/** @param {Variant} variant @returns {Saved[]} the latest first */
export function savedGames({ id }) {
  const games = local.get(`along.${id}`);
  return Array.isArray(games) ? games : [];
}

/** @param {Variant} variant @param {Saved} game */
export function saveGame(variant, game) {
  const others = savedGames(variant).filter(({ board }) => board !== game.board);
  local.set(`along.${variant.id}`, [game, ...others].slice(0, KEPT));
}
