/** Forms are sent once however often they are clicked, and passwords can be shown. */
import { byId } from "../dom.js";

/** After this long the player may have stopped the page from loading, and can try again. */
const RETRY_MS = 10_000;

for (const form of document.querySelectorAll("form[method=post]")) {
  let sentAt = -RETRY_MS;
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (event.timeStamp - sentAt < RETRY_MS) return event.preventDefault();
    sentAt = event.timeStamp;
    // A browser offers to save a password only from a hidden field, and remembers others as text.
    for (const button of form.querySelectorAll("[data-reveal]")) reveal(button, false);
  });
  // Back restores the page as it was left.
  addEventListener("pageshow", (event) => {
    if (event.persisted) sentAt = -RETRY_MS;
  });
}

for (const button of document.querySelectorAll("[data-reveal]")) {
  button.addEventListener("click", (event) => {
    const isSecondClick = event instanceof MouseEvent && event.detail === 2;
    if (!isSecondClick) reveal(button, button.getAttribute("aria-pressed") === "false");
  });
}

/**
 * @param {Element} button
 * @param {boolean} isShown
 */
function reveal(button, isShown) {
  button.setAttribute("aria-pressed", String(isShown));
  const field = byId(button.getAttribute("aria-controls") ?? "");
  field.setAttribute("type", isShown ? "text" : "password");
}
