/**
 * Ties each switch and radio button to the setting that it is named after.
 *
 * @import { Settings } from "../settings.js"
 */
import { byId } from "../dom.js";

/** @param {Settings} settings */
export function bindSettings(settings) {
  const inputs = [...document.querySelectorAll("input")].filter((it) => it.name in settings.values);
  const refresh = () => {
    /** @type {Record<string, boolean | string>} */
    const values = settings.values;
    for (const input of inputs) input.checked = [true, input.value].includes(values[input.name]);
    // Only a proved deal has a grade.
    byId("grades").toggleAttribute("disabled", !values.winnable);
  };
  for (const input of inputs) {
    input.addEventListener("change", () =>
      settings.set(input.name, input.type === "checkbox" ? input.checked : input.value),
    );
  }
  settings.onChange(refresh);
  refresh();
}
