/** Gives a page with no table the theme, cloth and deck that the player chose at one. */

import { loadSettings } from "../sync/settings.js";

const { dataset } = document.documentElement;
const { theme, felt, deck, back } = loadSettings({ ...dataset });
Object.assign(dataset, { theme, felt, deck, back });
