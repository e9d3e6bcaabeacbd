/** The Coach button, whose name and icon show the verdict. */
import { byId, update, write } from "../dom.js";
import { gettext } from "../i18n.js";

const SIGNS = {
  none: { name: gettext("Coach"), icon: "coach" },
  winnable: { name: gettext("Winnable"), icon: "winnable" },
  unwinnable: { name: gettext("Lost"), icon: "lost" },
  unknown: { name: gettext("Unsure"), icon: "help" },
  checking: { name: gettext("Checking"), icon: "coach" },
  busy: { name: gettext("Busy"), icon: "coach" },
  failed: { name: gettext("No answer"), icon: "unsynced" },
};

/** @param {keyof typeof SIGNS} sign */
export const signLabel = (sign) => gettext("Coach: %(sign)s", { sign: SIGNS[sign].name });

/**
 * @param {keyof typeof SIGNS} sign
 * @param {string} [problem]
 */
export function showSign(sign, problem) {
  const { name, icon } = SIGNS[sign];
  const button = byId("coach");
  button.classList.remove("stale");
  write("coach-sign", name);
  update(byId("coach-icon"), { href: `#icon-${icon}` });
  const label = sign === "none" ? null : signLabel(sign);
  update(button, { "data-sign": sign, "aria-label": label, title: problem ?? SIGNS.none.name });
}

/** Dim a sign that belongs to the position before. */
export const dimSign = () => byId("coach").classList.add("stale");

export const isSignDim = () => byId("coach").matches(".stale");
