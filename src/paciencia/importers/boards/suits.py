"""Spider in other suits than ours. Most programs play it in spades, or in spades and hearts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from paciencia.cards import SUIT_NAMES, SUITS, Card
from paciencia.messages import Message
from paciencia.rules import Cards, Position, Variant

OTHER_SUITS: Final = "other-suits"
"""The code of the note that says so."""

_OF_ITS_COLOUR: Final = dict(zip("CDHS", "SHDC", strict=True))


def writers_suits(ours: str, cards: Iterable[Card]) -> dict[str, str]:
    """The writer's suit for each of ours."""
    counts = Counter(card.suit for card in cards if card.rank)
    kept = sorted(SUITS, key=lambda suit: (-counts[suit], suit not in ours))[: len(set(ours))]
    spare = [suit for suit in kept if suit not in ours]
    theirs = {suit: suit for suit in sorted(ours)}
    for suit in sorted(
        sorted(set(ours) - set(kept)), key=lambda it: _OF_ITS_COLOUR[it] not in spare
    ):
        theirs[suit] = _OF_ITS_COLOUR[suit] if _OF_ITS_COLOUR[suit] in spare else spare[0]
        spare.remove(theirs[suit])
    return theirs


def in_our_suits(position: Position, variant: Variant, theirs: Mapping[str, str]) -> Position:
    ours = {written: suit for suit, written in theirs.items()}

    def changed(cards: Cards) -> Cards:
        return tuple(Card(rank, ours.get(suit, suit)) for rank, suit in cards)

    home = dict(zip(SUITS, position.foundations, strict=True))
    return Position(variant, tuple(map(changed, position.piles)), position.face_down).replace(
        foundations=[home[theirs[suit]] if suit in theirs else 0 for suit in SUITS]
    )


def suits_changed(theirs: Mapping[str, str]) -> list[Message]:
    """The note, if one is due."""
    changes = [
        Message("become", "%(theirs)s become %(ours)s", theirs=SUIT_NAMES[a], ours=SUIT_NAMES[b])
        for b, a in theirs.items()
        if a != b
    ]
    note = Message(
        OTHER_SUITS, "This game's pack has other suits, so %(changes)s.", changes=changes
    )
    return [note] if changes else []
