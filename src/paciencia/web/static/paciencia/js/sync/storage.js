// The browser's storage, made safe to lean on: where it is refused or full, values live in
// memory until the page closes.

// The number is the version of every stored format. A release that changes one takes the next
// number, and carries over what it finds under this one.
const PREFIX = "paciencia.1.";

export class Store {
  /** Whether the last write will outlive the page. */
  durable = true;
  #area;
  /** What the browser would not take. Null stands in front of a stored value that is outdated.
   * @type {Map<string, string | null>} */
  #overlay = new Map();

  /** @param {"localStorage" | "sessionStorage"} area Merely naming one may throw. */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} key @returns {any} Undefined if it is missing or damaged. */
  get(key) {
    try {
      const inMemory = this.#overlay.has(key);
      const text = inMemory ? this.#overlay.get(key) : window[this.#area].getItem(PREFIX + key);
      return text ? JSON.parse(text) : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {string} start @returns {string[]} The keys that start so. */
  keys(start) {
    const keys = new Set(this.#overlay.keys());
    try {
      for (const key of Object.keys(window[this.#area])) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      this.durable = false;
    }
    return [...keys].filter((key) => key.startsWith(start) && this.#overlay.get(key) !== null);
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      window[this.#area].setItem(PREFIX + key, text);
      this.#overlay.delete(key);
      this.durable = true;
    } catch {
      this.#overlay.set(key, text);
      this.durable = false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#overlay.delete(key);
    try {
      window[this.#area].removeItem(PREFIX + key);
    } catch {
      this.durable = false;
    }
  }

  /** Remove a value that the last write took the place of. If that write did not reach the disk,
   * the old value stays there, as the best that a reload could get.
   * @param {string} key */
  retire(key) {
    if (this.durable || this.#overlay.has(key)) this.remove(key);
    else this.#overlay.set(key, null);
  }
}

export const local = new Store("localStorage");

/**
 * The stored settings over the defaults. One of the wrong type falls back to its default.
 * @template {object} T
 * @param {T} defaults
 * @returns {T}
 */
export function loadSettings(defaults) {
  const stored = local.get("settings") ?? {};
  const entries = Object.entries(defaults).map(([name, fallback]) => [
    name,
    typeof stored[name] === typeof fallback ? stored[name] : fallback,
  ]);
  return /** @type {T} */ (Object.fromEntries(entries));
}

/** Settings that these do not mention, such as a newer release's, are kept.
 * @param {object} settings */
export function saveSettings(settings) {
  local.set("settings", { ...local.get("settings"), ...settings });
}
