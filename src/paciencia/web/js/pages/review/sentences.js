/**
 * A review's findings in words.
 *
 * @import { Wording } from "../../coach/advice.js"
 * @import { Scene } from "./scenes.js"
 * @import { Findings } from "./api.js"
 * @import { Mistake } from "./mistakes.js"
 */
import { lineText, moveText, paragraph, reasonText } from "../../coach/advice.js";
import { gettext, ngettext } from "../../i18n.js";
import { isWon } from "../../rules/position.js";

/** @type {Wording} */
const CHOSE = (cards) => ({
  deal: gettext("You chose to deal from the stock."),
  draw: gettext("You chose to draw from the stock."),
  turnOver: gettext("You chose to turn the waste over."),
  home: gettext("You chose to send the %(card)s home.", cards),
  onto: gettext("You chose to move the %(card)s to the %(onto)s.", cards),
  column: gettext("You chose to move the %(card)s to an empty column.", cards),
  cell: gettext("You chose to move the %(card)s to a free cell.", cards),
});
/** @type {Wording} */
const BETTER = (cards) => ({
  deal: gettext("Better: deal from the stock."),
  draw: gettext("Better: draw from the stock."),
  until: gettext("Better: draw until the %(card)s shows.", cards),
  turnOver: gettext("Better: turn the waste over."),
  home: gettext("Better: send the %(card)s home.", cards),
  onto: gettext("Better: move the %(card)s to the %(onto)s.", cards),
  column: gettext("Better: move the %(card)s to an empty column.", cards),
  cell: gettext("Better: move the %(card)s to a free cell.", cards),
});

/** The game at its first win, or else at its end. @param {Scene[]} scenes */
export function finalScene(scenes) {
  return scenes.find(({ position }) => isWon(position)) ?? scenes[scenes.length - 1];
}

/** @param {Findings} findings @param {Scene[]} scenes @returns {[heading: string, text: string]} */
export function summaryOf({ verdicts, moves_left: movesLeft, par }, scenes) {
  const end = finalScene(scenes);
  if (isWon(end.position)) {
    const over = end.counted - (par ?? end.counted);
    return [gettext("Won"), paragraph(againstPar(over), restartsText(end))];
  }
  if (verdicts[0] === "unwinnable") {
    return [gettext("Never winnable"), gettext("No way of playing this deal wins it.")];
  }
  if (verdicts.at(-1) !== "winnable") return lossSummary(verdicts, scenes);
  const saved = verdicts.includes("unwinnable") ? gettext("You lost it, but went back.") : "";
  const left = ngettext(
    "From where you stopped, it can be won in %(count)s move.",
    "From where you stopped, it can be won in %(count)s moves.",
    movesLeft.at(-1) ?? 0,
  );
  return [gettext("Still winnable"), paragraph(saved, left)];
}

/**
 * @param {Findings["verdicts"]} verdicts
 * @param {Scene[]} scenes
 * @returns {[heading: string, text: string]}
 */
function lossSummary(verdicts, scenes) {
  const lastWinnable = verdicts.lastIndexOf("winnable");
  const isLost = verdicts.at(-1) === "unwinnable";
  const heading = isLost ? gettext("Lost") : gettext("Unsettled");
  if (lastWinnable < 0) {
    const text = isLost
      ? gettext("The solver could not tell whether this deal could ever be won.")
      : gettext("The solver could not tell whether this game could ever be won.");
    return [heading, text];
  }
  const move = scenes[lastWinnable + 1].counted;
  if (verdicts[lastWinnable + 1] === "unwinnable") {
    const text = gettext("Until that move, it could be won.");
    return [gettext("Lost at move %(move)s", { move }), text];
  }
  const doubt = isLost
    ? gettext("The solver could not tell which move from then on lost it.")
    : gettext("The solver could not tell whether it still can.");
  return [heading, paragraph(gettext("It could be won before move %(move)s.", { move }), doubt)];
}

/** @param {number} over */
function againstPar(over) {
  if (over === 0) return gettext("Level with par, the shortest win known.");
  return over > 0
    ? ngettext("%(count)s move over par.", "%(count)s moves over par.", over)
    : ngettext("%(count)s move under par.", "%(count)s moves under par.", -over);
}

/** @param {Scene} scene */
function restartsText({ restarts, counted, moveCount }) {
  if (!restarts) return "";
  if (counted > moveCount) return gettext("A Daily counts the moves before a restart too.");
  return ngettext(
    "That is since your restart, which cleared the count.",
    "That is since the last of %(count)s restarts, which cleared the count.",
    restarts,
  );
}

/** @param {Findings} findings @param {number} at */
export function verdictText({ verdicts, moves_left: movesLeft }, at) {
  if (verdicts[at] === "unwinnable") return gettext("Cannot be won.");
  if (verdicts[at] === "unknown") return gettext("Could not tell.");
  const left = movesLeft[at];
  if (!left) return "";
  return ngettext("Can be won in %(count)s move.", "Can be won in %(count)s moves.", left);
}

/** @param {Mistake} mistake @param {Scene[]} scenes */
export function mistakeText(mistake, scenes) {
  const { at, until, move, line, cost } = mistake;
  const { position } = scenes[at];
  const actions = scenes.slice(at + 1, until + 1).map(({ action }) => action);
  const [undos, restarts] = ["undo", "restart"].map(
    (name) => actions.filter((action) => action === name).length,
  );
  return {
    heading: headingOf(mistake, scenes),
    cost: cost ? `+${cost}` : "",
    played: paragraph(
      move ? moveText(position, move, CHOSE) : "",
      undos ? ngettext("You used %(count)s undo.", "You used %(count)s undos.", undos) : "",
      restarts ? ngettext("You restarted once.", "You restarted %(count)s times.", restarts) : "",
    ),
    better: lineText(position, line, BETTER),
    why: reasonText(position, line),
  };
}

/** @param {Mistake} mistake @param {Scene[]} scenes */
function headingOf({ kind, at, until }, scenes) {
  const move = scenes[at + 1].counted;
  if (kind === "losing") return gettext("Move %(move)s lost the game", { move });
  if (kind === "doubtful") return gettext("Move %(move)s may have lost it", { move });
  const last = scenes[until].counted;
  if (move === last) return gettext("Move %(move)s gained nothing", { move });
  return gettext("Moves %(first)s to %(last)s gained nothing", { first: move, last });
}
