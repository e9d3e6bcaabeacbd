"""The Spider family: eight suits in ten columns and a stock, collected from King to Ace."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Final

from paciencia.cards import ACE, KING, SUITS, Card, pack
from paciencia.messages import Message
from paciencia.rules.family import Rules, Tally
from paciencia.rules.moves import Move
from paciencia.rules.piles import ALL, FOUNDATION_OF, STOCK, Fan, Pile, columns, foundations, stock
from paciencia.rules.position import Cards, Position, Variant

STARTING_SCORE: Final = 500
SUIT_BONUS: Final = 100

_COLUMNS: Final = range(10)
_FULL_SUITS: Final = frozenset(tuple(reversed(pack(suit))) for suit in SUITS)
_STOCK_EMPTY: Final = Message("stock-empty", "The stock is used up.")
_DEAL_ONTO_EMPTY: Final = Message(
    "deal-onto-empty", "Every column needs a card before you can deal."
)
_DEALT_TO: Final = [
    itemgetter(*(at for at, to in enumerate((*[*_COLUMNS] * 4, 0, 3, 6, 9, *_COLUMNS)) if to == it))
    for it in _COLUMNS
]
"""Each column's share of the cards, in the order in which they come off the pack."""


@dataclass(frozen=True)
class SpiderRules(Rules):
    family = "spider"
    hides_cards = True
    plays_home = False

    @property
    def piles(self) -> tuple[Pile, ...]:
        return _piles(self.suits)

    @property
    def relaxed_elsewhere(self) -> Message:
        return Message(
            "relaxed-deal",
            "That is under our rules, where you cannot deal onto an empty column and a finished "
            "suit leaves at once. Some apps relax either rule, and there the answer may differ.",
        )

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        cards = shuffled[::-1]
        dealt: list[Cards] = [share(cards) for share in _DEALT_TO]
        left = cards[sum(map(len, dealt)) :]
        return Position.of(variant, dealt, [len(it) - 1 for it in dealt], stock=left)

    def flaw(self, position: Position) -> Message | None:
        if (waiting := len(position.piles[STOCK])) % len(_COLUMNS):
            return Message(
                "stock-size",
                "The stock has %(count)s cards, but it is dealt ten at a time.",
                count=waiting,
            )
        if any(home % KING for home in position.foundations):
            return Message("part-suit-home", "Only whole suits leave the table in Spider.")
        for index, column in enumerate(position.columns):
            starts = range(position.face_down[index], len(column) - KING + 1)
            if any(column[at : at + KING] in _FULL_SUITS for at in starts):
                return Message(
                    "finished-suit",
                    "Column %(column)s holds a finished suit, which would have left the table.",
                    column=index + 1,
                )
        return None

    def is_dead(self, position: Position) -> bool:
        """Too few cards are left to fill the columns, so the stock can never be dealt."""
        return bool(position.piles[STOCK]) and sum(map(len, position.columns)) < len(_COLUMNS)

    def after(self, position: Position, move: Move) -> Position:
        if not move.is_deal:
            return _collect(super().after(position, move), move.target)
        piles = position.piles
        dealt = {index: (*piles[index], piles[STOCK][-1 - index]) for index in _COLUMNS}
        return self.settle(position.with_piles({**dealt, STOCK: piles[STOCK][: -len(dealt)]}))

    def settle(self, position: Position) -> Position:
        for index in _COLUMNS:
            if position.piles[index]:
                position = _collect(position, index)
        return position

    def score(self, position: Position, move_count: int, tally: Tally) -> int:
        # Derived, never accumulated, so that no order of undos and redos can farm the bonus.
        return STARTING_SCORE - move_count + SUIT_BONUS * (sum(position.foundations) // KING)

    def runs_on(self, card: Card, under: Card) -> bool:
        return under.rank == card.rank + 1 and under.suit == card.suit

    def refuse_column(self, position: Position, move: Move) -> Message | None:
        if move.count > 1 and move.count > self.run_length(position, move.source):
            return Message("not-a-run", "Only cards that descend in one suit move together.")
        return None

    def refuse_deal(self, position: Position) -> Message | None:
        if not position.piles[STOCK]:
            return _STOCK_EMPTY
        if not all(position.columns):
            return _DEAL_ONTO_EMPTY
        return None

    def refuse_foundation(self, position: Position, move: Move) -> Message:
        return Message("leaves-by-itself", "A suit leaves by itself once it runs from King to Ace.")


@cache
def _piles(suits: str) -> tuple[Pile, ...]:
    return (stock(Fan(ALL, group=len(_COLUMNS))), *columns(len(_COLUMNS)), *foundations(suits))


def _collect(position: Position, column: int) -> Position:
    """Take a finished suit home from a column that has just received cards."""
    cards = position.piles[column]
    if cards[-1].rank != ACE or cards[position.face_down[column] :][-KING:] not in _FULL_SUITS:
        return position
    home = FOUNDATION_OF[cards[-1].suit]
    suit = cards[-KING:][::-1]
    return position.with_piles({column: cards[:-KING], home: position.piles[home] + suit})
