/**
 * The page of Play along: it follows a game in another app, or with real cards, and advises on it.
 *
 * @import { Position } from "../../rules/position.js"
 * @import { Saved } from "./saved.js"
 */

import { paragraph } from "../../coach/advice.js";
import { markMove } from "../../coach/marks.js";
import { byId, update } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { ignoreSecondClicks } from "../../input/double-click.js";
import "../../language.js";
import { faceOf, nameOf } from "../../rules/cards.js";
import { writeBoard } from "../../rules/notation.js";
import { loadVariant } from "../../rules/variant.js";
import { prepareForOffline } from "../../sync/offline.js";
import { Messages } from "../../table/messages.js";
import { Drawing } from "../../view/drawing.js";
import { readIfValid } from "../check.js";
import { faceName } from "../pack.js";
import { attachPositionDialog, linkTo } from "../sharing.js";
import { inTheirSuits, suitsInUse, useSuits } from "../suits.js";
import { attachInput } from "./input.js";
import { Panel, viewOf } from "./panel.js";
import { savedGames } from "./saved.js";
import { AlongSession } from "./session.js";

const variant = await loadVariant();
const { entry = "" } = byId("game").dataset;
const query = new URLSearchParams(location.search);
const text = (query.get("board") ?? savedGames(variant)[0]?.board)?.trim();
const board = text ? readIfValid(variant, text) : null;
if (text && board) {
  const earlier = savedGames(variant).find((it) => it.board === text);
  useSuits(variant, query.get("suits") ?? earlier?.suits ?? suitsInUse(variant));
  const fresh = { board: text, named: [], moves: [], line: [], isWon: false };
  const saved = { ...(earlier ?? fresh), suits: suitsInUse(variant) };
  // A won game stays through a reload, but not for someone who comes to play its board again.
  open(board, saved.isWon && query.has("new") ? { ...saved, moves: [] } : saved);
  query.delete("new");
  history.replaceState(null, "", `?${query}`);
} else {
  // That page reads a board in any form, or names its fault.
  location.replace(text ? linkTo(entry, text) : entry);
}

/** @param {Position} board @param {Saved} saved */
function open(board, saved) {
  const session = new AlongSession(board, saved);
  const messages = new Messages();
  const drawing = new Drawing(byId("table"), variant);
  const panel = new Panel(variant, pick);
  const share = attachPositionDialog();
  let view = viewOf(session);
  drawing.begin(session.position, false);
  session.onChange(({ kind }) => {
    if (kind === "panel") return;
    drawing.show(kind === "move" ? session.game.stages : [session.position]);
    messages.clear();
  });
  const { input, settings, keyboard } = attachInput(session, drawing, messages);
  session.onChange(present);

  function present() {
    view = viewOf(session);
    const { steps = [], asked } = view;
    panel.show(view);
    input.hinted = steps[0]?.moves[0] ?? null;
    drawing.mark("hint-from", asked && !steps.length ? [asked.spot] : []);
    drawing.mark("hint-to", []);
    if (input.hinted) markMove(drawing, session.position, input.hinted);
    if (steps.length) messages.say(paragraph(...steps.map(({ sentence }) => sentence)));
    const isAtStart = String(!session.game.moves.length);
    for (const id of ["undo", "restart"]) update(byId(id), { "aria-disabled": isAtStart });
    update(byId("correct"), { "aria-pressed": String(session.isCorrecting) });
  }

  /** @param {string} face */
  function pick(face) {
    if (!view.asked) return;
    const { game, spot } = view.asked;
    if (face === faceOf(spot.card)) return session.correct(false);
    const [card, named] = [faceName(face), game.name(spot.card, face)];
    if (!named) {
      const why = spot.card.rank
        ? gettext("The %(card)s cannot lie there.", { card })
        : gettext("No %(card)s is left. If one was picked by mistake, correct it first.", { card });
      return messages.show(why, { tone: "refusal" });
    }
    session.become(named.game);
    const undone = game.moves.length - named.game.moves.length;
    const news = paragraph(
      named.swapped
        ? gettext("The other %(card)s is now the %(other)s.", { card, other: nameOf(spot.card) })
        : "",
      undone
        ? ngettext(
            "%(count)s move no longer fits, and was taken back.",
            "%(count)s moves no longer fit, and were taken back.",
            undone,
          )
        : "",
    );
    if (news) messages.show(news, { tone: "hint" });
    else messages.say(String(card));
  }

  /** @param {number} [count] of the steps on show */
  function advance(count) {
    const moves = view.steps?.slice(0, count).flatMap((step) => step.moves) ?? [];
    if (moves.length) session.become(session.game.play(moves), moves[1] ? "jump" : "move");
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    next: () => advance(1),
    done: () => advance(),
    undo() {
      const { game } = session;
      if (game.moves.length) session.become(game.backTo(game.moves.length - 1));
    },
    restart() {
      const { game } = session;
      if (!game.moves.length) return;
      session.become(game.backTo(0));
      const action = { label: gettext("Undo"), run: () => session.become(game) };
      messages.show(gettext("Back at the start. The cards that you saw stay known."), { action });
    },
    correct() {
      const isOn = !session.isCorrecting;
      session.correct(isOn, isOn ? session.game.lastNamed : undefined);
    },
    cancel: () => session.isCorrecting && session.correct(false),
    read: () => keyboard.readAloud(),
    share: () => share(inTheirSuits(writeBoard(session.position))),
  };
  /** @type {Record<string, string>} */
  const keys = { N: "next", U: "undo", R: "read", BACKSPACE: "correct", ESCAPE: "cancel" };

  document.addEventListener("click", ({ target }) => {
    const control = target instanceof Element ? target.closest("[data-command]") : null;
    commands[control?.getAttribute("data-command") ?? ""]?.();
  });
  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open], select:focus") || event.altKey) return;
    const [key, hasControl] = [event.key.toUpperCase(), event.ctrlKey || event.metaKey];
    if (hasControl) return key === "Z" && commands.undo();
    const mayType = settings.values.shortcuts || byId("advice").contains(document.activeElement);
    if (key.length === 1 && !mayType) return;
    // R is also the French King, so the pack comes first, unless the keys are among the cards.
    const isCommand = key in keys && byId("table").contains(document.activeElement);
    const isCard = !isCommand && view.asked && panel.pack.press(event);
    if (!isCard) commands[keys[key]]?.();
    if (isCard || key in keys) event.preventDefault();
  });
  ignoreSecondClicks();

  if (matchMedia("(hover: hover)").matches) byId("advice").focus();
  session.become(session.game);
  byId("game").removeAttribute("aria-busy");
  for (const page of [location.pathname, entry]) void prepareForOffline(page);
}
