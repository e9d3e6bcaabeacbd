"""`Board`, and the ways to get one."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Final

from paciencia import deals, display, notation, rules
from paciencia.cards import SUITS, UNKNOWN, Card
from paciencia.library.moves import Moves, as_line, as_move, as_text, warn
from paciencia.messages import Message
from paciencia.notation.piles import Cards, read_cards, read_json, read_piles, write_json
from paciencia.rules import STOCK, Ending, Kind, Move, Position, Tally, unknown
from paciencia.rules.replay import replay
from paciencia.rules.unknown import Known

VARIANTS: Final[Mapping[str, str]] = MappingProxyType(
    {variant.id: variant.name for variant in rules.VARIANTS.values()}
)
"""The name of each game, by its id."""

_NOT_A_BOARD: Final = "Boards come from paciencia.deal, paciencia.read_board and Board.from_piles."


class Board:
    """Where every card lies. It never changes: `play` gives a new one.

    Boards can be compared, hashed and pickled, `str` gives the text that `read_board` reads, and a
    notebook shows them as a picture. They are equal if their cards are, whatever their history,
    which gives the score and says whether Klondike's stock has been seen.
    """

    __slots__ = ("_known", "_played", "_position", "_tally")

    def __init__(
        self, _position: Position, _known: Known | None = None, _played: int = 0, _tally: Tally = ()
    ) -> None:
        if not isinstance(_position, Position):
            raise TypeError(_NOT_A_BOARD)
        self._position = _position
        self._known = unknown.presumed_known(_position) if _known is None else _known
        self._played = _played
        self._tally = _tally

    @classmethod
    def from_piles(
        cls,
        variant: str,
        columns: Sequence[Cards],
        *,
        face_down: Sequence[int] | None = None,
        foundations: Mapping[str, int] | None = None,
        stock: Cards = (),
        waste: Cards = (),
        cells: Iterable[Card | str | None] = (),
    ) -> Board:
        """A board from parts in the forms that its attributes have. Raises `NotationError`.

        A card may be text, such as `"5H"` or `"??"`, and a pile one text. Without `foundations`,
        the cards that are absent have gone home, unless any card is unknown.
        """
        game = variant_of(variant)
        return cls(read_piles(game, columns, face_down, foundations, stock, waste, cells))

    @classmethod
    def from_json(cls, text: str | bytes) -> Board:
        """What `to_json` wrote. Raises `NotationError`."""
        return cls(read_json(text))

    def to_json(self) -> str:
        """An object whose fields are the arguments of `from_piles`."""
        return write_json(self._position)

    @property
    def variant(self) -> str:
        """The id of the game."""
        return self._position.variant.id

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each from its most buried card to its top card, face-down ones included."""
        return self._position.columns

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards at the start of each column are face down."""
        return self._position.face_down

    @property
    def foundations(self) -> dict[str, int]:
        """How many cards have gone home, by the letter of their suit."""
        return dict(zip(SUITS, self._position.foundations, strict=True))

    @property
    def stock(self) -> tuple[Card, ...]:
        """In dealing order."""
        return self._position.stock

    @property
    def waste(self) -> tuple[Card, ...]:
        """With its top card last."""
        return self._position.waste

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """The card in each cell that the game has, or None."""
        piles, cells = self._position.piles, self._position.variant.rules.piles_of(Kind.CELL)
        return tuple(next(iter(piles[cell.number]), None) for cell in cells)

    @property
    def is_won(self) -> bool:
        return self._position.is_won

    @property
    def is_stuck(self) -> bool:
        """Whether no move is left, or the rules alone show that those left lead nowhere."""
        return self._position.ending in (Ending.STUCK, Ending.DEAD)

    @property
    def score(self) -> int | None:
        """Of the moves played since the board was dealt or read, if the game keeps a score."""
        return self._position.variant.rules.score(self._position, self._played, self._tally)

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow."""
        return self._position.legal_moves()

    def play(self, moves: Moves) -> Board:
        """The board after a move, or after several in turn.

        Raises `IllegalMoveError` with the reason, or `NotationError` for text that is no move.
        """
        if isinstance(moves, Move):
            return self._after(moves, self._position.play(moves))
        board, line = self, as_line(self._position, moves)
        if len(line) == 1:  # Otherwise an illegal move is named by its number.
            return self.play(line[0])
        for move, position in zip(line, replay(self._position, line), strict=True):
            board = board._after(move, position)
        return board

    def describe(self, move: Move | str) -> str:
        """A legal move in words, such as "7 of hearts onto the 8 of spades"."""
        return display.describe(self._position, as_move(move))

    def as_seen(self) -> Board:
        """With `UNKNOWN` for each face-down card, and for the stock until it has been gone through.

        The new board keeps no trace of what those cards were.
        """
        seen = unknown.as_known(self._position, min(self._known, Known.STOCK))
        return self._with(seen, Known.ALL)

    def reveal(self, cards: Card | Cards) -> Board:
        """With these for the unknown cards that lie face up: columns from the left, then waste."""
        named = read_cards([cards] if isinstance(cards, Card) else cards)
        return self._with(unknown.reveal(self._position, named), self._known)

    def shuffled(self, seed: int | None = None) -> Board:
        """With the cards that are named nowhere dealt at random to the unknown ones' places."""
        position = self._position
        chance = Random(None if seed is None else operator.index(seed))
        known = min(self._known, Known.FACE_UP if UNKNOWN in position.stock else Known.STOCK)
        return self._with(unknown.shuffled(position, chance), known)

    def _after(self, move: Move, position: Position) -> Board:
        before, known = self._position, self._known
        if not known and not before.piles[STOCK]:
            known = Known.STOCK
        tally = before.variant.rules.tally(self._tally, before, move, position)
        return Board(position, known, self._played + 1, tally)

    def _with(self, position: Position, known: Known) -> Board:
        return Board(position, known, self._played, self._tally)

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._position)

    # A pickle of release 0.1.0 holds the position alone.
    def __getstate__(self) -> list[Any]:
        return [self._position, self._known, self._played, self._tally]

    def __setstate__(self, state: list[Any]) -> None:
        Board.__init__(self, *state)

    def __str__(self) -> str:
        return notation.write_board(self._position).removesuffix("\n")

    def __repr__(self) -> str:
        left = sum(map(len, self._position.piles)) - sum(self._position.foundations)
        return f"<Board of {self.variant}, {left} card{'' if left == 1 else 's'} left>"

    def _repr_svg_(self) -> str:
        return display.draw(self._position)


def deal(variant: str, number: int) -> Board:
    """The board of a deal number, from 1 to 10**20 - 1. It is the same everywhere, for ever."""
    return Board(deals.deal(variant_of(variant), operator.index(number)), Known.FACE_UP)


def read_board(variant: str, text: str | bytes) -> Board:
    """A board in our text form, or as another program writes it, or as a player types it.

    Raises `NotationError` with the line and the cause. What it has to infer is a `NotationWarning`.
    """
    from paciencia.importers import import_board

    notes: list[Message] = []
    position = import_board(variant_of(variant), as_text(text), notes.append)
    warn(notes, stacklevel=3)
    return Board(position)


def variant_of(variant: str) -> rules.Variant:
    if not isinstance(variant, str):
        raise TypeError(f"A variant is an id such as 'freecell', not {type(variant).__name__}.")
    return rules.find_variant(variant)


def position_of(board: Board) -> Position:
    if not isinstance(board, Board):
        raise TypeError(_NOT_A_BOARD)
    return board._position


def players_view(board: Board) -> Position:
    """All that its player knows."""
    return unknown.as_known(position_of(board), board._known)
