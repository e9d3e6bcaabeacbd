/**
 * The picker's questions about the player's game: is it new, what is known, and how it was dealt.
 *
 * @import { Variant } from "../rules/variant.js"
 * @import { Options } from "./draft.js"
 */
import { suitMarkup } from "../art/faces.js";
import { byId, write } from "../dom.js";
import { listed } from "../i18n.js";
import { SUIT_NAMES } from "../rules/cards.js";
import { suitChoices } from "./suits.js";

export class OptionsForm {
  /** @type {HTMLInputElement} */
  #isFresh = byId("is-fresh");
  /** @type {HTMLInputElement} */
  #knowsHidden = byId("knows-hidden");
  #hasLongColumns;

  /**
   * @param {Variant} variant
   * @param {number[]} longColumns of our own deals, if other apps may have them elsewhere
   * @param {(change: Partial<Options>) => void} onChange
   * @param {(suits: string) => void} onSuits
   */
  constructor(variant, longColumns, onChange, onSuits) {
    this.#hasLongColumns = longColumns.length > 0;
    write("long-first", `1–${longColumns.length}`);
    write("long-ours", longColumns.map((column) => column + 1).join(", "));
    byId("suits").hidden = !suitChoices(variant).length;
    byId("suit-choices").append(...suitChoices(variant).map(suitsRadio));
    byId("options").addEventListener("change", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      if (name === "suits") onSuits(value);
      else onChange({ [name]: name === "isLongFirst" ? value === "true" : checked });
    });
  }

  /** @param {Options} options @param {string} suits */
  show({ isFresh, knowsHidden, isLongFirst }, suits) {
    this.#isFresh.checked = isFresh;
    this.#knowsHidden.checked = knowsHidden;
    byId("long-columns").hidden = !(isFresh && this.#hasLongColumns);
    for (const radio of byId("options").querySelectorAll("input")) {
      if (radio.type === "radio") radio.checked = [suits, `${isLongFirst}`].includes(radio.value);
    }
  }
}

/** @param {string} suits */
function suitsRadio(suits) {
  const label = document.createElement("label");
  label.innerHTML = [...suits]
    .map((suit) => `<span class="index suit-${suit}">${suitMarkup(suit)}</span>`)
    .join("");
  const ariaLabel = listed([...suits].map((suit) => SUIT_NAMES[suit]));
  const radio = { type: "radio", name: "suits", value: suits, ariaLabel };
  label.append(Object.assign(document.createElement("input"), radio));
  return label;
}
