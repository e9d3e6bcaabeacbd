"""Boards on which some cards are `UNKNOWN`, as a player of another app or of real cards has them.

The cards that a board names nowhere are the ones that its unknown cards may be. A move that turns
one up leaves it face up and still unknown: it cannot move, and takes no card, until it is named.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain
from math import factorial, prod
from random import Random

from paciencia.cards import UNKNOWN, Card, pack
from paciencia.errors import PacienciaError
from paciencia.messages import Message, Plural
from paciencia.rules.piles import STOCK, WASTE, Kind
from paciencia.rules.position import Position

Spot = tuple[int, int]
"""A pile's number, and the index of a card in it."""


class Known(IntEnum):
    """Which of the cards that a position names its player knows."""

    FACE_UP = 0
    STOCK = 1
    """Those of the stock too, if it comes round again: the player has been through it."""
    ALL = 2


def count_unknown(position: Position) -> int:
    return sum(pile.count(UNKNOWN) for pile in position.piles)


def require_known(position: Position) -> None:
    """For what needs every card. Raises `PacienciaError`, with the cause."""
    if count := count_unknown(position):
        raise PacienciaError(
            Plural(
                "unknown-cards",
                "This needs every card to be known, and %(count)s is not.",
                "This needs every card to be known, and %(count)s are not.",
                count,
            )
        )


def as_seen(position: Position, *, stock_seen: bool = False) -> Position:
    """With the face-down cards unknown, and the stock too unless the player has been through it."""
    piles = list(position.piles)
    for column, down in enumerate(position.face_down):
        if down:
            piles[column] = (UNKNOWN,) * down + piles[column][down:]
    if not stock_seen:
        piles[STOCK] = (UNKNOWN,) * len(piles[STOCK])
    return Position(position.variant, tuple(piles), position.face_down)


def presumed_known(position: Position) -> Known:
    """Of a board with no history. One that names its face-down cards is not a player's view."""
    if count_unknown(position):
        return Known.ALL
    return Known.FACE_UP if any(position.face_down) else Known.STOCK


def as_known(position: Position, known: Known) -> Position:
    """With every card unknown that the player does not know."""
    if known is Known.ALL or not position.variant.rules.hides_cards:
        return position
    comes_round = WASTE in position.variant.rules.numbers
    return as_seen(position, stock_seen=known is Known.STOCK and comes_round)


def unnamed_cards(position: Position) -> list[Card]:
    """Those that the unknown cards may be, in order."""
    cards = Counter(pack(position.variant.rules.suits)) - Counter(chain(*position.piles))
    return sorted(cards.elements())


def unknown_in_view(position: Position) -> list[Spot]:
    """Where unknown cards lie face up: in the columns from the left, and then on the waste."""
    spots = [
        (column, index)
        for column, down in enumerate(position.face_down)
        for index, card in enumerate(position.piles[column][down:], down)
        if card == UNKNOWN
    ]
    waste = position.waste
    for pile in position.variant.rules.piles_of(Kind.WASTE):
        shown = range(len(waste))[-pile.fan.shown :]
        spots += [(WASTE, index) for index in shown if waste[index] == UNKNOWN]
    return spots


def reveal(position: Position, cards: Sequence[Card]) -> Position:
    """With these cards for the first of those that are `unknown_in_view`."""
    spots = unknown_in_view(position)
    if len(cards) > len(spots):
        raise PacienciaError(
            Plural(
                "too-many-named",
                "%(count)s unknown card is face up, and more were named.",
                "%(count)s unknown cards are face up, and more were named.",
                len(spots),
            )
        )
    if taken := Counter(cards) - Counter(unnamed_cards(position)):
        raise PacienciaError(
            Message("not-unknown", "%(card)s is not among the unknown cards.", card=min(taken))
        )
    return _with_cards(position, zip(spots, cards, strict=False))


def arranged(position: Position, cards: Iterable[Card]) -> Position:
    """With these cards, an order of the `unnamed_cards`, for the unknown ones."""
    numbers = range(len(position.piles))
    spots = [(n, at) for n in numbers for at, it in enumerate(position.piles[n]) if it == UNKNOWN]
    return _with_cards(position, zip(spots, cards, strict=True))


def shuffled(position: Position, chance: Random) -> Position:
    """With the unknown cards in one of their arrangements, each as likely as any other."""
    # Python promises that `random()` repeats for a seed; it does not promise so of `shuffle`.
    return arranged(position, sorted(unnamed_cards(position), key=lambda _: chance.random()))


def count_arrangements(position: Position) -> int:
    """Swapping two copies of a card makes no new one."""
    copies = Counter(unnamed_cards(position))
    return factorial(copies.total()) // prod(map(factorial, copies.values()))


def every_arrangement(position: Position) -> Iterator[Position]:
    return (arranged(position, cards) for cards in _orders(Counter(unnamed_cards(position))))


def _orders(copies: Counter[Card]) -> Iterator[tuple[Card, ...]]:
    if not copies:
        yield ()
    for card in copies:
        yield from ((card, *rest) for rest in _orders(copies - Counter([card])))


def _with_cards(position: Position, changes: Iterable[tuple[Spot, Card]]) -> Position:
    piles = list(map(list, position.piles))
    for (pile, index), card in changes:
        piles[pile][index] = card
    named = Position(position.variant, tuple(map(tuple, piles)), position.face_down)
    return position.variant.rules.settle(named)
