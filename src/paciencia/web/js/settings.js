/** The player's settings, and their effect on the page as a whole. */
import { loadSettings, saveSettings, watchSettings } from "./sync/index.js";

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
  dim: false,
  speed: "normal",
  theme: "auto",
  felt: "green",
  deck: "two",
  back: "crimson",
};

export class Settings {
  /** @type {typeof DEFAULTS} */
  values = loadSettings(DEFAULTS);
  #defaults = DEFAULTS;
  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    this.#apply();
    watchSettings(() => this.#load());
  }

  /** What is usual in this game holds until the player chooses otherwise.
   * @param {import("./rules/variant.js").Variant} variant */
  useDefaults({ rules }) {
    this.#defaults = { ...DEFAULTS, sendHome: rules.sendsHome, dim: rules.dims === true };
    this.#load();
  }

  /** The kind of new deal that the player has chosen. */
  get dealOptions() {
    const { winnable, grade } = this.values;
    return { winnable, grade };
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} name
   * @param {boolean | string} value
   */
  set(name, value) {
    this.values = { ...this.values, [name]: value };
    saveSettings({ [name]: value });
    this.#apply();
  }

  #load() {
    this.values = loadSettings(this.#defaults);
    this.#apply();
  }

  #apply() {
    const { theme, felt, deck, back, speed, dim, leftHanded, showClock, showScore } = this.values;
    const { dataset, classList } = document.documentElement;
    Object.assign(dataset, { theme, felt, deck, back, speed });
    classList.toggle("dimming", dim);
    classList.toggle("left-handed", leftHanded);
    classList.toggle("no-clock", !showClock);
    classList.toggle("no-score", !showScore);
    for (const listener of this.#listeners) listener();
  }
}
