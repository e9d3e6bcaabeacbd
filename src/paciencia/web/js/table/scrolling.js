/** The guide lies below the table, so the table can be scrolled partly or wholly out of sight. */
import { byId } from "../dom.js";

export const isScrolled = () => scrollY > 1;

/** Whether less than half of the table is in view. Keys then belong to the page. */
export function isReadingGuide() {
  const { top, height } = byId("table").getBoundingClientRect();
  return top + height / 2 < 0;
}

export function followScrolling() {
  const refresh = () => {
    byId("game").classList.toggle("scrolled", isScrolled());
    byId("back-to-game").hidden = !isReadingGuide();
  };
  addEventListener("scroll", refresh, { passive: true });
}
