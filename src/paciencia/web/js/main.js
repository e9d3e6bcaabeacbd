/**
 * Opens the table: finds the game to play, draws it and wires the parts together.
 *
 * @import { Change } from "./game/session.js"
 * @import { Keeper, SavedGame } from "./sync/index.js"
 * @import { Variant } from "./rules/position.js"
 * @typedef {object} Table
 * @property {Session} session
 * @property {Drawing} drawing
 * @property {Hand} hand
 * @property {Messages} messages
 * @property {Settings} settings
 */
import { readAddress } from "./chrome/address.js";
import { attachCommands } from "./chrome/commands.js";
import { Messages } from "./chrome/messages.js";
import { showUnsynced } from "./chrome/unsynced.js";
import { byId } from "./dom.js";
import { replay, Session } from "./game/session.js";
import { ignoreSecondClicks } from "./input/double-click.js";
import { Hand } from "./input/hand.js";
import { Pointer } from "./input/pointer.js";
import { isWon } from "./rules/position.js";
import { Settings } from "./settings.js";
import { answers, openKeeper } from "./sync/index.js";
import { Drawing } from "./view/drawing.js";
import { changeText } from "./words.js";

/** @type {Variant} */
const variant = JSON.parse(byId("declaration").textContent ?? "");
const settings = new Settings();
const messages = new Messages();

/**
 * The game that the address asks for. One in progress is never dropped unasked: if it is in the
 * way, it is the one returned, along with what was wanted.
 * @param {Keeper} keeper
 */
async function findGame(keeper) {
  const request = keeper.daily ? null : readAddress();
  const inHand = await keeper.resume(null);
  if (inHand && !request && !keeper.daily && isOver(inHand)) {
    return { saved: await keeper.deal(settings.wish).catch(() => inHand), wanted: null };
  }
  if (inHand && (!request || answers(inHand, request))) return { saved: inHand, wanted: null };
  if (inHand?.actions.length) return { saved: inHand, wanted: request };
  try {
    const saved = (await keeper.resume(request)) ?? (await keeper.deal(request ?? settings.wish));
    return { saved, wanted: null };
  } catch (error) {
    if (!request) throw error;
    // Offline, another game is better than none. Asking again from there tells the player why.
    return { saved: inHand ?? (await keeper.deal(settings.wish)), wanted: request };
  }
}

/**
 * A won game stays on the table through a reload or Back, but not for someone who comes to play.
 * @param {SavedGame} saved
 */
function isOver(saved) {
  const [visit] = performance.getEntriesByType("navigation");
  const isNewVisit = visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
  return isNewVisit && isWon(replay(variant, saved).position);
}

/**
 * @param {Table} table
 * @param {Change} change
 */
function present({ session, drawing, messages }, change) {
  const { position } = session;
  if (change.kind === "deal" || change.kind === "resume") {
    drawing.begin(position, change.kind === "deal");
  } else if (change.kind === "move" || change.kind === "redo") {
    drawing.show(
      change.step.stages,
      change.unasked.flatMap((step) => step.stages),
    );
  } else {
    drawing.show([position]);
  }
  messages.clear();
  messages.say(changeText(change, session));
}

async function openTable() {
  /** @type {Session | undefined} */
  let session;
  const keeper = await openKeeper(variant.id, {
    onReplaced(saved, why) {
      session?.load(saved, "resume");
      if (why) messages.show(why);
    },
    onStatus: showUnsynced,
  });
  const finding = findGame(keeper);
  const drawing = new Drawing(byId("table"), variant);
  const { saved, wanted } = await finding;
  session = new Session(variant, saved, keeper, settings);
  const table = {
    session,
    drawing,
    messages,
    settings,
    hand: new Hand(session, drawing, messages),
  };
  session.watch((change) => present(table, change));
  present(table, { kind: saved.actions.length ? "resume" : "deal" });
  ignoreSecondClicks();
  new Pointer(table);
  attachCommands(table, wanted);
  byId("game").removeAttribute("aria-busy");
}

openTable().catch((error) => {
  messages.showError(error, { label: "Try again", run: () => location.reload() });
});
