/**
 * The way from the table to a game's review.
 *
 * @import { Session } from "../game/session.js"
 */
import { update } from "../dom.js";

/** @param {{id: string}} game */
export const reviewOf = ({ id }) => `/replay/${id}`;

/** @param {Session} session */
export function linkToReview(session) {
  const links = document.querySelectorAll("a.review");
  const refresh = () => {
    const attributes = { href: reviewOf(session.saved), hidden: session.game.started ? null : "" };
    for (const link of links) update(link, attributes);
  };
  session.onChange(refresh);
  refresh();
}
