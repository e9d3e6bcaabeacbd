// All that the table knows of storage and the network.

export { GameStore, openGameStore } from "./game-store.js";
export { IMPORTED } from "./local-games.js";
export { loadSettings, saveSettings, watchSettings } from "./settings.js";
export { answers } from "./table-games.js";

/** @typedef {import("./table-games.js").Request} Request */
/** @typedef {import("./game-store.js").SavedGame} SavedGame */
/** @typedef {import("./game-store.js").Wish} Wish */
