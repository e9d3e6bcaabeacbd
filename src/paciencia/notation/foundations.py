"""What has gone home, judging by the cards that are absent."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from paciencia.cards import KING, RANKS, SUITS, UNKNOWN, Card, has_copies, pack
from paciencia.rules import Variant


def implied_foundations(variant: Variant, piles: Sequence[Sequence[Card]]) -> tuple[int, ...]:
    """The cards that can have gone home: a suit's lowest, or whole suits where it has copies."""
    suits = variant.rules.suits
    # With a whole pack on the table, an absent Ace was mistyped, and is to be reported missing.
    if sum(map(len, piles)) >= KING * len(suits):
        return (0,) * len(SUITS)
    present = Counter(chain(*piles))
    if present[UNKNOWN]:  # Any absent card may be one of those.
        return (0,) * len(SUITS)
    if not has_copies(suits):
        lowest = ((rank for rank in RANKS if present[Card(rank, suit)]) for suit in SUITS)
        return tuple(next(ranks, KING + 1) - 1 for ranks in lowest)
    # Not quite the highest count, so that a mistyped card is reported as that and not as twelve
    # others that are missing.
    left = (sorted(map(present.__getitem__, pack(suit)))[-3] for suit in SUITS)
    return tuple(KING * max(0, suits.count(it) - n) for it, n in zip(SUITS, left, strict=True))
