"""Klondike: seven columns, and a stock that is drawn onto a waste as often as the player likes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final

from paciencia.cards import KING, SUITS, UNKNOWN, Card
from paciencia.messages import Message
from paciencia.rules.alternating import AlternatingRules
from paciencia.rules.family import Tally
from paciencia.rules.moves import DEAL, Move
from paciencia.rules.piles import (
    FOUNDATION,
    STOCK,
    WASTE,
    Fan,
    Pile,
    columns,
    foundations,
    stock,
    waste,
)
from paciencia.rules.position import Cards, Position, Variant

STOCK_SIZE: Final = 24

_COLUMNS: Final = 7
_FROM_WASTE: Final = 5
_TURNED_UP: Final = 5
_HOME: Final = 10
_BACK_FROM_HOME: Final = -15
_TURNING_OVER: Final = {1: (0, -100), 3: (2, -20)}
"""By the cards drawn: how often the waste turns over for nothing, and what it scores after that."""


@dataclass(frozen=True)
class KlondikeRules(AlternatingRules):
    family = "klondike"
    hides_cards = True

    draw: int = 1
    """How many cards a deal turns onto the waste."""

    @property
    def piles(self) -> tuple[Pile, ...]:
        return _piles(self.draw)

    def declaration(self) -> dict[str, object]:
        return {**super().declaration(), "draw": self.draw}

    @property
    def relaxed_elsewhere(self) -> Message:
        return Message(
            "relaxed-kings",
            "That is under our rules, where only a King goes into an empty column. "
            "Some apps allow any card there, and then the answer may differ.",
        )

    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        cards = reversed(shuffled)
        dealt: list[Cards] = [()] * _COLUMNS
        for leftmost in (*range(1, _COLUMNS), 0):
            for index in reversed(range(leftmost, _COLUMNS)):
                dealt[index] += (next(cards),)
        return Position.of(variant, dealt, range(_COLUMNS), stock=tuple(cards))

    def flaw(self, position: Position) -> Message | None:
        if (waiting := len(position.piles[STOCK]) + len(position.waste)) > STOCK_SIZE:
            return Message(
                "stock-size",
                "The stock and the waste have %(count)s cards, but only 24 are left by the deal.",
                count=waiting,
            )
        for index, column in enumerate(position.columns):
            if position.face_down[index] >= _COLUMNS:
                return Message(
                    "too-many-down",
                    "Column %(column)s has %(count)s face-down cards, but none is dealt over six.",
                    column=index + 1,
                    count=position.face_down[index],
                )
            if self.run_length(position, index) < len(column) - position.face_down[index]:
                return Message(
                    "broken-run",
                    "The face-up cards of column %(column)s do not descend in alternating colours. "
                    "Are some of them face down?",
                    column=index + 1,
                )
        return None

    def is_dead(self, position: Position) -> bool:
        """The stock can still turn, but nothing else can move, however far it does."""
        if UNKNOWN in position.piles[STOCK] + position.waste:
            return False
        return all(it.legal_moves() == [DEAL] for it in self._dealing_on(position))

    def after(self, position: Position, move: Move) -> Position:
        if not move.is_deal:
            return super().after(position, move)
        left, turned = position.piles[STOCK], position.waste
        if not left:
            return position.with_piles({STOCK: turned[::-1], WASTE: ()})
        drawn = left[-self.draw :][::-1]
        return position.with_piles({STOCK: left[: -self.draw], WASTE: turned + drawn})

    def tally(self, so_far: Tally, before: Position, move: Move, after: Position) -> Tally:
        """The score, and how often the waste has been turned over."""
        points, turns = so_far or (0, 0)
        if move.is_deal:
            if not before.piles[STOCK]:
                free_turns, price = _TURNING_OVER[self.draw]
                turns += 1
                points += price if turns > free_turns else 0
        elif move.target == FOUNDATION:
            points += _HOME
        elif move.source == WASTE:
            points += _FROM_WASTE
        elif move.source < 0:
            points += _BACK_FROM_HOME
        points += _TURNED_UP * (before.face_down != after.face_down)
        return max(0, points), turns

    def score(self, position: Position, move_count: int, tally: Tally) -> int:
        return tally[0] if tally else 0

    def opens_column(self, card: Card) -> bool:
        return card.rank == KING

    def refuse_run(self, position: Position, move: Move) -> Message | None:
        card = position.piles[move.source][-move.count]
        if position.piles[move.target] or self.opens_column(card):
            return None
        return Message("kings-only", "Only a King can go into an empty column.")

    def refuse_deal(self, position: Position) -> Message | None:
        if position.piles[STOCK] or position.waste:
            return None
        return Message("stock-empty", "The stock is used up.")

    def _dealing_on(self, position: Position) -> Iterator[Position]:
        """This position, and every other that deals alone lead to."""
        # Dealing keeps the cards in their order, so the waste's height tells the positions apart.
        heights = set()
        while len(position.waste) not in heights:
            yield position
            heights.add(len(position.waste))
            position = self.after(position, DEAL)


@cache
def _piles(draw: int) -> tuple[Pile, ...]:
    return (stock(), waste(Fan(draw)), *columns(_COLUMNS), *foundations(SUITS, give_back=True))
