/** The shortcut keys, which `play/keys.html` lists. */
import { isReadingGuide } from "../table/scrolling.js";

/** @type {Record<string, string>} */
const COMMANDS = {
  u: "undo",
  y: "redo",
  m: "what-can-move",
  h: "hint",
  w: "outlook",
  b: "take-back",
  v: "watch",
  ".": "step",
  x: "speed",
  d: "deal",
  c: "read",
  n: "new-deal",
  r: "restart",
  p: "pause",
  f: "full-screen",
  s: "settings",
  "?": "keys",
};
const REPEAT_WHEN_HELD = ["undo", "redo", "step"];

/**
 * @param {KeyboardEvent} event
 * @param {boolean} singleKeys whether keys work without Ctrl
 * @returns {string | undefined}
 */
export function commandForKey(event, singleKeys) {
  const typing = event.target instanceof Element && event.target.matches("[type=text], select");
  const isCovered = document.querySelector("dialog[open]") || isReadingGuide();
  if (typing || event.altKey || isCovered) return undefined;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? "redo" : "undo";
    return key === "y" && event.ctrlKey ? "redo" : undefined;
  }
  const name = COMMANDS[key];
  return singleKeys && (!event.repeat || REPEAT_WHEN_HELD.includes(name)) ? name : undefined;
}
