/**
 * Ties each switch and radio button to the setting that it is named after.
 *
 * @import { Table } from "../main.js"
 */
import { byId } from "../dom.js";
import { shownSuit } from "../rules/cards.js";

/** @param {Table} table */
export function bindSettings({ settings, session }) {
  const inputs = [...document.querySelectorAll("input")].filter((it) => it.name in settings.values);
  const refresh = () => {
    /** @type {Record<string, boolean | string>} */
    const values = settings.values;
    for (const input of inputs) input.checked = [true, input.value].includes(values[input.name]);
    // Only a proved deal has a grade.
    byId("grades").toggleAttribute("disabled", !values.winnable);
  };
  const idle = idleSettings(session);
  for (const input of inputs) {
    input.closest(".setting")?.toggleAttribute("hidden", idle[input.name] === true);
    input.addEventListener("change", () =>
      settings.set(input.name, input.type === "checkbox" ? input.checked : input.value),
    );
  }
  settings.onChange(refresh);
  refresh();
}

/**
 * Whether each of some settings would change nothing in this game.
 * @param {Table["session"]} session
 * @returns {Record<string, boolean>}
 */
function idleSettings({ game, position: { variant } }) {
  return {
    sendHome: !variant.rules.safeMove,
    dim: variant.rules.dims === null,
    showScore: game.score === null,
    deck: [...variant.suits].every((suit) => "HS".includes(shownSuit(suit))),
  };
}
