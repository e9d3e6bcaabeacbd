/** The bundle of a page that plays no cards. It is kept for offline use from the first visit. */
import { PAGE_MODULES } from "./page-modules.js";
import { runNamedModules } from "./run.js";

export const modules = PAGE_MODULES;

runNamedModules(modules);
