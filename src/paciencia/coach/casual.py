"""A casual player, who makes the moves that catch the eye, misses some, and never plans or undoes.

Each move leaves its cards placed better than before, or frees a card that then goes home, so a
game always ends. It never looks at a hidden card.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from enum import IntEnum
from operator import itemgetter
from random import Random
from typing import ClassVar

from paciencia.cards import Card
from paciencia.rules import FOUNDATION, Cards, Move, Position


class CasualPlayer(ABC):
    noise: ClassVar[float]
    """Chance adds up to this much to each move's appeal."""
    miss_rate: ClassVar[float]
    """The chance of overlooking a move that sends no card home."""
    grade_bounds: ClassVar[Mapping[str, tuple[float, float]]]
    """By variant: a fifth of deals lie below the first ease, and a fifth above the second.

    `python -m benchmarks.grades --fit` measures them, and must when the player changes.
    """

    @abstractmethod
    def appeals(self, position: Position) -> Iterator[tuple[float, Move]]:
        """How much each move appeals. It is cheaper to leave some illegal ones among them."""

    def when_out_of_moves(self, position: Position, chance: Random) -> Position | None:
        """The position that it goes on from, as by dealing, or None if it gives up."""
        return None

    def play(self, position: Position, chance: Random) -> Position:
        """Where one game ends."""
        rules = position.variant.rules
        while True:
            noticed = [
                (appeal + self.noise * chance.random(), move)
                for appeal, move in self.appeals(position)
                if move.target == FOUNDATION or chance.random() > self.miss_rate
            ]
            noticed.sort(key=itemgetter(0), reverse=True)
            legal = (move for _, move in noticed if not rules.refusal(position, move))
            if move := next(legal, None):
                position = rules.after(position, move)
            elif fresh := self.when_out_of_moves(position, chance):
                position = fresh
            else:
                return position


class Fit(IntEnum):
    """How well a card suits what it lies on."""

    OUT_OF_ORDER = 0
    ON_THE_TABLE = 1
    IN_ORDER = 3
    IN_SUIT = 6


def fit_of(card: Card, on: Cards) -> Fit:
    if not on:
        return Fit.ON_THE_TABLE
    if on[-1].rank != card.rank + 1:
        return Fit.OUT_OF_ORDER
    return Fit.IN_SUIT if on[-1].suit == card.suit else Fit.IN_ORDER


def column_moves(position: Position) -> Iterator[tuple[Move, Card, Cards, Cards]]:
    """Moves of a top card or a whole run: each with its highest card, the cards that it leaves,
    and those that it lands on."""
    columns = position.columns
    empty = [columns.index(())] if () in columns else []
    targets: dict[int, list[int]] = {}
    for target, column in enumerate(columns):
        if column:
            targets.setdefault(column[-1].rank - 1, []).append(target)
    for source, column in enumerate(columns):
        for count in {1, position.variant.rules.run_length(position, source)} if column else ():
            card = column[-count]
            for target in targets.get(card.rank, []) + empty:
                yield Move(source, target, count), card, column[:-count], columns[target]
