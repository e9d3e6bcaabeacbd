"""The last step: the position that the piles come to, or else the fault and where it lies."""

from collections.abc import Iterable
from itertools import dropwhile
from typing import Final

from paciencia.cards import ACE, KING, SUIT_NAMES, SUITS, UNKNOWN, Card, has_copies
from paciencia.errors import NotationError
from paciencia.importers.boards.hidden import with_hidden_cards
from paciencia.importers.boards.reading import Columns, Context, Entry, Piles, Reading, never_rise
from paciencia.importers.boards.suits import game_in_suits, in_suits, suits_changed, writers_suits
from paciencia.messages import Message, Plural
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import Kind, Position, Variant
from paciencia.rules.flaws import find_flaw, surplus_cards

_COUNTS_FINISHED_SUITS: Final = Message(
    "counts-finished-suits", "This counts the finished suits, which the absent cards imply."
)


class WrittenBoard:
    """What a text has said of a board, in whichever form."""

    def __init__(self, columns: Columns, piles: Piles, context: Context) -> None:
        self.columns, self.given, self.context = columns, piles.keys(), context
        self.stock, self.waste, self.tops = (
            [*filter(None, piles.get(kind, []))]
            for kind in (Kind.STOCK, Kind.WASTE, Kind.FOUNDATION)
        )
        self.cells = [*piles.get(Kind.CELL, [])]
        while self.cells and not self.cells[-1]:
            self.cells.pop()
        table = [entry for column in columns for entry in column]
        self.in_play = [*table, *filter(None, self.cells), *self.stock, *self.waste]
        self.home = tuple(map(self._count_home, SUITS))
        self.absent = KING * len(context.variant.rules.suits) - sum(self.home) - len(self.in_play)
        self.is_new = len(table) == sum(context.heights)

    def read(self) -> Reading:
        """Raises `NotationError` unless this is a position of the game."""
        context, variant = self.context, self.context.variant
        if len(self.cells) > (room := len(variant.rules.piles_of(Kind.CELL))):
            too_many = Message("too-many-cells", "There are too many cells.")
            none = Message("no-cells", "%(game)s has no free cells.", game=variant.title)
            raise context.error(too_many if room else none, self.cells)
        if variant.rules.hides_cards:
            self._fill_stock()
            is_undealt = len(self.stock + self.waste) == len(context.new_deal.stock)
            self.columns = with_hidden_cards(self.columns, context, is_undealt=is_undealt)
        # Faults are looked for in the writer's own suits, so that they are named as written.
        suits = writers_suits(variant.rules.suits, _cards(self.in_play + self.tops))
        position = self._position(game_in_suits(variant, suits))
        if flaw := find_flaw(position):
            raise self._refusal(position, flaw)
        if Kind.FOUNDATION not in self.given:
            context.notes += _taken_as_home(position)
        context.notes += suits_changed(suits) + _kings_not_buried(position, context.new_deal)
        return Reading(in_suits(position, variant), suits, context.notes, context.questions)

    def _count_home(self, suit: str) -> int:
        entries = [entry for entry in self.tops if entry.card.suit == suit]
        ranks = sorted(entry.card.rank for entry in entries)
        if ranks == sorted(1 + index % KING for index in range(len(ranks))):
            return len(ranks)
        if len(ranks) > max(map(self.context.variant.rules.suits.count, SUITS)):
            fault = Message(
                "foundation-twice",
                "The foundation of %(suit)s is given twice.",
                suit=SUIT_NAMES[suit],
            )
            raise self.context.error(fault, entries)
        return sum(ranks)

    def _fill_stock(self) -> None:
        """Whoever knows no face-down card cannot be expected to list the stock."""
        has_unknown = UNKNOWN in _cards(self.in_play)
        is_left_out = has_unknown and self.is_new and Kind.STOCK not in self.given
        if self.absent > 0 and (is_left_out or _cards(self.stock) == (UNKNOWN,)):
            self.stock += [Entry(UNKNOWN)] * self.absent
            self.absent = 0
            self.context.note(
                Plural(
                    "unknown-stock",
                    "The stock is taken to hold the other %(count)s card, unknown.",
                    "The stock is taken to hold the other %(count)s cards, all unknown.",
                    len(self.stock),
                )
            )

    def _position(self, variant: Variant) -> Position:
        face_down = []
        for column in self.columns:
            # An unknown card at the end of a column has turned up, and is yet to be named.
            known = column[:-1] if column and column[-1].card == UNKNOWN else column
            down = [entry for entry in known if entry.is_down]
            if not never_rise(entry.is_down for entry in known):
                fault = Message("down-on-up", "A face-down card lies on a face-up one.")
                raise self.context.error(fault, down[-1:])
            face_down.append(len(down))
        columns, stock, waste = [*map(_cards, self.columns)], _cards(self.stock), _cards(self.waste)
        cells, home = [(cell.card,) if cell else () for cell in self.cells], self.home
        if Kind.FOUNDATION not in self.given:
            home = implied_foundations(variant, [*columns, *cells, stock, waste])
        return Position.of(variant, columns, face_down, home, stock, waste, cells)

    def _refusal(self, position: Position, flaw: Message) -> NotationError:
        lacks_stock = self.context.new_deal.stock and Kind.STOCK not in self.given
        lacks_many = flaw.code in ("many-wrong-cards", "card-count") or self.is_new
        if lacks_stock and lacks_many and self.absent > 1:
            return NotationError(_no_stock_line(self.absent))
        surplus = surplus_cards(position)
        home = dict(zip(SUITS, position.foundations, strict=True))
        also_home = {suit for rank, suit in surplus if rank <= home[suit]}
        if also_home and Kind.FOUNDATION not in self.given:
            flaw = flaw.followed_by(_COUNTS_FINISHED_SUITS)
        blamed = [entry for entry in self.in_play if entry.card in surplus]
        blamed += [entry for entry in self.tops if entry.card.suit in also_home]
        return self.context.error(flaw, blamed or self._misplaced(flaw))

    def _misplaced(self, flaw: Message) -> list[Entry]:
        """The cards that a flaw speaks of."""
        if isinstance(column := flaw.params.get("column"), int):
            return self.columns[column - 1][-1:]
        if flaw.code in ("no-face-down", "nothing-hidden"):
            return [entry for entry in self.in_play if entry.is_down]
        return self.stock if flaw.code in ("no-stock", "stock-size") else []


def _cards(entries: Iterable[Entry]) -> tuple[Card, ...]:
    return tuple(entry.card for entry in entries)


def _no_stock_line(absent: int) -> Message:
    return Message(
        "no-stock-line",
        "There is no Stock line, and %(count)s cards are absent. List the stock after "
        '"Stock:", with ?? for each card that you do not know, and what is home after '
        '"Foundations:".',
        count=absent,
    )


def _taken_as_home(position: Position) -> list[Message]:
    spans = [
        Message("span", "%(first)s to %(last)s", first=Card(ACE, suit), last=Card(top, suit))
        if top > ACE
        else Card(ACE, suit)
        for suit, top in zip(SUITS, position.foundations, strict=True)
        if top and not has_copies(position.variant.rules.suits)
    ]
    note = Message(
        "taken-as-home",
        "No foundations are given, so what is absent is home: %(cards)s.",
        cards=spans,
    )
    return [note] if spans else []


def _kings_not_buried(position: Position, new_deal: Position) -> list[Message]:
    """A deal whose Kings have not sunk may be meant so, or be upside down, or be half set up."""
    is_new = not new_deal.stock and [*map(len, position.columns)] == [*map(len, new_deal.columns)]
    note = Message(
        "kings-not-buried",
        "The Kings are left where they are written, with %(cards)s on lower cards. "
        "A deal of this game begins with them buried, at the start of their columns.",
        cards=_unburied_kings(position),
    )
    return [note] if is_new and _unburied_kings(position) and not _unburied_kings(new_deal) else []


def _unburied_kings(position: Position) -> list[Card]:
    rests = (dropwhile(lambda card: card.rank == KING, column) for column in position.columns)
    return [card for rest in rests for card in rest if card.rank == KING]
