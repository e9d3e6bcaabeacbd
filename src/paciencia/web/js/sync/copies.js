// This browser's copies of games, shared by all its tabs without a lock.
//
// No key is ever written twice. A change is stored under a new key, and only then are the keys
// that it was made from removed. So two tabs that write at the same moment leave two copies,
// never one that lacks the other's move. Copies where one log continues the other count as one.
// Copies that have diverged stand side by side until the server says which came first.

/**
 * @typedef {object} Copy
 * @property {string} id
 * @property {string} variant
 * @property {string} deal The number, the date of a Daily, or `IMPORTED`.
 * @property {string} board
 * @property {string[] | null} line
 * @property {string | null} [grade]
 * @property {string[]} actions
 * @property {number} clockMs
 * @property {number} synced How many of the actions the server is known to have.
 * @property {number} syncedClockMs
 * @property {number} leftAfter How many actions it had when it was last left for a new deal.
 * @property {number} syncedLeftAfter
 * @property {number} heldAt When it was last dealt or played.
 * @property {number} [playedAt] When it was last played or left.
 * @property {boolean} [hasWon]
 * @property {string | null} branchOf The game from which it diverged.
 */

/** In place of a deal number, for a game that began from a player's own board. */
export const IMPORTED = "board";

const KEPT_PER_VARIANT = 5;
/** What only ever grows, so that of two copies the greater is right. */
const FIGURES = /** @type {const} */ ([
  "clockMs",
  "leftAfter",
  "synced",
  "syncedClockMs",
  "syncedLeftAfter",
  "heldAt",
]);
/** Of a copy that the server has not heard of. */
export const NOTHING_SYNCED = { synced: 0, syncedClockMs: 0, syncedLeftAfter: 0 };

/** `crypto.randomUUID` is missing on plain HTTP. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {{deal: string}} game */
export function isDaily({ deal }) {
  return deal.includes("-");
}

/** Every browser gives a Daily the same id, so a player's games of it are one.
 * @param {import("./api.js").Deal} deal @returns {Copy} */
export function newCopy({ variant, deal, board, line, grade = null }) {
  const id = isDaily({ deal }) ? `daily-${deal}-${variant}` : randomId();
  const unplayed = { actions: [], clockMs: 0, leftAfter: 0, branchOf: null, ...NOTHING_SYNCED };
  return { id, variant, deal, board, line, grade, ...unplayed, heldAt: Date.now() };
}

/** @param {string[]} log @param {string[]} start */
export function continues(log, start) {
  return log.length >= start.length && start.every((action, index) => action === log[index]);
}

/** Whether the player has taken a new deal since its last action.
 * @param {Copy} copy */
export function isLeft({ actions, leftAfter }) {
  return leftAfter > 0 && leftAfter === actions.length;
}

/** Whether the server lacks a move, or the news that the game was left.
 * @param {Copy} copy */
export function hasNews({ actions, synced, leftAfter, syncedLeftAfter }) {
  return synced < actions.length || (leftAfter === actions.length && syncedLeftAfter < leftAfter);
}

/** A game goes to the server from its first action.
 * @param {Copy} copy */
export function isUnsynced(copy) {
  return copy.actions.length > 0 && (hasNews(copy) || copy.syncedClockMs < copy.clockMs);
}

export class Copies {
  #store;
  /** A key's value never changes, so it is parsed once.
   * @type {Map<string, Copy>} */
  #parsed = new Map();

  /** @param {import("./storage.js").Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The most recently held first. */
  all() {
    return merged([...this.#read().values()]).sort((a, b) => b.heldAt - a.heldAt);
  }

  /** @param {Copy} copy */
  put(copy) {
    this.#rewrite(copy.id, (copies) => [...copies, copy]);
  }

  /** The server has at least this much of a game.
   * @param {string} id @param {string[]} log @param {Copy} sent */
  confirm(id, log, { clockMs, leftAfter }) {
    this.#rewrite(id, (copies) =>
      copies.map((copy) =>
        continues(copy.actions, log) && copy.synced <= log.length
          ? {
              ...copy,
              synced: log.length,
              syncedClockMs: Math.max(clockMs, copy.syncedClockMs),
              syncedLeftAfter: leftAfter === log.length ? leftAfter : copy.syncedLeftAfter,
            }
          : copy,
      ),
    );
  }

  /** The server has exactly this log of a game.
   * @param {string} id @param {string[]} log @param {number} clockMs */
  reconcile(id, log, clockMs) {
    this.#rewrite(id, (copies) => copies.map((copy) => reconciled(copy, log, clockMs)));
  }

  /** The server's Daily has another board now, so this game goes on as one of the player's own.
   * @param {Copy} daily */
  keepAsOwnBoard({ id, board }) {
    const own = { id: hashOf(`${id} ${board}`), deal: IMPORTED, branchOf: id, ...NOTHING_SYNCED };
    this.#rewrite(id, (copies) =>
      copies
        .filter((copy) => copy.board !== board || copy.actions.length)
        .map((copy) => (copy.board === board ? { ...copy, ...own, heldAt: 0 } : copy)),
    );
  }

  /** Forget older games, unless the server has yet to get them.
   * @param {string} variant */
  prune(variant) {
    const copies = this.all().filter((copy) => copy.variant === variant);
    const recent = new Set(copies.slice(0, KEPT_PER_VARIANT).map((copy) => copy.id));
    for (const { id } of copies) {
      if (!recent.has(id)) this.#rewrite(id, (same) => same.filter(isUnsynced));
    }
  }

  /** @param {string} id @param {(copies: Copy[]) => Copy[]} change */
  #rewrite(id, change) {
    const before = [...this.#read()].filter(([, copy]) => copy.id === id);
    const copies = before.map(([, copy]) => copy);
    const after = merged(change(merged(copies)));
    if (JSON.stringify(after) === JSON.stringify(copies)) return;
    for (const copy of after) this.#store.set(`game.${randomId()}`, copy);
    for (const [key] of before) this.#store.retire(key);
  }

  #read() {
    const known = this.#parsed;
    this.#parsed = new Map();
    for (const key of this.#store.keys("game.")) {
      const copy = known.get(key) ?? this.#store.get(key);
      if (isWhole(copy)) this.#parsed.set(key, copy);
    }
    return this.#parsed;
  }
}

/** @param {any} copy */
function isWhole(copy) {
  return (
    Array.isArray(copy?.actions) &&
    [copy.id, copy.variant, copy.deal, copy.board].every((text) => typeof text === "string") &&
    FIGURES.every((field) => Number.isFinite(copy[field]))
  );
}

/** Fold each copy into a longer one that continues it.
 * @param {Copy[]} copies */
function merged(copies) {
  /** @type {Copy[]} */
  const kept = [];
  for (const copy of [...copies].sort((a, b) => b.actions.length - a.actions.length)) {
    const longer = kept.find(
      (it) => it.id === copy.id && it.board === copy.board && continues(it.actions, copy.actions),
    );
    if (!longer) {
      kept.push({ ...copy });
      continue;
    }
    for (const field of FIGURES) longer[field] = Math.max(longer[field], copy[field]);
    if (copy.playedAt) longer.playedAt = Math.max(longer.playedAt ?? 0, copy.playedAt);
    if (copy.hasWon) longer.hasWon = true;
    // The server does not keep a game's grade, so a copy that came from there has none.
    if (copy.grade) longer.grade = copy.grade;
  }
  return kept;
}

/** @param {Copy} copy @param {string[]} log @param {number} clockMs @returns {Copy} */
function reconciled(copy, log, clockMs) {
  const known = { synced: log.length, syncedClockMs: clockMs };
  if (continues(copy.actions, log)) return { ...copy, ...known };
  if (continues(log, copy.actions)) {
    return { ...copy, ...known, actions: log, clockMs: Math.max(clockMs, copy.clockMs) };
  }
  return { ...copy, id: branchId(copy, log), branchOf: copy.id, ...NOTHING_SYNCED };
}

/** Named after the action that parted it from the server's log, so that every tab
 * that meets this branch makes the same game of it.
 * @param {Copy} copy @param {string[]} log */
function branchId({ id, actions }, log) {
  const index = actions.findIndex((action, at) => action !== log[at]);
  return hashOf(`${id} ${index} ${actions[index]}`);
}

/** FNV-1a. @param {string} text */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const letter of text) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}
