/** Asks before something that cannot be taken back. */
import { byId, write } from "../dom.js";

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, label) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("confirm");
  write("confirm-title", title);
  write("confirm-text", text);
  write("confirm-yes", label);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
