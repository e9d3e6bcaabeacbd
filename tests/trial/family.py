"""A family that exists only to show that a new one needs no edit outside its own files.

It has all that the real games lack: a fanned waste that turns over, a cell, cards that come back
from a foundation, and a score that depends on history. `family.js` is its twin.
"""

from dataclasses import dataclass

from paciencia.cards import SUITS
from paciencia.messages import Message
from paciencia.rules import FOUNDATION, FOUNDATION_OF, STOCK, WASTE, Position, Rules, Variant
from paciencia.rules.piles import Fan, cells, columns, foundations, stock, waste

DRAWN = 3


@dataclass(frozen=True)
class TrialRules(Rules):
    family = "trial"
    hides_cards = True
    piles = (
        stock(),
        waste(Fan(DRAWN)),
        *cells(1),
        *columns(7),
        *foundations(SUITS, give_back=True),
    )

    def lay_out(self, variant, shuffled):
        dealt = [tuple(shuffled[4 * column :][:4]) for column in range(7)]
        return Position.of(variant, dealt, [1] * 7, stock=shuffled[28:])

    def runs_on(self, card, under):
        return False

    def refuse_column(self, position, move):
        return Message("singly", "Cards move singly.") if move.count > 1 else None

    def refuse_deal(self, position):
        return None if position.stock or position.waste else Message("none", "Nothing is left.")

    def after(self, position, move):
        if not move.is_deal:
            return super().after(position, move)
        left, turned = position.piles[STOCK], position.waste
        if not left:
            return position.with_piles({STOCK: turned[::-1], WASTE: ()})
        return position.with_piles({STOCK: left[:-DRAWN], WASTE: turned + left[-DRAWN:][::-1]})

    def tally(self, so_far, before, move, after):
        gain = 10 * (move.target == FOUNDATION) - 15 * (move.source in FOUNDATION_OF.values())
        return (max(0, sum(so_far) + gain),)

    def score(self, position, move_count, tally):
        return sum(tally)


TRIAL = Variant("trial", "Trial", TrialRules())
