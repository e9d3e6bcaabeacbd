/**
 * The bundle of the pages that show a game but are not its table, such as Solve my board. A first
 * visit does not fetch it. `bundles/` has the others.
 */
import { PAGE_MODULES } from "./bundles/page-modules.js";
import { runNamedModules } from "./bundles/run.js";

export const modules = {
  ...PAGE_MODULES,
  "boards/along": () => import("./boards/along/page.js"),
  "boards/solve": () => import("./boards/solve.js"),
  "pages/replay": () => import("./pages/replay.js"),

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
  "game/useful-moves": () => import("./game/useful-moves.js"),
  "game/game": () => import("./game/game.js"),
  "input/drop": () => import("./input/drop.js"),
  "rules/notation": () => import("./rules/notation.js"),
  "rules/rules": () => import("./rules/rules.js"),
  "rules/variant": () => import("./rules/variant.js"),
  "view/grid": () => import("./view/grid.js"),
  "view/layout": () => import("./view/layout.js"),

  "boards/along/advice": () => import("./boards/along/advice.js"),
  "boards/along/game": () => import("./boards/along/game.js"),
  "boards/check": () => import("./boards/check.js"),
  "boards/draft": () => import("./boards/draft.js"),
  "boards/judge": () => import("./boards/judge.js"),
  "boards/unknown": () => import("./boards/unknown.js"),

  "rules/deals": () => import("./rules/deals.js"),
  "solver/codes": () => import("./solver/codes.js"),
  "solver/index": () => import("./solver/index.js"),

  "sync/api": () => import("./sync/api.js"),
  "sync/index": () => import("./sync/index.js"),
  "sync/settings": () => import("./sync/settings.js"),
};

runNamedModules(modules);
