"""What a text has said of a board, in whichever form, and the position that this comes to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple, Self

from paciencia.cards import ACE, KING, SUIT_NAMES, SUITS, Card, has_copies, pack
from paciencia.errors import NotationError, Note
from paciencia.importers.locations import Locate, on_lines
from paciencia.messages import Message
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw, surplus_cards

_OF_ITS_COLOUR: Final = dict(zip("CDHS", "SHDC", strict=True))
_COUNTS_FINISHED_SUITS: Final = Message(
    "counts-finished-suits", "This counts the finished suits, which the absent cards imply."
)
_NO_STOCK_LINE: Final = Message(
    "no-stock-line", "There is no Stock line: every card must be known, the stock's too."
)
_DOWN_ON_UP: Final = Message("down-on-up", "A face-down card lies on a face-up one.")


class Entry(NamedTuple):
    """A card as it was written. On a foundation, the rank 0 says that there is none."""

    card: Card
    origin: int
    """The line, or in JSON the pile. 0 where there is neither."""
    is_down: bool = False


@dataclass
class WrittenBoard:
    columns: list[list[Entry]] = field(default_factory=list)
    stock: list[Entry] = field(default_factory=list)
    waste: list[Entry] = field(default_factory=list)
    cells: list[list[Entry]] = field(default_factory=list)
    foundations: list[Entry] | None = None
    """Their top cards, or all their cards. None where the text leaves them out."""
    locate: Locate = on_lines

    def position(self, variant: Variant, note: Note) -> Position:
        """Raises `NotationError` unless this is a position of the game."""
        # Faults are looked for in the writer's own suits, so that they are named as written.
        theirs = self._suits_for(variant.rules.suits)
        suits = "".join(theirs[suit] for suit in variant.rules.suits)
        position = self._as_written(replace(variant, rules=replace(variant.rules, suits=suits)))
        if flaw := find_flaw(position):
            if self.foundations is None and _covers_home(position, surplus_cards(position)):
                flaw = flaw.followed_by(_COUNTS_FINISHED_SUITS)
            if flaw.code == "many-wrong-cards" and fresh_layout(variant).stock and not self.stock:
                flaw = flaw.followed_by(_NO_STOCK_LINE)
            raise self._error(flaw, self._blamed(position, flaw))
        is_inferred = self.foundations is None and any(position.foundations)
        if is_inferred and not has_copies(variant.rules.suits):
            note(_taken_as_home(position))
        if changes := [(suit, ours) for ours, suit in theirs.items() if suit != ours]:
            note(_suits_changed(changes))
            return self._in_suits(dict(changes)).position(variant, note)
        _note_kings(position, note)
        return position.replace(variant=variant)

    def _as_written(self, variant: Variant) -> Position:
        for column in self.columns:
            downs = [entry.is_down for entry in column]
            if downs != sorted(downs, reverse=True):
                on_top = [entry for entry in column if entry.is_down][-1]
                raise self._error(_DOWN_ON_UP, [on_top])
        columns, cells = [*map(_cards, self.columns)], [*map(_cards, self.cells)]
        face_down = tuple(sum(entry.is_down for entry in column) for column in self.columns)
        stock, waste = _cards(self.stock), _cards(self.waste)
        if self.foundations is None:
            home = implied_foundations(variant, [*columns, *cells, stock, waste])
        else:
            home = tuple(self._count_home(variant, suit, self.foundations) for suit in SUITS)
        return Position.of(variant, columns, face_down, home, stock, waste, cells)

    def _count_home(self, variant: Variant, suit: str, foundations: list[Entry]) -> int:
        entries = [entry for entry in foundations if entry.card.suit == suit]
        ranks = sorted(entry.card.rank for entry in entries)
        if ranks == sorted(1 + index % KING for index in range(len(ranks))):
            return len(ranks)
        if len(ranks) > max(1, variant.rules.suits.count(suit)):
            fault = Message(
                "foundation-twice",
                "The foundation of %(suit)s is given twice.",
                suit=SUIT_NAMES[suit],
            )
            raise self._error(fault, entries)
        return sum(ranks)

    def _entries(self) -> list[Entry]:
        piles = (*self.columns, *self.cells, self.stock, self.waste, self.foundations or [])
        return [entry for pile in piles for entry in pile if entry.card.rank]

    def _suits_for(self, ours: str) -> dict[str, str]:
        """The writer's suit for each of ours. Most programs play one-suit Spider in spades."""
        counts = Counter(entry.card.suit for entry in self._entries())
        kept = sorted(SUITS, key=lambda suit: (-counts[suit], suit not in ours))[: len(set(ours))]
        spare = [suit for suit in kept if suit not in ours]
        theirs = {suit: suit for suit in ours}
        for suit in sorted(set(ours) - set(kept), key=lambda it: _OF_ITS_COLOUR[it] not in spare):
            theirs[suit] = _OF_ITS_COLOUR[suit] if _OF_ITS_COLOUR[suit] in spare else spare[0]
            spare.remove(theirs[suit])
        return theirs

    def _in_suits(self, ours: dict[str, str]) -> Self:
        def changed(pile: list[Entry]) -> list[Entry]:
            return [
                Entry(Card(rank, ours.get(suit, suit)), origin, is_down)
                for (rank, suit), origin, is_down in pile
                if rank
            ]

        return replace(
            self,
            columns=[*map(changed, self.columns)],
            stock=changed(self.stock),
            waste=changed(self.waste),
            cells=[*map(changed, self.cells)],
            foundations=self.foundations and changed(self.foundations),
        )

    def _blamed(self, position: Position, flaw: Message) -> list[Entry]:
        """The cards that a flaw speaks of."""
        if len(self.columns) != position.variant.rules.column_count:
            return []
        if surplus := surplus_cards(position):
            tops = [it for it in self.foundations or [] if _covers(it.card, surplus)]
            return tops + [entry for entry in self._entries() if entry.card in surplus]
        if isinstance(column := flaw.params.get("column"), int):
            return self.columns[column - 1][-1:]
        if flaw.code == "no-face-down":
            return [entry for entry in self._entries() if entry.is_down]
        return self.stock if flaw.code in ("no-stock", "stock-size") else []

    def _error(self, fault: Message, entries: Iterable[Entry]) -> NotationError:
        origins = sorted({entry.origin for entry in entries} - {0})
        return NotationError(self.locate(fault, origins) if origins else fault)


def fresh_layout(variant: Variant) -> Position:
    """Any new deal, to tell how high its columns are and what lies face down."""
    return variant.rules.lay_out(variant, pack(variant.rules.suits))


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


def _suits_changed(changes: list[tuple[str, str]]) -> Message:
    named = [
        Message("become", "%(theirs)s become %(ours)s", theirs=SUIT_NAMES[a], ours=SUIT_NAMES[b])
        for a, b in changes
    ]
    return Message(
        "other-suits", "This game's pack has other suits, so %(changes)s.", changes=named
    )


def _unburied_kings(position: Position) -> list[Card]:
    return [
        card
        for column in position.columns
        for index, card in enumerate(column)
        if card.rank == KING and any(below.rank != KING for below in column[:index])
    ]


def _note_kings(position: Position, note: Note) -> None:
    """A deal whose Kings have not sunk may be meant so, or be upside down, or be half set up."""
    fresh = fresh_layout(position.variant)
    if fresh.stock or list(map(len, position.columns)) != list(map(len, fresh.columns)):
        return
    unburied = _unburied_kings(position)
    if unburied and not _unburied_kings(fresh):
        note(
            Message(
                "kings-not-buried",
                "The Kings are left where they are written, with %(cards)s on lower cards. "
                "A deal of this game begins with them buried, at the start of their columns.",
                cards=unburied,
            )
        )
