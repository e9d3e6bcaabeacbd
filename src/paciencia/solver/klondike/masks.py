"""Sets of cards as bit masks.

A card is `4 * (rank - 1) + suit`, with the suits in the order clubs, spades, diamonds, hearts. So
a card and its *twin*, the other card of its rank and colour, differ in the lowest bit. Its
*parents* are the two cards that it may lie on.
"""

from typing import Final

from paciencia.solver.kernels import helper

CARDS: Final = 52
ALL_CARDS: Final = (1 << CARDS) - 1
ONE_SUIT: Final = ALL_CARDS // 15
ACES: Final = 15
KINGS: Final = 15 << CARDS - 4

_FIRST_TWINS: Final = 5 * ONE_SUIT
_BLACK: Final = 3 * ONE_SUIT


@helper
def card_of(face: int) -> int:
    """From a face of `Job.cards`."""
    return 4 * ((face & 15) - 1) + (0, 2, 3, 1)[face >> 4 & 3]


@helper
def foundation_of(card: int) -> int:
    """Its suit's place in `SUITS`."""
    return (0, 3, 1, 2)[card & 3]


@helper
def twins(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


@helper
def either(cards: int) -> int:
    """The pairs of twins of which at least one is among these cards."""
    return cards | twins(cards)


@helper
def both(cards: int) -> int:
    return cards & twins(cards)


@helper
def pair_of(card: int) -> int:
    return 3 << (card & ~1)


@helper
def _other_colour(cards: int) -> int:
    return (cards & _BLACK) << 2 | cards >> 2 & _BLACK


@helper
def parents(cards: int) -> int:
    """One parent of each card. Its twin has the other."""
    return _other_colour(cards) << 4 & ALL_CARDS


@helper
def children(cards: int) -> int:
    """The reverse of `parents`."""
    return _other_colour(cards) >> 4


@helper
def from_here_up(card: int) -> int:
    """A card and the higher ones of its suit."""
    return ONE_SUIT << card & ALL_CARDS


@helper
def lower_in_suit(card: int) -> int:
    return ONE_SUIT << (card & 3) & (1 << card) - 1


@helper
def lower_in_rank(card: int) -> int:
    return (1 << (card & ~3)) - 1


@helper
def below_all(cards: int) -> int:
    """In each suit, the cards that are lower than all of these."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return ALL_CARDS & ~(cards | cards << 32)


@helper
def wanted_home(home: int) -> int:
    return (home << 4 | ACES) & ALL_CARDS & ~home


@helper
def safe_home(home: int) -> int:
    """The cards that no win needs in a column, once they are home or can go there.

    Those are the cards of rank r when both suits of the other colour are home up to r - 2, and the
    twin's suit up to r - 3 (Blake and Gent's rule). Take any win, and leave that card and all of
    those at home. Only an r - 1 of the other colour could have lain on one of them, and only an
    r - 2 of the twin's suit on that. Both can wait at home instead, and come back if the win moves
    them to another card. The cards that make a card safe are safe too, so it stays safe.
    """
    return (_other_colour(both(home)) << 8 | 0xFF) & (twins(home) << 12 | 0xFFF) & ALL_CARDS
