// The browser's storage, made safe to lean on: where it is refused or full, values live in
// memory until the page closes.

// The number is the version of every stored format. A release that changes one takes the next
// number, and carries over what it finds under this one at every start, since an old tab may still
// be writing. No release touches the keys of a later number.
const ROOT = "paciencia.1.";
/** The owner who is not logged in. Any other is the tag of an account. */
export const GUEST = "";

/** @param {string} name */
export function readCookie(name) {
  try {
    return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
  } catch {
    return "";
  }
}

/** For 400 days, the most that browsers allow. @param {string} name @param {string} value */
export function writeCookie(name, value) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `${name}=${value}; path=/; max-age=${400 * 24 * 3600}; samesite=lax${secure}`;
  } catch {
    // Whoever depends on it reads it back.
  }
}

/** Whose games this page plays. Each owner's values are filed apart. */
export const OWNER = readCookie("paciencia_account");

/** Someone has logged in or out since this page opened. */
function ownerHasChanged() {
  return readCookie("paciencia_account") !== OWNER;
}

let isReloading = false;

/** Reload for the new owner. Only once, since each further reload would cancel the last. */
export function followTheLogin() {
  if (isReloading || !ownerHasChanged()) return;
  isReloading = true;
  location.reload();
}

export class StorageArea {
  /** Whether the last write will outlive the page. */
  durable = true;
  #area;
  #prefix;
  /** What the browser would not take. Null stands in front of a stored value that is outdated.
   * @type {Map<string, string | null>} */
  #overlay = new Map();

  /** @param {"localStorage" | "sessionStorage"} area Merely naming one may throw. */
  constructor(area, owner = OWNER) {
    this.#area = area;
    this.#prefix = owner === GUEST ? ROOT : `${ROOT}@${owner}.`;
  }

  /** @param {string} key @returns {any} Undefined if it is missing or damaged. */
  get(key) {
    try {
      const inMemory = this.#overlay.has(key);
      const text = inMemory
        ? this.#overlay.get(key)
        : window[this.#area].getItem(this.#prefix + key);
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
        if (key.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
      }
    } catch {
      this.durable = false;
    }
    return [...keys].filter((key) => key.startsWith(start) && this.#overlay.get(key) !== null);
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const text = JSON.stringify(value);
    if (ownerHasChanged()) {
      // A page that outlives its login must not put back what logging out has removed.
      this.#overlay.set(key, text);
      this.durable = false;
      return;
    }
    try {
      window[this.#area].setItem(this.#prefix + key, text);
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
      window[this.#area].removeItem(this.#prefix + key);
    } catch {
      this.durable = false;
    }
  }

  clear() {
    for (const key of this.keys("")) this.remove(key);
  }

  /** Remove a value that the last write took the place of. If that write did not reach the disk,
   * the old value stays there, as the best that a reload could get.
   * @param {string} key */
  retire(key) {
    if (this.durable || this.#overlay.has(key)) this.remove(key);
    else this.#overlay.set(key, null);
  }
}

export const local = new StorageArea("localStorage");
