/**
 * What Play along says beside the cards: the moves to make, or the card that it needs to be told.
 *
 * @import { Variant } from "../../rules/variant.js"
 * @import { OutsideGame, Spot } from "./game.js"
 * @import { AlongSession } from "./session.js"
 * @import { Step } from "./steps.js"
 * @typedef {object} View
 * @property {"moves" | "name" | "thinking" | "stuck" | "lost" | "won" | "choose"} state
 * @property {string} heading
 * @property {string} [detail]
 * @property {Step[]} [steps] those on show
 * @property {{game: OutsideGame, spot: Spot}} [asked] the card that the pack would name, and in
 *   which game: with steps on show, the one after them
 */
import { paragraph } from "../../coach/advice.js";
import { byId, write } from "../../dom.js";
import { gettext, ngettext } from "../../i18n.js";
import { faceOf, nameOf } from "../../rules/cards.js";
import { isWon, unknownCards } from "../../rules/position.js";
import { pileName } from "../../words.js";
import { drawIndex, Pack } from "../pack.js";
import { stepsOf } from "./steps.js";

/** As many as a phone shows with no scrolling, so that Done never covers a move that was not seen. */
const STEPS_SHOWN = 8;

/** @param {AlongSession} session @returns {View} */
export function viewOf({ game, advice, isCorrecting, wrong }) {
  if (wrong) {
    const names = { card: nameOf(wrong.card), pile: pileName(wrong.pile) };
    const heading = gettext("Not the %(card)s in %(pile)s?", names);
    const detail = gettext("Pick the right card, or choose another on the table.");
    return { state: "name", heading, detail, asked: { game, spot: wrong } };
  }
  if (isCorrecting) {
    const detail = gettext("Choose it on the table.");
    return { state: "choose", heading: gettext("Which card is wrong?"), detail };
  }
  if (game.toName.length) {
    const [spot, ...others] = game.toName;
    const more = ngettext(
      "%(count)s more after this one, from left to right.",
      "%(count)s more after this one, from left to right.",
      others.length,
    );
    const detail = others.length ? more : "";
    return { state: "name", heading: questionOf(spot), detail, asked: { game, spot } };
  }
  if (isWon(game.position)) {
    const detail = ngettext(
      "It took %(count)s move.",
      "It took %(count)s moves.",
      game.moves.length,
    );
    return { state: "won", heading: gettext("You won"), detail };
  }
  if (!advice) return { state: "thinking", heading: gettext("Thinking…") };
  if (advice.line.length) return movesView(game, stepsOf(game.position, advice.line));
  if (advice.failure)
    return { state: "stuck", heading: gettext("No advice"), detail: advice.failure };
  const goBack = game.moves.length
    ? gettext("You can undo, here and in your game. The cards that you have seen stay known.")
    : "";
  if (advice.isLost)
    return { state: "lost", heading: gettext("It cannot be won from here"), detail: goBack };
  const detail = paragraph(gettext("Try a move of your own on the table."), goBack);
  return { state: "stuck", heading: gettext("No move looks of any use"), detail };
}

/** @param {OutsideGame} game @param {Step[]} all @returns {View} */
function movesView(game, all) {
  const steps = all.slice(0, STEPS_SHOWN);
  const ahead = game.play(steps.flatMap(({ moves }) => moves));
  const [spot] = ahead.toName;
  const heading = unknownCards(game.position).length
    ? ngettext("%(count)s move to the next card", "%(count)s moves to the next card", all.length)
    : ngettext("%(count)s move to the win", "%(count)s moves to the win", all.length);
  return { state: "moves", heading, steps, asked: spot && { game: ahead, spot } };
}

/** @param {Spot} spot */
const questionOf = ({ pile }) =>
  pile === "waste"
    ? gettext("Which card was drawn?")
    : gettext("Which card turned up in %(pile)s?", { pile: pileName(pile) });

/** @param {Spot} spot */
const questionAhead = ({ pile }) =>
  pile === "waste"
    ? gettext("Then pick what is drawn, from the left.")
    : gettext("Then pick what turns up in %(pile)s.", { pile: pileName(pile) });

export class Panel {
  /** @param {Variant} variant @param {(face: string) => void} onPick */
  constructor(variant, onPick) {
    this.pack = new Pack(byId("pack"), variant, onPick);
  }

  /** @param {View} view */
  show({ state, heading, detail = "", steps = [], asked }) {
    const panel = byId("advice");
    const hadFocus = panel.contains(document.activeElement);
    panel.dataset.state = state;
    // After a single move, one tap on the card that it shows is all that is needed.
    panel.classList.toggle("brief", steps.length === 1 && asked !== undefined);
    write("heading", heading);
    write("detail", detail);
    byId("steps").replaceChildren(...steps.map(itemOf));
    write("made-all", ngettext("Done", "I made these %(count)s", steps.length || 1));
    byId("made-one").hidden = steps.length < 2;
    write("then", asked && steps.length ? questionAhead(asked.spot) : "");
    byId("pack").inert = !asked;
    if (asked) {
      const left = asked.game.facesLeft;
      const isWrong = asked.spot.card.rank > 0;
      this.pack.show(isWrong ? null : (face) => left.filter((it) => it === face).length);
    }
    if (hadFocus) keepFocus();
  }
}

/** The focus never goes to a card by itself, where one Enter too many would name it. */
function keepFocus() {
  const focused = document.activeElement;
  const isUsable = focused?.matches("#advice button:not([inert] *)") && isDrawn(focused);
  if (!isUsable) byId(isDrawn(byId("made-all")) ? "made-all" : "advice").focus();
}

/** @param {Element} element */
const isDrawn = (element) => element.getClientRects().length > 0;

/** @param {Step} step */
function itemOf({ sentence, short, card, more }) {
  const item = document.createElement("li");
  /** @param {string} className @param {string} textContent */
  const add = (className, textContent) =>
    item.appendChild(Object.assign(document.createElement("span"), { className, textContent }));
  if (card) drawIndex(add("", ""), faceOf(card));
  if (more) add("more", `+${more}`);
  add("route", short);
  for (const part of item.children) part.ariaHidden = "true";
  add("visually-hidden", sentence);
  return item;
}
