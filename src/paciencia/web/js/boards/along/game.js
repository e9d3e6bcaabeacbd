/**
 * A game that is being played somewhere else. It is never changed: each action gives a new one.
 *
 * What is known of the cards is kept apart from the moves, and the position is made from the two.
 * So Undo forgets no card, and a correction reaches back to the start.
 *
 * @import { Card } from "../../rules/cards.js"
 * @import { Move, Position } from "../../rules/position.js"
 * @import { Pile } from "../../rules/variant.js"
 * @typedef {{pile: Pile, count: number, card: Card}} Spot a card, and how deep in its pile it lies
 */
import { faceOf } from "../../rules/cards.js";
import { cardsIn, faceDownIn } from "../../rules/position.js";
import { play, refusal } from "../../rules/rules.js";
import { isPlainlyValid } from "../check.js";
import { unnamedFaces, withDeduced, withFaces } from "../unknown.js";

/**
 * The unknown cards that the player can now see, from left to right.
 * @param {Position} position
 * @param {Position} [before] the last move. Of the waste, only the top and what that drew show.
 * @returns {Spot[]}
 */
export function unknownInView(position, before = position) {
  const undrawn = new Set(cardsIn(before, "stock").map(({ id }) => id));
  return faceUp(position).filter(
    ({ pile, count, card }) =>
      !card.rank && (pile !== "waste" || count === 1 || undrawn.has(card.id)),
  );
}

/** The face-up cards that are not home. @param {Position} position @returns {Spot[]} */
export function faceUp(position) {
  return position.variant.piles.flatMap(({ id: pile, kind }) => {
    if (kind === "foundation") return [];
    const cards = position.piles[pile].slice(faceDownIn(position, pile));
    return cards.map((card, at) => ({ pile, count: cards.length - at, card }));
  });
}

export class OutsideGame {
  /**
   * @param {Position} board as it was entered
   * @param {[number, string][]} named the faces given since, by the id of the card, the latest last
   * @param {Move[]} moves of which only those are kept that can be made with these cards
   */
  constructor(board, named = [], moves = []) {
    this.board = board;
    this.named = named;
    /** The board with all that the player has said, and nothing that only follows from it. */
    this.told = withFaces(board, new Map(named));
    this.position = withDeduced(this.told);
    /** What the last move passed through. */
    this.stages = [this.position];
    /** The cards to ask about before the game can go on. */
    this.toName = unknownInView(this.position);
    /** @type {Move[]} */
    this.moves = [];
    for (const move of moves) {
      const before = this.position;
      if (this.toName.length || refusal(before, move)) break;
      this.stages = play(before, move);
      this.position = this.stages[this.stages.length - 1];
      this.toName = unknownInView(this.position, before);
      this.moves.push(move);
    }
  }

  /** @param {Move[]} moves */
  play(moves) {
    return new OutsideGame(this.board, this.named, [...this.moves, ...moves]);
  }

  /** @param {number} count of moves to keep */
  backTo(count) {
    return new OutsideGame(this.board, this.named, this.moves.slice(0, count));
  }

  /** What a card that turns up can still be. */
  get facesLeft() {
    return unnamedFaces(this.told);
  }

  /** The card that was named last, of those that are face up. */
  get lastNamed() {
    const spots = faceUp(this.position);
    return this.named.flatMap(([id]) => spots.filter(({ card }) => card.id === id)).at(-1);
  }

  /**
   * Say what a card is. If the pack has no such card left, two have been mixed up, so the latest
   * that was given that face takes this one's.
   * @param {Card} card
   * @param {string} face
   * @returns {{game: OutsideGame, swapped?: Card} | null} null if no game could have it there
   */
  name(card, face) {
    const isLeft = this.facesLeft.includes(face);
    if (!isLeft && !card.rank) return null;
    const swapped = isLeft ? undefined : this.#latestCalled(face);
    /** @type {[number, string][]} */
    const news = swapped ? [[swapped.id, faceOf(card)]] : [];
    const named = [...this.named, ...news, /** @type {[number, string]} */ ([card.id, face])];
    const game = new OutsideGame(this.board, named, this.moves);
    return isPlainlyValid(game.told) ? { game, swapped } : null;
  }

  /** @param {string} face */
  #latestCalled(face) {
    const atHome = this.told.foundations.flat();
    const alike = Object.values(this.told.piles)
      .flat()
      .filter((card) => faceOf(card) === face && !atHome.includes(card));
    /** @param {Card} card */
    const when = (card) => this.named.findLastIndex(([id]) => id === card.id);
    return alike.sort((a, b) => when(a) - when(b)).at(-1);
  }
}
