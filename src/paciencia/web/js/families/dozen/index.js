/**
 * Spanish Patience and Baker's Dozen: one open pack, built down in any suit.
 *
 * @import { Family } from "../../rules/family.js"
 */
import { gettext } from "../../i18n.js";
import { KING } from "../../rules/cards.js";
import { lowestHome } from "../../rules/family.js";
import { offer } from "../../rules/offered.js";
import { countRun, makePosition } from "../../rules/position.js";

/** @type {Family} */
const dozen = {
  layOut(variant, shuffled) {
    // The sort is stable, so Kings sink and every other order stays as dealt.
    const columns = Array.from({ length: variant.columns }, (_, column) =>
      shuffled
        .filter((_, index) => index % variant.columns === column)
        .sort((a, b) => Number(b.rank === KING) - Number(a.rank === KING)),
    );
    return makePosition(variant, Object.fromEntries(columns.entries()));
  },

  runLength: (position, column) =>
    countRun(position, column, (under, over) => under.rank === over.rank + 1),

  refuseGroup(position, column, count) {
    if (!position.variant.refillColumns) return gettext("Cards move one at a time in this game.");
    const isRun = count <= dozen.runLength(position, column);
    return isRun ? null : gettext("Only cards that descend in rank move together.");
  },

  refuseColumn({ columns }, { to, count }) {
    const limit = 2 ** columns.filter((cards, column) => !cards.length && column !== to).length;
    if (count <= limit) return null;
    return gettext(
      "That run has %(count)s cards, and only %(limit)s can move there now. Each spare empty column doubles that.",
      { count, limit },
    );
  },

  /**
   * Only a card one rank lower could lie on this one, and every such card can go home instead once
   * all the foundations are within two ranks.
   */
  safeMove: (position) =>
    lowestHome(position, ({ rank }) => position.foundations.every((it) => rank <= it.length + 2)),
};

export default offer("dozen", dozen);
