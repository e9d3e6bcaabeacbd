// All that the table knows of storage and the network.

export { IMPORTED } from "./copies.js";
export { answers, Keeper, openKeeper } from "./game-store.js";
export { loadSettings, saveSettings, watchSettings } from "./settings.js";

/** @typedef {import("./game-store.js").Request} Request */
/** @typedef {import("./game-store.js").SavedGame} SavedGame */
/** @typedef {import("./game-store.js").Wish} Wish */
