// This browser's copies of games, shared by all its tabs without a lock.
//
// No key is ever written twice. A change is stored under a new key, and only then are the keys
// that it was made from removed. So two tabs that write at the same moment leave two copies,
// never one that lacks the other's move. Copies where one log continues the other count as one.
// Copies that have diverged stand side by side until the server says which came first.

/**
 * @typedef {object} LocalGame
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
 * @property {number} heldAt When it was last dealt or played, or 0 or 1 to sort behind all others.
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
 * @param {import("./api.js").Deal} deal @returns {LocalGame} */
export function newLocalGame({ variant, deal, board, line, grade = null }) {
  const id = isDaily({ deal }) ? `daily-${deal}-${variant}` : randomId();
  const unplayed = { actions: [], clockMs: 0, leftAfter: 0, branchOf: null, ...NOTHING_SYNCED };
  return { id, variant, deal, board, line, grade, ...unplayed, heldAt: Date.now() };
}

/** @param {string[]} log @param {string[]} start */
export function continues(log, start) {
  return log.length >= start.length && start.every((action, index) => action === log[index]);
}

/** Whether the player has taken a new deal since its last action.
 * @param {LocalGame} game */
export function isLeft({ actions, leftAfter }) {
  return leftAfter > 0 && leftAfter === actions.length;
}

/** Whether the server lacks a move, or the news that the game was left.
 * @param {LocalGame} game */
export function hasNews({ actions, synced, leftAfter, syncedLeftAfter }) {
  return synced < actions.length || (leftAfter === actions.length && syncedLeftAfter < leftAfter);
}

/** A game goes to the server from its first action.
 * @param {LocalGame} game */
export function isUnsynced(game) {
  return game.actions.length > 0 && (hasNews(game) || game.syncedClockMs < game.clockMs);
}

export class LocalGames {
  #storage;
  /** A key's value never changes, so it is parsed once.
   * @type {Map<string, LocalGame>} */
  #parsed = new Map();

  /** @param {import("./storage.js").StorageArea} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The most recently dealt or played first. */
  all() {
    return merged([...this.#read().values()]).sort((a, b) => b.heldAt - a.heldAt);
  }

  /** @param {LocalGame} game */
  put(game) {
    this.#rewrite(game.id, (games) => [...games, game]);
  }

  /** The server has at least this much of a game.
   * @param {string} id @param {string[]} log @param {LocalGame} sent */
  confirm(id, log, { clockMs, leftAfter }) {
    this.#rewrite(id, (games) =>
      games.map((game) =>
        continues(game.actions, log) && game.synced <= log.length
          ? {
              ...game,
              synced: log.length,
              syncedClockMs: Math.max(clockMs, game.syncedClockMs),
              syncedLeftAfter: leftAfter === log.length ? leftAfter : game.syncedLeftAfter,
            }
          : game,
      ),
    );
  }

  /** The server has exactly this log of a game.
   * @param {string} id @param {string[]} log @param {number} clockMs */
  reconcile(id, log, clockMs) {
    this.#rewrite(id, (games) => games.map((game) => reconciled(game, log, clockMs)));
  }

  /** The server's Daily has another board now, so this game goes on as one of the player's own.
   * @param {LocalGame} daily */
  keepAsOwnBoard({ id, board }) {
    const own = { id: hashOf(`${id} ${board}`), deal: IMPORTED, branchOf: id, ...NOTHING_SYNCED };
    this.#rewrite(id, (games) =>
      games
        .filter((game) => game.board !== board || game.actions.length)
        .map((game) => (game.board === board ? { ...game, ...own, heldAt: 0 } : game)),
    );
  }

  /** Forget older games, unless the server has yet to get them.
   * @param {string} variant */
  prune(variant) {
    const games = this.all().filter((game) => game.variant === variant);
    const recent = new Set(games.slice(0, KEPT_PER_VARIANT).map((game) => game.id));
    for (const { id } of games) {
      if (!recent.has(id)) this.#rewrite(id, (same) => same.filter(isUnsynced));
    }
  }

  /** @param {string} id @param {(games: LocalGame[]) => LocalGame[]} change */
  #rewrite(id, change) {
    const before = [...this.#read()].filter(([, game]) => game.id === id);
    const games = before.map(([, game]) => game);
    const after = merged(change(merged(games)));
    if (JSON.stringify(after) === JSON.stringify(games)) return;
    for (const game of after) this.#storage.set(`game.${randomId()}`, game);
    for (const [key] of before) this.#storage.retire(key);
  }

  #read() {
    const known = this.#parsed;
    this.#parsed = new Map();
    for (const key of this.#storage.keys("game.")) {
      const game = known.get(key) ?? this.#storage.get(key);
      if (isWhole(game)) this.#parsed.set(key, game);
    }
    return this.#parsed;
  }
}

/** @param {any} game */
function isWhole(game) {
  return (
    Array.isArray(game?.actions) &&
    [game.id, game.variant, game.deal, game.board].every((text) => typeof text === "string") &&
    FIGURES.every((field) => Number.isFinite(game[field]))
  );
}

/** Fold each copy into a longer one that continues it.
 * @param {LocalGame[]} games */
function merged(games) {
  /** @type {LocalGame[]} */
  const kept = [];
  for (const game of [...games].sort((a, b) => b.actions.length - a.actions.length)) {
    const longer = kept.find(
      (it) => it.id === game.id && it.board === game.board && continues(it.actions, game.actions),
    );
    if (!longer) {
      kept.push({ ...game });
      continue;
    }
    for (const field of FIGURES) longer[field] = Math.max(longer[field], game[field]);
    if (game.playedAt) longer.playedAt = Math.max(longer.playedAt ?? 0, game.playedAt);
    if (game.hasWon) longer.hasWon = true;
    // A copy from the server has no grade until the deal has been graded there.
    if (game.grade) longer.grade = game.grade;
  }
  return kept;
}

/** @param {LocalGame} game @param {string[]} log @param {number} clockMs @returns {LocalGame} */
function reconciled(game, log, clockMs) {
  const known = { synced: log.length, syncedClockMs: clockMs };
  if (continues(game.actions, log)) return { ...game, ...known };
  if (continues(log, game.actions)) {
    return { ...game, ...known, actions: log, clockMs: Math.max(clockMs, game.clockMs) };
  }
  return { ...game, id: branchId(game, log), branchOf: game.id, ...NOTHING_SYNCED };
}

/** Named after the action that parted it from the server's log, so that every tab
 * that meets this branch makes the same game of it.
 * @param {LocalGame} game @param {string[]} log */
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
