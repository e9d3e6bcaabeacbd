"""What a text has said of a board, in whichever form, and the position that this comes to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple, Self

from paciencia.cards import KING, SUITS, Card, pack
from paciencia.errors import NotationError, Note
from paciencia.messages import Message, listed
from paciencia.notation.foundations import has_one_of_each, implied_foundations
from paciencia.notation.text import numbered
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw, surplus_cards

_SUIT_NAMES: Final = {suit: Card(KING, suit).name.split()[-1] for suit in SUITS}
_OF_ITS_COLOUR: Final = dict(zip("CDHS", "SHDC", strict=True))


class Entry(NamedTuple):
    """A card as it was written. On a foundation, the rank 0 says that there is none."""

    card: Card
    place: int
    """The line, or in JSON the pile. 0 where there is neither."""
    is_down: bool = False


@dataclass
class Sheet:
    columns: list[list[Entry]] = field(default_factory=list)
    stock: list[Entry] = field(default_factory=list)
    foundations: list[Entry] | None = None
    """Their top cards, or all their cards. None where the text leaves them out."""
    unit: str = "Line"

    def position(self, variant: Variant, note: Note) -> Position:
        """Raises `NotationError` unless this is a position of the game."""
        # Faults are looked for in the writer's own suits, so that they are named as written.
        theirs = self._suits_for(variant.rules.suits)
        suits = "".join(theirs[suit] for suit in variant.rules.suits)
        position = self._as_written(replace(variant, rules=replace(variant.rules, suits=suits)))
        if found := find_flaw(position):
            flaw = str(found)
            if self.foundations is None and _covers_home(position, surplus_cards(position)):
                flaw += " This counts the finished suits, which the absent cards imply."
            if found.code == "many-wrong-cards" and fresh_layout(variant).stock and not self.stock:
                flaw += " There is no Stock line: every card must be known, the stock's too."
            raise self._error(flaw, self._blamed(position, found))
        if self.foundations is None and any(position.foundations) and has_one_of_each(variant):
            note(f"No foundations are given, so what is absent is home: {_home(position)}.")
        if changes := [(suit, ours) for ours, suit in theirs.items() if suit != ours]:
            names = (f"{_SUIT_NAMES[suit]} become {_SUIT_NAMES[ours]}" for suit, ours in changes)
            note(f"This game's pack has other suits, so {listed(names)}.")
            return self._in_suits(dict(changes)).position(variant, note)
        _note_kings(position, note)
        return position.replace(variant=variant)

    def _as_written(self, variant: Variant) -> Position:
        for column in self.columns:
            downs = [entry.is_down for entry in column]
            if downs != sorted(downs, reverse=True):
                on_top = [entry for entry in column if entry.is_down][-1]
                raise self._error("A face-down card lies on a face-up one.", [on_top])
        columns = tuple(tuple(entry.card for entry in column) for column in self.columns)
        face_down = tuple(sum(entry.is_down for entry in column) for column in self.columns)
        stock = tuple(entry.card for entry in self.stock)
        if self.foundations is None:
            home = implied_foundations(variant, [*columns, stock])
        else:
            home = tuple(self._count_home(variant, suit, self.foundations) for suit in SUITS)
        return Position.of(variant, columns, face_down, home, stock)

    def _count_home(self, variant: Variant, suit: str, foundations: list[Entry]) -> int:
        entries = [entry for entry in foundations if entry.card.suit == suit]
        ranks = sorted(entry.card.rank for entry in entries)
        if ranks == sorted(1 + index % KING for index in range(len(ranks))):
            return len(ranks)
        if len(ranks) > max(1, variant.rules.suits.count(suit)):
            raise self._error(f"The foundation of {_SUIT_NAMES[suit]} is given twice.", entries)
        return sum(ranks)

    def _entries(self) -> list[Entry]:
        piles = (*self.columns, self.stock, self.foundations or [])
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
                Entry(Card(rank, ours.get(suit, suit)), place, is_down)
                for (rank, suit), place, is_down in pile
                if rank
            ]

        home = self.foundations and changed(self.foundations)
        columns = [changed(column) for column in self.columns]
        return replace(self, columns=columns, stock=changed(self.stock), foundations=home)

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

    def _error(self, message: str, entries: Iterable[Entry]) -> NotationError:
        places = sorted({entry.place for entry in entries} - {0})
        return NotationError(f"{numbered(self.unit, places)}: {message}" if places else message)


def fresh_layout(variant: Variant) -> Position:
    """Any new deal, to tell how high its columns are and what lies face down."""
    return variant.rules.lay_out(variant, pack(variant.rules.suits))


def _covers(top: Card, cards: Iterable[Card]) -> bool:
    return any(card.suit == top.suit and card.rank <= top.rank for card in cards)


def _covers_home(position: Position, cards: Iterable[Card]) -> bool:
    return any(position.foundations[SUITS.index(card.suit)] >= card.rank for card in cards)


def _home(position: Position) -> str:
    return listed(
        f"A{suit}" if count == 1 else f"A{suit} to {Card(count, suit)}"
        for suit, count in zip(SUITS, position.foundations, strict=True)
        if count
    )


def _note_kings(position: Position, note: Note) -> None:
    """A deal whose Kings have not sunk may be meant so, or be upside down, or be half set up."""
    fresh = fresh_layout(position.variant)
    if position.stock or list(map(len, position.columns)) != list(map(len, fresh.columns)):
        return
    afloat = [
        card
        for column in position.columns
        for index, card in enumerate(column)
        if card.rank == KING and any(below.rank != KING for below in column[:index])
    ]
    if afloat and not fresh.stock:
        note(
            f"The Kings are left where they are written, with {listed(afloat)} on lower cards. "
            "A deal of this game begins with them buried, at the start of their columns."
        )
