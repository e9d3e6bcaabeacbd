/**
 * Opens the table: finds the game to play, draws it and wires the parts together.
 *
 * @import { Game } from "./game/game.js"
 * @import { Change } from "./game/session.js"
 * @typedef {object} Table
 * @property {Session} session
 * @property {Drawing} drawing
 * @property {MoveInput} input
 * @property {Messages} messages
 * @property {Settings} settings
 */
import { useSuitsOf } from "./boards/suits.js";
import { afterNextFrame, byId } from "./dom.js";
import { Session } from "./game/session.js";
import { gettext } from "./i18n.js";
import { ignoreSecondClicks } from "./input/double-click.js";
import { MoveInput } from "./input/move-input.js";
import { Pointer } from "./input/pointer.js";
import "./language.js";
import { isWon, landingPile } from "./rules/position.js";
import { loadVariant } from "./rules/variant.js";
import { Settings } from "./settings.js";
import { IMPORTED, openGameStore } from "./sync/index.js";
import { followChallenges } from "./table/challenge.js";
import { attachCommands } from "./table/commands.js";
import { findFirstGame } from "./table/first-game.js";
import { attachMenus } from "./table/menus.js";
import { Messages } from "./table/messages.js";
import { showOutcomes } from "./table/outcome.js";
import { linkToReview } from "./table/review-link.js";
import { followScrolling } from "./table/scrolling.js";
import { bindSettings } from "./table/settings-form.js";
import { playSounds } from "./table/sound.js";
import { showStatus } from "./table/status.js";
import { showUnsynced } from "./table/unsynced.js";
import { Drawing } from "./view/drawing.js";
import { changeText } from "./words.js";

const settings = new Settings();
const messages = new Messages();
const { classList } = document.documentElement;

/**
 * @param {Table} table
 * @param {Change} change
 */
function present({ session, drawing, messages }, change) {
  const { position } = session;
  if (change.kind === "deal" || change.kind === "resume") {
    const { deal, board } = session.saved;
    useSuitsOf(position.variant, deal === IMPORTED ? board : null);
    drawing.begin(position, change.kind === "deal");
  } else if (change.kind === "move" || change.kind === "redo") {
    drawing.show(
      change.step.stages,
      change.unasked.flatMap((step) => step.stages),
    );
  } else {
    drawing.show([position]);
  }
  drawing.markLastMove(lastMoved(session.game));
  messages.clear();
  messages.say(changeText(change, session));
}

/**
 * Where the last move put its cards, unless it was a deal or a win, or they have left since.
 * @param {Game} game
 */
function lastMoved({ done, position }) {
  const step = done.at(-1);
  if (!step || step.move === "deal" || step.stages.length > 1 || isWon(position)) return null;
  return { pile: landingPile(step.before, step.move), count: step.move.count };
}

async function openTable() {
  const variant = await loadVariant();
  settings.useDefaults(variant);
  /** @type {Session | undefined} */
  let session;
  const store = await openGameStore(variant, {
    onReplaced(saved, why) {
      session?.load(saved, "resume");
      if (why) messages.show(why);
    },
    onStatus: showUnsynced,
  });
  const finding = findFirstGame(variant, store, settings.dealOptions);
  const drawing = new Drawing(byId("table"), variant);
  const { saved, requested } = await finding;
  session = new Session(variant, saved, store, settings);
  const input = new MoveInput(session, drawing, messages);
  const table = { session, drawing, messages, settings, input };
  session.onChange((change) => present(table, change));
  present(table, { kind: saved.actions.length ? "resume" : "deal" });

  ignoreSecondClicks();
  new Pointer(table);
  attachMenus();
  followScrolling();
  bindSettings(table);
  showStatus(session);
  followChallenges(table);
  showOutcomes(table);
  linkToReview(session);
  playSounds(table);
  attachCommands(table, requested);
  if (store.notice) {
    const { text, link } = store.notice;
    const action = link && { label: link.label, run: () => location.assign(link.href) };
    messages.show(text, { tone: "hint", action });
  }
  byId("game").removeAttribute("aria-busy");
}

classList.add("opening");
openTable()
  .catch((error) => {
    messages.showError(error, { label: gettext("Try again"), run: () => location.reload() });
  })
  .finally(() => afterNextFrame(() => classList.remove("opening")));
