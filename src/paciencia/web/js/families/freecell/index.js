/**
 * FreeCell: one open pack in eight columns, and four cells that hold a card each.
 *
 * @import { Family } from "../../rules/family.js"
 */
import { gettext } from "../../i18n.js";
import { homeByColour, refuseColour, refuseGroup, runLength } from "../../rules/alternating.js";
import { lowestHome } from "../../rules/family.js";
import { offer } from "../../rules/offered.js";
import { pilesOf } from "../../rules/piles.js";
import { makePosition } from "../../rules/position.js";

/** @type {Family} */
const freecell = {
  layOut(variant, shuffled) {
    const cards = [...shuffled].reverse();
    const columns = pilesOf(variant, "column").map((column) => [
      column,
      cards.filter((_, index) => index % variant.columns === column),
    ]);
    return makePosition(variant, Object.fromEntries(columns));
  },

  runLength,
  refuseGroup,

  refuseColumn(position, move) {
    const { variant, piles } = position;
    /** @param {"cell" | "column"} kind */
    const spare = (kind) =>
      pilesOf(variant, kind).filter((pile) => pile !== move.to && !piles[pile].length).length;
    const limit = (spare("cell") + 1) * 2 ** spare("column");
    const wrongColour = refuseColour(position, move);
    if (wrongColour || move.count <= limit) return wrongColour;
    return gettext(
      "That run has %(count)s cards, and only %(limit)s can move there now. Free cells and spare empty columns let more move.",
      { count: move.count, limit },
    );
  },

  sendsHome: true,

  /**
   * The two cards that could lie on this one are home, and no card comes back. An Ace never needs
   * a card to lie on, so a 2 is always safe.
   */
  safeMove: (position) =>
    lowestHome(
      position,
      (card) => card.rank <= Math.max(2, homeByColour(position, card).other + 1),
    ),
};

export default offer("freecell", freecell);
