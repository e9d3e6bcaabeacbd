"""What a text has said of a board, in whichever form, and the position that this comes to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final, Self

from paciencia.cards import ACE, KING, SUIT_NAMES, SUITS, UNKNOWN, Card, has_copies
from paciencia.errors import NotationError
from paciencia.importers.boards.hidden import as_dealt, buried_first
from paciencia.importers.boards.lines import Entry
from paciencia.importers.boards.reading import Context, Reading
from paciencia.importers.boards.suits import in_our_suits, suits_changed, writers_suits
from paciencia.importers.locations import Locate, on_lines
from paciencia.messages import Message, Plural
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import Kind, Position, Variant
from paciencia.rules.flaws import find_flaw, surplus_cards

_COUNTS_FINISHED_SUITS: Final = Message(
    "counts-finished-suits", "This counts the finished suits, which the absent cards imply."
)
_DOWN_ON_UP: Final = Message("down-on-up", "A face-down card lies on a face-up one.")


@dataclass
class WrittenBoard:
    columns: list[list[Entry]]
    stock: list[Entry] | None
    """None, here and for the foundations, where the text leaves the pile out."""
    foundations: list[Entry] | None
    """Their top cards, or all their cards."""
    waste: list[Entry]
    cells: list[Entry | None]
    locate: Locate

    @classmethod
    def of(
        cls,
        columns: list[list[Entry]],
        piles: Mapping[Kind, Sequence[Entry | None]],
        locate: Locate = on_lines,
    ) -> Self:
        cards = {kind: [cell for cell in cells if cell] for kind, cells in piles.items()}
        cells = list(piles.get(Kind.CELL, []))
        while cells and not cells[-1]:
            cells.pop()
        stock, home = cards.get(Kind.STOCK), cards.get(Kind.FOUNDATION)
        return cls(columns, stock, home, cards.get(Kind.WASTE, []), cells, locate)

    def read(self, context: Context) -> Reading:
        """Raises `NotationError` unless this is a position of the game."""
        variant, rules = context.variant, context.variant.rules
        self._check_cells(variant)
        if rules.hides_cards:
            self._infer_hidden_cards(context)
        # Faults are looked for in the writer's own suits, so that they are named as written.
        theirs = writers_suits(rules.suits, _cards(self._entries()))
        suits = "".join(theirs[suit] for suit in rules.suits)
        position = self._position(replace(variant, rules=replace(rules, suits=suits)))
        if flaw := find_flaw(position):
            raise self._refusal(position, flaw, context)
        if self.foundations is None and any(position.foundations) and not has_copies(suits):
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
        absent, whole = self._count_absent(context.variant), len(context.new_deal.stock)
        is_new = sum(map(len, self.columns)) == sum(context.heights)
        # Whoever knows no face-down card cannot be expected to list the stock.
        is_left_out = self.stock is None and is_new and UNKNOWN in _cards(self._entries())
        if absent > 0 and (is_left_out or _cards(self.stock or []) == (UNKNOWN,)):
            self.stock = [*(self.stock or []), *[Entry(UNKNOWN, 0)] * absent]
            context.note(
                Plural(
                    "unknown-stock",
                    "The stock is taken to hold the other %(count)s card, unknown.",
                    "The stock is taken to hold the other %(count)s cards, all unknown.",
                    len(self.stock),
                )
            )
        if len(self.stock or []) + len(self.waste) == whole:
            self.columns = as_dealt(self.columns, context)

    def _position(self, variant: Variant) -> Position:
        face_down = []
        for column in self.columns:
            # An unknown card at the end of a column has turned up, and is yet to be named.
            known = column[:-1] if column and column[-1].card == UNKNOWN else column
            downs = [entry.is_down for entry in known]
            if downs != sorted(downs, reverse=True):
                raise self._error(_DOWN_ON_UP, [entry for entry in known if entry.is_down][-1:])
            face_down.append(sum(downs))
        columns = [*map(_cards, self.columns)]
        cells = [(cell.card,) if cell else () for cell in self.cells]
        stock, waste = _cards(self.stock or []), _cards(self.waste)
        if self.foundations is None:
            home = implied_foundations(variant, [*columns, *cells, stock, waste])
        else:
            home = tuple(self._count_home(variant, suit) for suit in SUITS)
        return Position.of(variant, columns, face_down, home, stock, waste, cells)

    def _count_home(self, variant: Variant, suit: str) -> int:
        entries = [entry for entry in self.foundations or [] if entry.card.suit == suit]
        ranks = sorted(entry.card.rank for entry in entries)
        if ranks == sorted(1 + index % KING for index in range(len(ranks))):
            return len(ranks)
        if len(ranks) > max(map(variant.rules.suits.count, SUITS)):
            fault = Message(
                "foundation-twice",
                "The foundation of %(suit)s is given twice.",
                suit=SUIT_NAMES[suit],
            )
            raise self._error(fault, entries)
        return sum(ranks)

    def _count_absent(self, variant: Variant) -> int:
        home = sum(self._count_home(variant, suit) for suit in SUITS)
        written = len(self._entries()) - len(self.foundations or [])
        return KING * len(variant.rules.suits) - home - written

    def _entries(self) -> list[Entry]:
        piles = (*self.columns, self.cells, self.stock, self.waste, self.foundations)
        return [entry for pile in piles for entry in pile or [] if entry]

    def _refusal(self, position: Position, flaw: Message, context: Context) -> NotationError:
        absent = self._count_absent(context.variant)
        is_new = sum(map(len, self.columns)) == sum(context.heights)
        lacks_many = flaw.code in ("many-wrong-cards", "card-count") or is_new
        if context.new_deal.stock and self.stock is None and absent > 1 and lacks_many:
            return NotationError(_no_stock_line(absent))
        if self.foundations is None and _covers_home(position, surplus_cards(position)):
            flaw = flaw.followed_by(_COUNTS_FINISHED_SUITS)
        return self._error(flaw, self._blamed(position, flaw))

    def _blamed(self, position: Position, flaw: Message) -> list[Entry]:
        """The cards that a flaw speaks of."""
        if flaw.code == "column-count":
            return []
        if surplus := surplus_cards(position):
            tops = [it for it in self.foundations or [] if _covers(it.card, surplus)]
            return tops + [entry for entry in self._entries() if entry.card in surplus]
        if isinstance(column := flaw.params.get("column"), int):
            return self.columns[column - 1][-1:]
        if flaw.code in ("no-face-down", "nothing-hidden"):
            return [entry for entry in self._entries() if entry.is_down]
        return (self.stock or []) if flaw.code in ("no-stock", "stock-size") else []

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
