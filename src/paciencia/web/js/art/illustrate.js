/** Draws the cards that illustrate a page, marked data-face="QH", as each nears the screen. */

import { faceMarkup, loadArt } from "./faces.js";

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      loadArt();
      target.innerHTML = faceMarkup(target.getAttribute("data-face") ?? "");
      observer.unobserve(target);
    }
  },
  { rootMargin: "150px" },
);

for (const card of document.querySelectorAll("[data-face]")) observer.observe(card);
