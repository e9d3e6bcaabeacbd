"""What a text has said of a board, in whichever form, and the position that this comes to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from paciencia.cards import ACE, KING, SUIT_NAMES, SUITS, UNKNOWN, Card, has_copies
from paciencia.errors import NotationError
from paciencia.importers.boards.hidden import Columns, as_dealt, buried_first
from paciencia.importers.boards.lines import Entry, never_rise
from paciencia.importers.boards.reading import Context, Reading
from paciencia.importers.boards.suits import in_our_suits, suits_changed, writers_suits
from paciencia.importers.locations import Locate, on_lines
from paciencia.messages import Message, Plural
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import Kind, Position, Variant
from paciencia.rules.flaws import find_flaw, surplus_cards

Piles = dict[Kind, list[Entry | None]]
"""All but the columns. The foundations have their top cards, or all their cards."""

_COUNTS_FINISHED_SUITS: Final = Message(
    "counts-finished-suits", "This counts the finished suits, which the absent cards imply."
)
_DOWN_ON_UP: Final = Message("down-on-up", "A face-down card lies on a face-up one.")


class WrittenBoard:
    def __init__(
        self, context: Context, columns: Columns, piles: Piles, locate: Locate = on_lines
    ) -> None:
        self.context, self.columns, self.locate = context, columns, locate
        self.stock, self.waste, self.foundations = (
            [*filter(None, piles.get(kind, []))]
            for kind in (Kind.STOCK, Kind.WASTE, Kind.FOUNDATION)
        )
        self.gives_stock, self.gives_home = Kind.STOCK in piles, Kind.FOUNDATION in piles
        self.cells = [*piles.get(Kind.CELL, [])]
        while self.cells and not self.cells[-1]:
            self.cells.pop()
        self.is_new = sum(map(len, columns)) == sum(context.heights)

    def read(self) -> Reading:
        """Raises `NotationError` unless this is a position of the game."""
        context, variant, rules = self.context, self.context.variant, self.context.variant.rules
        self._check_cells(variant)
        if rules.hides_cards:
            self._infer_hidden_cards(context)
        # Faults are looked for in the writer's own suits, so that they are named as written.
        theirs = writers_suits(rules.suits, _cards(self._entries()))
        suits = "".join(theirs[suit] for suit in rules.suits)
        position = self._position(replace(variant, rules=replace(rules, suits=suits)))
        if flaw := find_flaw(position):
            raise self._refusal(position, flaw)
        if not self.gives_home and any(position.foundations) and not has_copies(suits):
            context.note(_taken_as_home(position))
        context.notes += suits_changed(theirs)
        _note_kings(position, context)
        position = in_our_suits(position, variant, theirs)
        return Reading(position, theirs, context.notes, context.questions)

    def _check_cells(self, variant: Variant) -> None:
        room = len(variant.rules.piles_of(Kind.CELL))
        if len(self.cells) > room:
            too_many = Message("too-many-cells", "There are too many cells.")
            none = Message("no-cells", "%(game)s has no free cells.", game=variant.title)
            raise self._error(too_many if room else none, filter(None, self.cells))

    def _infer_hidden_cards(self, context: Context) -> None:
        self.columns = buried_first(self.columns, context)
        absent, whole = self._count_absent(), len(context.new_deal.stock)
        # Whoever knows no face-down card cannot be expected to list the stock.
        is_left_out = not self.gives_stock and self.is_new and UNKNOWN in _cards(self._entries())
        if absent > 0 and (is_left_out or _cards(self.stock) == (UNKNOWN,)):
            self.stock += [Entry(UNKNOWN, 0)] * absent
            context.note(
                Plural(
                    "unknown-stock",
                    "The stock is taken to hold the other %(count)s card, unknown.",
                    "The stock is taken to hold the other %(count)s cards, all unknown.",
                    len(self.stock),
                )
            )
        if len(self.stock) + len(self.waste) == whole:
            self.columns = as_dealt(self.columns, context)

    def _position(self, variant: Variant) -> Position:
        face_down = []
        for column in self.columns:
            # An unknown card at the end of a column has turned up, and is yet to be named.
            known = column[:-1] if column and column[-1].card == UNKNOWN else column
            downs = [entry.is_down for entry in known]
            if not never_rise(downs):
                raise self._error(_DOWN_ON_UP, [entry for entry in known if entry.is_down][-1:])
            face_down.append(sum(downs))
        columns = [*map(_cards, self.columns)]
        cells = [(cell.card,) if cell else () for cell in self.cells]
        stock, waste = _cards(self.stock), _cards(self.waste)
        if self.gives_home:
            home = tuple(map(self._count_home, SUITS))
        else:
            home = implied_foundations(variant, [*columns, *cells, stock, waste])
        return Position.of(variant, columns, face_down, home, stock, waste, cells)

    def _count_home(self, suit: str) -> int:
        entries = [entry for entry in self.foundations if entry.card.suit == suit]
        ranks = sorted(entry.card.rank for entry in entries)
        if ranks == sorted(1 + index % KING for index in range(len(ranks))):
            return len(ranks)
        if len(ranks) > max(map(self.context.variant.rules.suits.count, SUITS)):
            fault = Message(
                "foundation-twice",
                "The foundation of %(suit)s is given twice.",
                suit=SUIT_NAMES[suit],
            )
            raise self._error(fault, entries)
        return sum(ranks)

    def _count_absent(self) -> int:
        home = sum(map(self._count_home, SUITS))
        written = len(self._entries()) - len(self.foundations)
        return KING * len(self.context.variant.rules.suits) - home - written

    def _entries(self) -> list[Entry]:
        table = [entry for column in self.columns for entry in column]
        return [*table, *filter(None, self.cells), *self.stock, *self.waste, *self.foundations]

    def _refusal(self, position: Position, flaw: Message) -> NotationError:
        absent = self._count_absent()
        lacks_many = flaw.code in ("many-wrong-cards", "card-count") or self.is_new
        if self.context.new_deal.stock and not self.gives_stock and absent > 1 and lacks_many:
            return NotationError(_no_stock_line(absent))
        if not self.gives_home and _covers_home(position, surplus_cards(position)):
            flaw = flaw.followed_by(_COUNTS_FINISHED_SUITS)
        return self._error(flaw, self._blamed(position, flaw))

    def _blamed(self, position: Position, flaw: Message) -> list[Entry]:
        """The cards that a flaw speaks of."""
        if flaw.code == "column-count":
            return []
        if surplus := surplus_cards(position):
            tops = [it for it in self.foundations if _covers(it.card, surplus)]
            return tops + [entry for entry in self._entries() if entry.card in surplus]
        if isinstance(column := flaw.params.get("column"), int):
            return self.columns[column - 1][-1:]
        if flaw.code in ("no-face-down", "nothing-hidden"):
            return [entry for entry in self._entries() if entry.is_down]
        return self.stock if flaw.code in ("no-stock", "stock-size") else []

    def _error(self, fault: Message, entries: Iterable[Entry]) -> NotationError:
        origins = sorted({entry.origin for entry in entries} - {0})
        return NotationError(self.locate(fault, origins) if origins else fault)


def _no_stock_line(absent: int) -> Message:
    return Message(
        "no-stock-line",
        "There is no Stock line, and %(count)s cards are absent. List the stock after "
        '"Stock:", with ?? for each card that you do not know, and what is home after '
        '"Foundations:".',
        count=absent,
    )


def _cards(pile: list[Entry]) -> tuple[Card, ...]:
    return tuple(entry.card for entry in pile)


def _covers(top: Card, cards: Iterable[Card]) -> bool:
    return any(card.suit == top.suit and card.rank <= top.rank for card in cards)


def _covers_home(position: Position, cards: Iterable[Card]) -> bool:
    return any(position.foundations[SUITS.index(card.suit)] >= card.rank for card in cards)


def _taken_as_home(position: Position) -> Message:
    spans = [
        Message("span", "%(first)s to %(last)s", first=Card(ACE, suit), last=Card(top, suit))
        if top > ACE
        else Card(ACE, suit)
        for suit, top in zip(SUITS, position.foundations, strict=True)
        if top
    ]
    return Message(
        "taken-as-home",
        "No foundations are given, so what is absent is home: %(cards)s.",
        cards=spans,
    )


def _unburied_kings(position: Position) -> list[Card]:
    return [
        card
        for column in position.columns
        for index, card in enumerate(column)
        if card.rank == KING and any(below.rank != KING for below in column[:index])
    ]


def _note_kings(position: Position, context: Context) -> None:
    """A deal whose Kings have not sunk may be meant so, or be upside down, or be half set up."""
    fresh = context.new_deal
    if fresh.stock or list(map(len, position.columns)) != context.heights:
        return
    unburied = _unburied_kings(position)
    if unburied and not _unburied_kings(fresh):
        context.note(
            Message(
                "kings-not-buried",
                "The Kings are left where they are written, with %(cards)s on lower cards. "
                "A deal of this game begins with them buried, at the start of their columns.",
                cards=unburied,
            )
        )
