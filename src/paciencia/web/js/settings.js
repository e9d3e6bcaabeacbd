/** The player's settings, and their effect on the page as a whole. */
import { loadSettings, saveSettings } from "./sync/index.js";

const DEFAULTS = {
  winnable: true,
  grade: "any",
  showOutlook: false,
  warnOfLoss: false,
  fairHints: false,
  autoplay: true,
  autoComplete: true,
  tapToPlace: false,
  sendHome: false,
  shortcuts: true,
  showClock: true,
  showScore: true,
  sound: false,
  leftHanded: false,
  theme: "auto",
  felt: "green",
  deck: "two",
  back: "crimson",
};

export class Settings {
  /** @type {typeof DEFAULTS} */
  values = loadSettings(DEFAULTS);
  /** @type {(() => void)[]} */
  #watchers = [];

  constructor() {
    this.#apply();
  }

  /** The kind of new deal that the player wants. */
  get wish() {
    const { winnable, grade } = this.values;
    return { winnable, grade };
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * @param {string} name
   * @param {boolean | string} value
   */
  set(name, value) {
    this.values = { ...this.values, [name]: value };
    saveSettings({ [name]: value });
    this.#apply();
    for (const watcher of this.#watchers) watcher();
  }

  #apply() {
    const { theme, felt, deck, back, leftHanded, showClock, showScore } = this.values;
    const { dataset, classList } = document.documentElement;
    Object.assign(dataset, { theme, felt, deck, back });
    classList.toggle("left-handed", leftHanded);
    classList.toggle("no-clock", !showClock);
    classList.toggle("no-score", !showScore);
  }
}
