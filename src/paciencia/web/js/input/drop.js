/**
 * Which pile a dragged card is dropped on.
 *
 * @import { Rect } from "../view/layout.js"
 */
import { overlap } from "../view/layout.js";

/** A near miss has at least this much of the card on the legal pile... */
const LEAST_SHARE_OF_CARD = 0.1;
/** ...and at least this much of what it has on any other. Less is a drop squarely on that other. */
const LEAST_SHARE_OF_RIVAL = 0.25;

/**
 * @template Pile
 * @param {Rect} card
 * @param {{pile: Pile, area: Rect}[]} spots
 * @param {Pile[]} legal the piles that would take the card, and the one that it came from
 * @returns {Pile | null} which may be one that refuses it
 */
export function dropTarget(card, spots, legal) {
  const touched = spots
    .map(({ pile, area }) => ({ pile, share: overlap(card, area) / (card.width * card.height) }))
    .filter(({ share }) => share >= LEAST_SHARE_OF_CARD)
    .sort((a, b) => b.share - a.share);
  const nearMiss = touched.find(
    ({ pile, share }) => legal.includes(pile) && share >= LEAST_SHARE_OF_RIVAL * touched[0].share,
  );
  return (nearMiss ?? touched[0])?.pile ?? null;
}
