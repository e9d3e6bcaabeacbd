"""Playing cards."""

from typing import Final, NamedTuple

ACE: Final = 1
KING: Final = 13
RANKS: Final = range(ACE, KING + 1)
RANK_LETTERS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
SUIT_NAMES: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_RANK_NAMES: Final = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King), and one of the letters in `SUITS`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    @property
    def name(self) -> str:
        """The card as a player says it: "Queen of hearts"."""
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"


_ACE_TO_KING: Final = {suit: [Card(rank, suit) for rank in RANKS] for suit in SUITS}


def pack(suits: str) -> list[Card]:
    """Ace to King of each of these suits in turn."""
    return [card for suit in suits for card in _ACE_TO_KING[suit]]
