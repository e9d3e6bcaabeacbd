/**
 * "Take me back": undoes to the last position proved winnable, and says what went wrong there.
 *
 * @import { Coach } from "./coach.js"
 * @import { Hint } from "./hint.js"
 * @import { Ask } from "./solver.js"
 */
import { readMove, writeMove } from "../rules/notation.js";
import { counted, deedText } from "../words.js";
import { peekNote, tellVerdict } from "./telling.js";

/** As many as the server takes in one question. */
const MOST_MOVES = 500;

/**
 * @param {Coach} coach
 * @param {Hint} hint
 */
export async function takeBack(coach, hint) {
  if (!coach.table.session.game.done.length) return;
  await coach.consult("Looking for where it went wrong…", async (ask) => {
    await narrowDown(coach, ask);
    return () => goBack(coach, hint);
  });
}

/**
 * Ask about the stretch of the game that is still in doubt: from its end, if it is very long.
 * @param {Coach} coach
 * @param {Ask} ask
 */
async function narrowDown(coach, ask) {
  const { knowledge } = coach;
  const { game } = coach.table.session;
  const { path, done } = game;
  for (let askedFrom = Infinity; ; ) {
    const { won, lost } = knowledge.span(game);
    if (lost === 0 || won === done.length) return;
    if (lost === won + 1 && knowledge.wins.nextMove(path[won])) return;
    const to = Math.min(lost, done.length);
    const from = Math.max(0, won, to - MOST_MOVES);
    if (from >= askedFrom) return;
    askedFrom = from;
    const moves = done.slice(from, to).map(({ move }) => writeMove(move));
    const found = await ask("take-backs", path[from], { moves: moves.join(" ") });
    knowledge.learn(path[to], "unknown");
    if (found.first_lost !== null) knowledge.learn(path[from + found.first_lost], "unwinnable");
    if (found.last_winnable !== null) {
      coach.learnLine(path[from + found.last_winnable], found.line.map(readMove));
    }
  }
}

/**
 * @param {Coach} coach
 * @param {Hint} hint
 */
function goBack(coach, hint) {
  const { session, messages } = coach.table;
  const { game } = session;
  const { won, lost } = coach.knowledge.span(game);
  const count = game.done.length - won;
  if (!count || lost === 0) return tellVerdict(coach);
  if (won < 0) {
    const text = "The solver could not prove any position of this game winnable.";
    return messages.show(text, { tone: "hint" });
  }
  const { before, move } = game.done[won];
  session.rewind(count);

  const cost = game.score === null ? "" : `, for ${counted(count, "point")}`;
  const deed = deedText(before, move);
  const blame =
    lost === won + 1
      ? `You lost by ${deed}.`
      : `This can be won. The solver could not tell after ${deed}.`;
  const text = `Back ${counted(count, "move")}${cost}. ${blame}`;
  const [better] = coach.wayToWin();
  if (!better) return messages.show(text, { tone: "hint", note: peekNote(before) });
  hint.offer(better, `${text} Try ${deedText(before, better)}.`, peekNote(before));
}
