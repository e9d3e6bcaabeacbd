import { copyField } from "../clipboard.js";
import { gettext } from "../i18n.js";

/**
 * @param {HTMLTextAreaElement} field which holds a Daily's result
 * @returns {Promise<string>} what to tell the player
 */
export async function share(field) {
  const isCopied = await copyField(field);
  return isCopied
    ? gettext("Copied your result.")
    : gettext("Your result is selected, ready to copy.");
}
