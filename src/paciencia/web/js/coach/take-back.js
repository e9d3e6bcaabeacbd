/**
 * "Take me back": undoes to the last position proved winnable, and says what went wrong there.
 *
 * @import { Position } from "../rules/position.js"
 * @import { Wording } from "./advice.js"
 * @import { Coach } from "./coach.js"
 * @import { Hint } from "./hint.js"
 * @import { Inquiry } from "./solver.js"
 */
import { gettext, ngettext } from "../i18n.js";
import { hiddenCardsNote, lineText, moveText, paragraph } from "./advice.js";
import { markMistake } from "./marks.js";
import { tellVerdict } from "./verdicts.js";

/** As many as the server takes in one question. */
const MOST_MOVES = 500;

/** @type {Wording} */
const LOST_BY = (cards) => ({
  deal: gettext("You lost by dealing from the stock."),
  draw: gettext("You lost by drawing from the stock."),
  turnOver: gettext("You lost by turning the waste over."),
  home: gettext("You lost by sending the %(card)s home.", cards),
  onto: gettext("You lost by moving the %(card)s to the %(onto)s.", cards),
  column: gettext("You lost by moving the %(card)s to an empty column.", cards),
  cell: gettext("You lost by moving the %(card)s to a free cell.", cards),
});
/** @type {Wording} */
const UNSURE_AFTER = (cards) => ({
  deal: gettext("The solver could not tell after dealing from the stock."),
  draw: gettext("The solver could not tell after drawing from the stock."),
  turnOver: gettext("The solver could not tell after turning the waste over."),
  home: gettext("The solver could not tell after sending the %(card)s home.", cards),
  onto: gettext("The solver could not tell after moving the %(card)s to the %(onto)s.", cards),
  column: gettext("The solver could not tell after moving the %(card)s to an empty column.", cards),
  cell: gettext("The solver could not tell after moving the %(card)s to a free cell.", cards),
});
/** @type {Wording} */
const TRY = (cards) => ({
  deal: gettext("Try dealing from the stock."),
  draw: gettext("Try drawing from the stock."),
  until: gettext("Try drawing until the %(card)s shows.", cards),
  turnOver: gettext("Try turning the waste over."),
  home: gettext("Try sending the %(card)s home.", cards),
  onto: gettext("Try moving the %(card)s to the %(onto)s.", cards),
  column: gettext("Try moving the %(card)s to an empty column.", cards),
  cell: gettext("Try moving the %(card)s to a free cell.", cards),
});

/**
 * @param {Coach} coach
 * @param {Hint} hint
 */
export async function takeBack(coach, hint) {
  if (!coach.table.session.game.done.length) return;
  await coach.help(
    async (inquiry) => {
      await narrowDown(coach, inquiry);
      return () => goBack(coach, hint);
    },
    { waiting: gettext("Looking for where it went wrong…") },
  );
}

/**
 * Ask about the stretch of the game that is still in doubt: from its end, if it is very long.
 * @param {Coach} coach
 * @param {Inquiry} inquiry
 */
async function narrowDown(coach, inquiry) {
  const { knowledge, solver } = coach;
  const { game } = coach.table.session;
  const { path, done } = game;
  for (let askedFrom = Infinity; ; ) {
    const { lastWinnable, firstLost } = knowledge.bounds(game);
    if (firstLost === 0 || lastWinnable === done.length) return;
    if (firstLost === lastWinnable + 1 && knowledge.wins.nextMove(path[lastWinnable])) return;
    const to = Math.min(firstLost, done.length);
    const from = Math.max(0, lastWinnable, to - MOST_MOVES);
    if (from >= askedFrom) return;
    askedFrom = from;
    const moves = done.slice(from, to).map(({ move }) => move);
    const loss = await solver.findLoss(path[from], moves, inquiry);
    knowledge.learn(path[to], "unknown");
    if (loss.firstLost !== null) knowledge.learn(path[from + loss.firstLost], "unwinnable");
    if (loss.lastWinnable !== null) coach.learnLine(path[from + loss.lastWinnable], loss.line);
  }
}

/**
 * @param {Coach} coach
 * @param {Hint} hint
 */
function goBack(coach, hint) {
  const { session, messages, drawing } = coach.table;
  const { game } = session;
  const { lastWinnable, firstLost } = coach.knowledge.bounds(game);
  const count = game.done.length - lastWinnable;
  if (!count || firstLost === 0) return tellVerdict(coach);
  if (lastWinnable < 0) {
    const text = gettext("The solver could not prove any position of this game winnable.");
    return messages.show(text, { tone: "hint" });
  }
  const { before, move } = game.done[lastWinnable];
  session.rewind(count);

  const isProved = firstLost === lastWinnable + 1;
  const blame = isProved
    ? moveText(before, move, LOST_BY)
    : paragraph(gettext("This can be won."), moveText(before, move, UNSURE_AFTER));
  const text = paragraph(backText(count, undoCostsPoint(before)), blame);
  const [better, note] = [coach.wayToWin(), hiddenCardsNote(before)];
  if (!better.length) return messages.show(text, { tone: "hint", note });
  hint.offer(better, paragraph(text, lineText(before, better, TRY)), note);
  if (isProved) markMistake(drawing, before, move, better[0]);
}

/** It does where the score falls as the move counter rises. @param {Position} position */
function undoCostsPoint(position) {
  const { rules } = position.variant;
  return rules.score(position, 0, []) !== rules.score(position, 1, []);
}

/**
 * @param {number} count of moves undone
 * @param {boolean} costsPoints
 */
function backText(count, costsPoints) {
  if (!costsPoints) return ngettext("Back %(count)s move.", "Back %(count)s moves.", count);
  return ngettext(
    "Back %(count)s move, for %(count)s point.",
    "Back %(count)s moves, for %(count)s points.",
    count,
  );
}
