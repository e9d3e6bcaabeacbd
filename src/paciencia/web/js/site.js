/**
 * The entry of the one script that every page loads. Over HTTP/1.1 a browser fetches six files at
 * a time, so separate modules would cost more round trips than a first visit can afford.
 */

/** A module runs only when it is asked for: by a page's `{% module %}` tag, or by a test. */
export const modules = {
  "art/appearance": () => import("./art/appearance.js"),
  "art/illustrate": () => import("./art/illustrate.js"),
  "boards/solve": () => import("./boards/solve.js"),
  main: () => import("./main.js"),
  "pages/forms": () => import("./pages/forms.js"),
  "pages/frame": () => import("./pages/frame.js"),
  "pages/midnight": () => import("./pages/midnight.js"),
  "pages/replay": () => import("./pages/replay.js"),
  "pages/results": () => import("./pages/results.js"),

  // No page names these. They let tests call the very code that is shipped.
  "art/faces": () => import("./art/faces.js"),
  i18n: () => import("./i18n.js"),

  "coach/advice": () => import("./coach/advice.js"),
  "coach/lines": () => import("./coach/lines.js"),
  "coach/solver": () => import("./coach/solver.js"),
  "coach/reasons": () => import("./coach/reasons.js"),

  "pages/review/mistakes": () => import("./pages/review/mistakes.js"),
  "pages/review/scenes": () => import("./pages/review/scenes.js"),
  "pages/review/sentences": () => import("./pages/review/sentences.js"),

  "game/choices": () => import("./game/choices.js"),
  "game/game": () => import("./game/game.js"),
  "input/drop": () => import("./input/drop.js"),
  "rules/notation": () => import("./rules/notation.js"),
  "rules/rules": () => import("./rules/rules.js"),
  "rules/variant": () => import("./rules/variant.js"),
  "view/grid": () => import("./view/grid.js"),
  "view/layout": () => import("./view/layout.js"),
  "boards/draft": () => import("./boards/draft.js"),

  "rules/deals": () => import("./rules/deals.js"),
  "solver/codes": () => import("./solver/codes.js"),
  "solver/index": () => import("./solver/index.js"),

  "sync/api": () => import("./sync/api.js"),
  "sync/index": () => import("./sync/index.js"),
  "sync/settings": () => import("./sync/settings.js"),
};

// The first module that a page names is what it waits for. The others let the browser paint first.
document.querySelectorAll("script[data-module]").forEach((script, index) => {
  const run = modules[/** @type {keyof typeof modules} */ (script.getAttribute("data-module"))];
  if (index === 0) run();
  else setTimeout(run);
});
