/**
 * The families whose files have run on this page. Even for a file that has, `import()` takes long
 * enough for the browser to paint an empty table first, which delays the cards.
 *
 * @import { Family } from "./family.js"
 */

/** A family's file shares no module with the bundle. */
const page = /** @type {{offeredFamilies?: Record<string, Family>}} */ (globalThis);

/** @param {string} name @param {Family} family */
export function offer(name, family) {
  page.offeredFamilies = { ...page.offeredFamilies, [name]: family };
  return family;
}

/** @param {string} name */
export const offered = (name) => page.offeredFamilies?.[name];
