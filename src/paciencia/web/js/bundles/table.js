/** All that a table runs, but for its family's rules. Every byte here delays the first deal. */
import { runNamedModules } from "./run.js";

export const modules = {
  main: () => import("../main.js"),
  "art/illustrate": () => import("../art/illustrate.js"),
  "pages/midnight": () => import("../pages/midnight.js"),
  // For tests, which must ask the table's own solver.
  "solver/index": () => import("../solver/index.js"),
};

runNamedModules(modules);
