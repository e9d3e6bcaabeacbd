/** What any page without a table may run. */
export const PAGE_MODULES = {
  "art/appearance": () => import("../art/appearance.js"),
  "art/illustrate": () => import("../art/illustrate.js"),
  "pages/forms": () => import("../pages/forms.js"),
  "pages/frame": () => import("../pages/frame.js"),
  "pages/home": () => import("../pages/home.js"),
  "pages/midnight": () => import("../pages/midnight.js"),
  "pages/results": () => import("../pages/results.js"),
};
