"""Klondike."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar, Final

from paciencia.cards import KING, SUITS, Card, pack
from paciencia.coach.casual import CasualPlayer
from paciencia.rules import DEAL, FOUNDATION, WASTE, Move, Position
from paciencia.rules.alternating import fits

_HOME: Final = 3
"""The appeal of sending a card home."""
_KINGS: Final = [Card(KING, suit) for suit in SUITS]
_FITTING: Final = {onto: [it for it in pack(SUITS) if fits(it, onto)] for onto in pack(SUITS)}


class Player(CasualPlayer):
    """Turns cards up, from the deepest column first, and plays whatever the waste offers."""

    noise = 6
    miss_rate = 0.2
    grade_bounds: ClassVar[Mapping[str, tuple[float, float]]] = {
        "klondike-1": (0.291, 0.822),
        "klondike-3": (0.146, 0.413),
    }

    def appeals(self, position: Position) -> Iterator[tuple[float, Move]]:
        places = _places(position)
        for source, (column, down) in enumerate(
            zip(position.columns, position.face_down, strict=True)
        ):
            if not column:
                continue
            if FOUNDATION in places.get(column[-1], ()):
                yield _HOME, Move(source, FOUNDATION)
            for target in places.get(column[down], ()):
                if target != FOUNDATION and (down or column[down].rank != KING):
                    yield 2 + down, Move(source, target, len(column) - down)
        for target in places.get(position.waste[-1], ()) if position.waste else ():
            yield _HOME * (target == FOUNDATION), Move(WASTE, target)

    def when_out_of_moves(self, position: Position, chance: Random) -> Position | None:
        """Draws until a card shows that can be played."""
        places, heights = _places(position), set()
        while (position.stock or position.waste) and len(position.waste) not in heights:
            heights.add(len(position.waste))
            position = position.variant.rules.after(position, DEAL)
            if position.waste and position.waste[-1] in places:
                return position
        return None


def _places(position: Position) -> dict[Card, list[int]]:
    """Where each card could go, if it were free."""
    places = {
        Card(height + 1, suit): [FOUNDATION]
        for suit, height in zip(SUITS, position.foundations, strict=True)
    }
    for target, column in enumerate(position.columns):
        for card in _FITTING[column[-1]] if column else _KINGS:
            places.setdefault(card, []).append(target)
    return places
