/**
 * How the table speaks of cards, piles, moves and time.
 *
 * @import { Step } from "./game/game.js"
 * @import { Change, Session } from "./game/session.js"
 * @import { Card } from "./rules/cards.js"
 * @import { Move, Position } from "./rules/position.js"
 * @import { Pile } from "./rules/variant.js"
 */
import { gettext, named, namedPlural, ngettext } from "./i18n.js";
import { nameOf, suitName } from "./rules/cards.js";
import { cellNumber, declared, isFoundation } from "./rules/piles.js";
import { cardAt, cardsHome, cardsIn, faceDownIn } from "./rules/position.js";
import { refusal } from "./rules/rules.js";
import { IMPORTED } from "./sync/local-games.js";

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  /** @param {number} count */
  const two = (count) => String(count % 60).padStart(2, "0");
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}`;
}

/** As it is named within a sentence about a card.
 * @param {Pile} pile */
export function pileName(pile) {
  if (typeof pile === "number") return named("column %(number)s", { number: pile + 1 });
  if (isFoundation(pile)) return named("its foundation");
  if (cellNumber(pile)) return named("cell %(number)s", { number: cellNumber(pile) });
  return pile === "waste" ? named("the waste") : named("the stock");
}

/** As it is named by itself.
 * @param {Pile} pile */
export function pileTitle(pile) {
  if (typeof pile === "number") return gettext("Column %(number)s", { number: pile + 1 });
  if (cellNumber(pile)) return gettext("Cell %(number)s", { number: cellNumber(pile) });
  if (!isFoundation(pile)) return pile === "waste" ? gettext("Waste") : gettext("Stock");
  return gettext("Foundation of %(suit)s", { suit: suitName(pile[1].toUpperCase()) });
}

/**
 * @param {Card} card
 * @param {Pile} pile
 * @param {number} above how many cards lie on it
 */
export function cardLabel(card, pile, above) {
  const names = { card: nameOf(card), pile: pileName(pile) };
  if (!above) return gettext("%(card)s, %(pile)s, top card", names);
  return ngettext(
    "%(card)s, %(pile)s, under %(count)s card",
    "%(card)s, %(pile)s, under %(count)s cards",
    above,
    names,
  );
}

/**
 * @param {Position} position
 * @param {Pile} pile which may be "f", for all the foundations
 */
export function pileLabel(position, pile) {
  if (pile === "f") {
    const cards = namesOf(position.foundations.flatMap((it) => it.slice(-1)));
    return cards.length
      ? gettext("Foundations, %(cards)s", { cards })
      : gettext("Foundations, empty");
  }
  const { length } = cardsIn(position, pile);
  if (pile === "stock" && dealsInRows(position)) {
    const deals = length / position.columns.length;
    return ngettext("Stock, %(count)s deal left", "Stock, %(count)s deals left", deals);
  }
  if (pile === "stock" && turnsOver(position)) return gettext("Stock, empty. Turn the waste over");
  const values = { pile: pileTitle(pile), down: faceDownIn(position, pile) };
  if (!length) return gettext("%(pile)s, empty", values);
  if (!values.down || values.down === length) {
    return ngettext("%(pile)s, %(count)s card", "%(pile)s, %(count)s cards", length, values);
  }
  return ngettext(
    "%(pile)s, %(count)s card, %(down)s face down",
    "%(pile)s, %(count)s cards, %(down)s face down",
    length,
    values,
  );
}

/**
 * A pile's label, and then each card whose face shows, from the top.
 * @param {Position} position
 * @param {Pile} pile
 */
export function readPile(position, pile) {
  const faceUp = cardsIn(position, pile).slice(faceDownIn(position, pile));
  const cards = namesOf(faceUp.reverse().slice(0, declared(position.variant, pile)?.fan.shown));
  const values = { label: pileLabel(position, pile), cards };
  return cards.length ? gettext("%(label)s. From the top: %(cards)s.", values) : `${values.label}.`;
}

/**
 * @param {Position} position
 * @param {Pile} pile
 * @param {number} count
 */
export function runName(position, pile, count) {
  const card = nameOf(cardAt(position, pile, count));
  if (count === 1) return card;
  return namedPlural(
    "%(card)s and %(count)s more card",
    "%(card)s and %(count)s more cards",
    count - 1,
    { card },
  );
}

/** Whether a deal would make the waste the stock again. @param {Position} position */
export const turnsOver = (position) =>
  !cardsIn(position, "stock").length && !refusal(position, "deal");

/** @param {Card[]} cards */
const namesOf = (cards) => cards.map(nameOf);

/** @param {Position} position */
const dealsInRows = ({ variant }) => declared(variant, "stock")?.fan.group === variant.columns;

/**
 * A move that was made, with all that came of it.
 * @param {Step} step
 * @returns {string[]} sentences
 */
function stepSentences({ before, move, stages }) {
  const [landed, after] = [stages[0], stages[stages.length - 1]];
  const suits = after.foundations
    .filter((cards, nth) => cards.length > landed.foundations[nth].length)
    .map(([{ suit }]) => gettext("Completed a suit of %(suit)s.", { suit: suitName(suit) }));
  const columns = after.columns.flatMap((cards, index) => {
    const column = index + 1;
    if (after.faceDown[index] < before.faceDown[index]) {
      const card = nameOf(cardAt(after, index));
      return gettext("Turned up the %(card)s in column %(column)s.", { card, column });
    }
    const isEmptied = !cards.length && before.columns[index].length;
    return isEmptied ? gettext("Column %(column)s is empty.", { column }) : [];
  });
  const next = move !== "deal" && move.from === "waste" && cardAt(after, "waste");
  const waste = next
    ? [gettext("The %(card)s is on top of the waste.", { card: nameOf(next) })]
    : [];
  return [moveSentence(before, move, landed), ...suits, ...columns, ...waste];
}

/** @param {Position} before @param {Move} move @param {Position} landed */
function moveSentence(before, move, landed) {
  if (move !== "deal") {
    const cards = runName(before, move.from, move.count);
    return gettext("%(cards)s to %(pile)s.", { cards, pile: pileName(move.to) });
  }
  const cards = namesOf(before.piles.stock.slice(landed.piles.stock.length).reverse());
  if (dealsInRows(before)) return gettext("Dealt %(cards)s.", { cards });
  return cards.length ? gettext("Drew %(cards)s.", { cards }) : gettext("Turned the waste over.");
}

/** @param {Step} step */
function undoSentence({ before, move }) {
  if (move !== "deal") {
    const cards = runName(before, move.from, move.count);
    return gettext("Undone: %(cards)s back to %(pile)s.", { cards, pile: pileName(move.from) });
  }
  if (dealsInRows(before)) return gettext("Undone: the row is back in the stock.");
  return gettext("Undone: the stock and the waste are as they were.");
}

/** @param {{deal: string}} game */
export function dealName({ deal }) {
  if (deal === IMPORTED) return gettext("Your own board");
  if (!deal.includes("-")) return gettext("Deal %(deal)s", { deal });
  const { lang } = document.documentElement;
  const date = new Date(deal).toLocaleDateString(lang, { dateStyle: "long", timeZone: "UTC" });
  return gettext("Daily of %(date)s", { date });
}

/**
 * @param {Change} change
 * @param {Session} session as it is afterwards
 */
export function changeText(change, { saved, game, paused }) {
  const deal = dealName(saved);
  switch (change.kind) {
    case "deal":
      return saved.proved ? gettext("%(deal)s, which can be won.", { deal }) : `${deal}.`;
    case "resume":
      return ngettext(
        "%(deal)s, after %(count)s move.",
        "%(deal)s, after %(count)s moves.",
        game.moveCount,
        { deal },
      );
    case "restart":
      return gettext("Back at the start of the deal.");
    case "rewind":
      return gettext("Taken back.");
    case "pause":
      return paused ? gettext("Paused.") : gettext("Resumed.");
    case "undo":
      return undoSentence(change.step);
    default: {
      const [first, last] = [change.unasked[0], change.unasked.at(-1)?.stages.at(-1)];
      const length = last ? cardsHome(last) - cardsHome(first.before) : 0;
      const home = ngettext(
        "%(count)s more card went home.",
        "%(count)s more cards went home.",
        length,
      );
      return [...stepSentences(change.step), ...(length ? [home] : [])].join(" ");
    }
  }
}
