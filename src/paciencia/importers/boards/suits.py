"""Spider in other suits than ours. Most programs play it in spades, or in spades and hearts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final

from paciencia.cards import SUIT_NAMES, SUITS, Card
from paciencia.messages import Message
from paciencia.rules import Position, Variant

_OF_ITS_COLOUR: Final = dict(zip("CDHS", "SHDC", strict=True))


def writers_suits(ours: str, cards: Iterable[Card]) -> dict[str, str]:
    """The writer's suit for each of ours: the same, or else the other of its colour, or any."""
    counts = Counter(card.suit for card in cards if card.rank)
    used = sorted(SUITS, key=lambda suit: (-counts[suit], suit not in ours))[: len(set(ours))]
    theirs = {suit: suit for suit in ours if suit in used}
    for suit in sorted(set(ours) - set(used), key=lambda it: (_OF_ITS_COLOUR[it] not in used, it)):
        spare = [it for it in used if it not in theirs.values()]
        theirs[suit] = _OF_ITS_COLOUR[suit] if _OF_ITS_COLOUR[suit] in spare else spare[0]
    return dict(sorted(theirs.items()))


def game_in_suits(variant: Variant, suits: Mapping[str, str]) -> Variant:
    """The same game, played with these for the suits of its pack."""
    pack = "".join(suits[suit] for suit in variant.rules.suits)
    if pack == variant.rules.suits:
        return variant
    return replace(variant, rules=replace(variant.rules, suits=pack))


def in_suits(position: Position, variant: Variant) -> Position:
    """The same position in a game that differs from its own only in the suits of its pack."""
    new = dict(zip(position.variant.rules.suits, variant.rules.suits, strict=True))
    piles = tuple(tuple(Card(rank, new.get(s, s)) for rank, s in pile) for pile in position.piles)
    home = {new[suit]: position.foundations[SUITS.index(suit)] for suit in new}
    changed = Position(variant, piles, position.face_down)
    return changed.replace(foundations=[home.get(suit, 0) for suit in SUITS])


def suits_changed(theirs: Mapping[str, str]) -> list[Message]:
    """The note, if one is due."""
    changes = [
        Message("become", "%(theirs)s become %(ours)s", theirs=SUIT_NAMES[a], ours=SUIT_NAMES[b])
        for b, a in theirs.items()
        if a != b
    ]
    note = Message(
        "other-suits", "This game's pack has other suits, so %(changes)s.", changes=changes
    )
    return [note] if changes else []
