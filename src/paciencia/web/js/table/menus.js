/** The menus, which are popovers. Safari before 17 and Firefox before 125 get a plain substitute. */
import { byId } from "../dom.js";

const hasPopovers = "showPopover" in HTMLElement.prototype;

/** @returns {HTMLElement | null} */
export function openMenu() {
  return document.querySelector(hasPopovers ? ".menu:popover-open" : ".menu:not([hidden])");
}

export function closeMenu() {
  if (hasPopovers) openMenu()?.hidePopover();
  else openMenu()?.setAttribute("hidden", "");
}

export function attachMenus() {
  if (hasPopovers) return;
  for (const menu of document.querySelectorAll("[popover]")) {
    menu.removeAttribute("popover");
    menu.setAttribute("hidden", "");
  }
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && !target.closest(".menu, [popovertarget]")) closeMenu();
  });
  for (const button of document.querySelectorAll("[popovertarget]")) {
    const menu = byId(button.getAttribute("popovertarget") ?? "");
    button.addEventListener("click", () => {
      const wasOpen = !menu.hidden;
      closeMenu();
      menu.hidden = wasOpen;
    });
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
}
