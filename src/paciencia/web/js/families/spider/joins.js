/**
 * Spider's Auto complete. A join puts a whole run on the next higher card of its suit. A win must
 * link every run to the one above it, and no move makes more than one link, so a win by joins alone
 * is as short as any, and scores as well.
 *
 * @import { Position, Shift } from "../../rules/position.js"
 * @typedef {{suit: string, high: number, low: number}} Run
 */
import { KING } from "../../rules/cards.js";
import { hasHiddenCards } from "../../rules/position.js";

/** This is asked after every move, so a tangle is left for the player to loosen a little more. */
const MOST_TABLES = 3000;

/** The next join from each table along the win that was last found. @type {Map<string, Shift>} */
const plan = new Map();

/**
 * @param {Position} position
 * @returns {Shift | undefined} the first move of a win by joins alone, once no card is hidden
 */
export function nextJoin(position) {
  if (hasHiddenCards(position)) return undefined;
  const table = position.columns.map(runsOf);
  if (!plan.has(keyOf(table))) {
    plan.clear();
    wins(table, new Set());
  }
  return plan.get(keyOf(table));
}

/**
 * @param {Run[][]} table
 * @param {Set<string>} tried
 * @returns {boolean} whether joins win; if so, they are now in the plan
 */
function wins(table, tried) {
  if (table.every((runs) => !runs.length)) return true;
  const key = keyOf(table);
  if (tried.has(key) || tried.size >= MOST_TABLES) return false;
  tried.add(key);
  const tops = table.map((runs) => runs.at(-1));
  for (const [from, run] of tops.entries()) {
    for (const [to, onto] of tops.entries()) {
      if (!run || onto?.suit !== run.suit || onto.low !== run.high + 1) continue;
      const isWholeSuit = onto.high === KING && run.low === 1;
      const next = table.map((runs, at) => (at === from || at === to ? runs.slice(0, -1) : runs));
      if (!isWholeSuit) next[to].push({ ...onto, low: run.low });
      if (!wins(next, tried)) continue;
      plan.set(key, { from, to, count: run.high - run.low + 1 });
      return true;
    }
  }
  return false;
}

/** @param {Position["columns"][number]} cards */
function runsOf(cards) {
  /** @type {Run[]} */
  const runs = [];
  for (const { suit, rank } of cards) {
    const last = runs.at(-1);
    if (last?.suit === suit && last.low === rank + 1) last.low = rank;
    else runs.push({ suit, high: rank, low: rank });
  }
  return runs;
}

/** @param {Run[][]} table */
const keyOf = (table) =>
  table.map((runs) => runs.map(({ suit, high, low }) => `${high}${suit}${low}`).join()).join("/");
