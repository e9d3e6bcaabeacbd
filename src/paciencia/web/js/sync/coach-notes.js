// What the coach has found out about the current deal, kept so that a reload need not ask again.

import { IMPORTED } from "./local-games.js";
import { local } from "./storage.js";

/**
 * @typedef {object} Notes
 * @property {{board: string, line: string[]} | null} hint The latest line, and where it starts.
 * @property {[board: string, verdict: import("../coach/knowledge.js").Verdict][]} verdicts
 */
/** @typedef {{id: string, deal: string}} About */

/**
 * @template {keyof Notes} Name
 * @param {string} table @param {About} game @param {Name} name @param {Notes[Name]} value
 */
export function saveNote(table, { id, deal }, name, value) {
  local.set(`${name}.${table}`, { deal, game: id, [name]: value });
}

/** @param {string} table @param {About} game @returns {Notes} */
export function loadNotes(table, { id, deal }) {
  /** @param {keyof Notes} name */
  const load = (name) => {
    const note = local.get(`${name}.${table}`);
    return note?.deal === deal && (deal !== IMPORTED || note.game === id) ? note[name] : null;
  };
  return { hint: load("hint"), verdicts: load("verdicts") ?? [] };
}
