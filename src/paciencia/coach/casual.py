"""A casual player, who makes the moves that catch the eye, misses some, and never plans or undoes.

Each move leaves its cards lying better than before, or frees a card that then goes home, so a
game always ends. It never looks at a hidden card.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from operator import itemgetter
from typing import Final, NamedTuple

from paciencia.cards import SUITS, Card
from paciencia.rules import DEAL, FOUNDATION, Cards, Move, Position

Appeals = Iterator[tuple[float, Move]]
"""How much each move appeals. It is cheaper to leave some illegal ones among them."""


class _Style(NamedTuple):
    appeals: Callable[[Position], Appeals]
    whim: float
    """Chance adds up to this much to each appeal."""
    oversight: float
    """The chance of overlooking a move from column to column."""


class _Lie(IntEnum):
    """How well a card lies."""

    LOOSE = 0
    ON_THE_TABLE = 1
    IN_ORDER = 3
    IN_SUIT = 6


def play_casually(position: Position, chance: random.Random) -> Position:
    """Where one such game ends."""
    rules = position.variant.rules
    appeals, whim, oversight = _STYLES[rules.family]
    while True:
        noticed = [
            (appeal + whim * chance.random(), move)
            for appeal, move in appeals(position)
            if move.target == FOUNDATION or chance.random() > oversight
        ]
        noticed.sort(key=itemgetter(0), reverse=True)
        if move := next((move for _, move in noticed if not rules.refusal(position, move)), None):
            position = rules.after(position, move)
        elif position.stock and sum(map(len, position.columns)) >= len(position.columns):
            position = _fill_columns(position, chance).play(DEAL)
        else:
            return position


def _dozen_appeals(position: Position) -> Appeals:
    """Send cards home, dig for those that are due soon, and try not to bury them."""
    home = dict(zip(SUITS, position.foundations, strict=True))

    def wait(cards: Cards) -> int:
        """How many cards must go home before one of these can."""
        return min(5, *(rank - 1 - home[suit] for rank, suit in cards)) if cards else 2

    for source, column in enumerate(position.columns):
        if column and column[-1].rank == home[column[-1].suit] + 1:
            yield 0, Move(source, FOUNDATION)
            return
    for move, card, left, onto in _shifts(position):
        gain = min(_lie(card, onto), _Lie.IN_ORDER) - min(_lie(card, left), _Lie.IN_ORDER)
        frees = wait(left[-1:]) == 0
        if gain > 0 or frees:
            yield gain + 6 * frees + 2 * wait(onto) - 3 * wait(left), move


def _spider_appeals(position: Position) -> Appeals:
    """Build in suit, from the high cards down, to empty columns and turn cards up."""
    for move, card, left, onto in _shifts(position):
        turns_up = len(left) == position.face_down[move.source] > 0
        gain = _lie(card, onto) - (_Lie.LOOSE if turns_up else _lie(card, left))
        if gain > 0:
            yield gain + 2 * turns_up + 3 * (not left) + card.rank / 4, move


_STYLES: Final[Mapping[str, _Style]] = {
    # A more careful player wins nearly all of Spanish Patience, and so cannot tell deals apart.
    "dozen": _Style(_dozen_appeals, whim=20, oversight=0.45),
    "spider": _Style(_spider_appeals, whim=4, oversight=0.1),
}


def _shifts(position: Position) -> Iterator[tuple[Move, Card, Cards, Cards]]:
    """Moves of a top card or a whole run, with their highest card, and what lies at either end."""
    columns = position.columns
    spaces = [columns.index(())] if () in columns else []
    takers: dict[int, list[int]] = {}
    for target, column in enumerate(columns):
        if column:
            takers.setdefault(column[-1].rank - 1, []).append(target)
    for source, column in enumerate(columns):
        for count in {1, position.variant.rules.run_length(position, source)} if column else ():
            card = column[-count]
            for target in takers.get(card.rank, []) + spaces:
                yield Move(source, target, count), card, column[:-count], columns[target]


def _lie(card: Card, on: Cards) -> _Lie:
    if not on:
        return _Lie.ON_THE_TABLE
    if on[-1].rank != card.rank + 1:
        return _Lie.LOOSE
    return _Lie.IN_SUIT if on[-1].suit == card.suit else _Lie.IN_ORDER


def _fill_columns(position: Position, chance: random.Random) -> Position:
    while () in position.columns:
        spare = [source for source, column in enumerate(position.columns) if len(column) > 1]
        position = position.play(Move(chance.choice(spare), position.columns.index(())))
    return position
