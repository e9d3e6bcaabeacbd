"""A position, and the variant that it belongs to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Final

from paciencia.cards import KING, SUITS, UNKNOWN, Card, pack
from paciencia.errors import IllegalMoveError
from paciencia.messages import Message
from paciencia.rules.moves import Move
from paciencia.rules.piles import CELLS, FOUNDATION_OF, STOCK, WASTE

if TYPE_CHECKING:
    from paciencia.rules.family import Rules

Cards = tuple[Card, ...]
"""A pile's, from its most buried card to its top card, the one that is free to move."""

_COLUMNS: Final = slice(FOUNDATION_OF[SUITS[0]])
_FOUNDATIONS: Final = slice(FOUNDATION_OF[SUITS[0]], CELLS[0])
_CELLS: Final = slice(CELLS[0], WASTE)
_NO_CELLS: Final = ((),) * len(CELLS)
_PARTS: Final = ("variant", "columns", "face_down", "foundations", "stock", "waste", "cells")
"""The arguments of `Position.of`."""


class Ending(StrEnum):
    WON = "won"
    STUCK = "stuck"
    """No legal move is left."""
    DEAD = "dead"
    """Moves may be left, but the rules alone show that they lead nowhere."""


@dataclass(frozen=True)
class Variant:
    """A game that can be played: a name over one family of rules."""

    id: str
    name: str
    rules: Rules
    shown_suits: str = field(default=SUITS, compare=False)
    """What a page shows for each of `SUITS`. Boards, text forms and the library keep their own."""

    @property
    def title(self) -> Message:
        """The name as a parameter of a message, so that it is translated with it."""
        template = self.name.replace("%", "%%")
        return Message(self.id, template)

    def declaration(self) -> dict[str, object]:
        """All that the browser needs to know, as JSON."""
        own = {"id": self.id, "name": self.name, "shownSuits": self.shown_suits}
        return own | self.rules.declaration()

    # A pickle holds the fields in order, and one of an earlier release lacks the later ones.
    def __getstate__(self) -> list[Any]:
        return [getattr(self, it.name) for it in fields(self)]

    def __setstate__(self, values: list[Any]) -> None:
        Variant.__init__(self, *values)


@dataclass(frozen=True, init=False)
class Position:
    """Where every card lies. Playing a move gives a new position."""

    __slots__ = ("face_down", "piles", "variant")

    variant: Variant
    piles: tuple[Cards, ...]
    """By their numbers. A pile that the game lacks is empty."""
    face_down: tuple[int, ...]
    """How many cards of each column, counted from the bottom, are face down."""

    def __init__(
        self, variant: Variant, piles: tuple[Cards, ...], face_down: tuple[int, ...]
    ) -> None:
        # Every move makes a position, and a frozen dataclass's own way takes twice as long.
        _set_variant(self, variant)
        _set_piles(self, piles)
        _set_face_down(self, face_down)

    @classmethod
    def of(
        cls,
        variant: Variant,
        columns: Sequence[Cards],
        face_down: Sequence[int] = (),
        foundations: Sequence[int] = (0, 0, 0, 0),
        stock: Sequence[Card] = (),
        waste: Sequence[Card] = (),
        cells: Sequence[Cards] = (),
    ) -> Position:
        """A position from its parts, each in the form that its property gives."""
        home = map(_foundation, SUITS, foundations)
        spare = _NO_CELLS[len(cells) :]
        piles = (*columns, *home, *cells, *spare, tuple(waste), tuple(stock)[::-1], ())
        return cls(variant, piles, tuple(face_down) or (0,) * len(columns))

    @property
    def columns(self) -> tuple[Cards, ...]:
        return self.piles[_COLUMNS]

    @property
    def foundations(self) -> tuple[int, ...]:
        """How many cards of each suit have gone home, in the order of `cards.SUITS`."""
        return tuple(map(len, self.piles[_FOUNDATIONS]))

    @property
    def stock(self) -> Cards:
        """In dealing order."""
        return self.piles[STOCK][::-1]

    @property
    def waste(self) -> Cards:
        return self.piles[WASTE]

    @property
    def cells(self) -> tuple[Cards, ...]:
        return self.piles[_CELLS]

    @property
    def is_won(self) -> bool:
        return not (any(self.piles[_COLUMNS]) or any(self.piles[CELLS[0] :]))

    @property
    def ending(self) -> Ending | None:
        if self.is_won:
            return Ending.WON
        if any(pile[-1:] == (UNKNOWN,) for pile in (*self.columns, self.waste)):
            return None  # That card may have a move.
        if self.variant.rules.is_dead(self):
            return Ending.DEAD
        return None if self.legal_moves() else Ending.STUCK

    def spare_columns(self, target: int) -> int:
        """How many columns are empty, other than this one."""
        return self.columns.count(()) - (not self.piles[target])

    def legal_moves(self) -> list[Move]:
        return self.variant.rules.lister.legal_moves(self)

    def play(self, move: Move) -> Position:
        """The position after this move. Raises `IllegalMoveError`, with the reason."""
        rules = self.variant.rules
        if reason := rules.refusal(self, move):
            raise IllegalMoveError(reason)
        return rules.after(self, move)

    def with_piles(self, changes: Mapping[int, Cards]) -> Position:
        """The position with other cards in some piles. A card that is uncovered turns up."""
        piles, face_down = list(self.piles), self.face_down
        for number, cards in changes.items():
            piles[number] = cards
            if number >= 0 and face_down[number] == len(cards) > 0:
                face_down = turned_up(face_down, number)
        return Position(self.variant, tuple(piles), face_down)

    def replace(self, **parts: Any) -> Position:  # noqa: ANN401
        """The position with other values for some arguments of `of`."""
        return Position.of(**{name: getattr(self, name) for name in _PARTS} | parts)

    # A pickle holds the parts, as those of every release have.
    def __getstate__(self) -> list[Any]:
        return [getattr(self, name) for name in _PARTS]

    def __setstate__(self, parts: list[Any]) -> None:
        whole = Position.of(*parts)
        for name in self.__slots__:
            object.__setattr__(self, name, getattr(whole, name))


_set_face_down, _set_piles, _set_variant = (vars(Position)[it].__set__ for it in Position.__slots__)


def turned_up(face_down: tuple[int, ...], column: int) -> tuple[int, ...]:
    return (*face_down[:column], face_down[column] - 1, *face_down[column + 1 :])


@cache
def _foundation(suit: str, count: int) -> Cards:
    return tuple(pack(suit * (1 + count // KING))[:count])
