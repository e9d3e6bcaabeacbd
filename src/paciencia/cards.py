"""Playing cards."""

from functools import cache
from typing import Final, NamedTuple

from paciencia.messages import Message

ACE: Final = 1
KING: Final = 13
RANKS: Final = range(ACE, KING + 1)
RANK_LETTERS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
SUIT_NAMES: Final = {
    "C": Message("clubs", "clubs"),
    "D": Message("diamonds", "diamonds"),
    "H": Message("hearts", "hearts"),
    "S": Message("spades", "spades"),
}


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King), and one of the letters in `SUITS`. Or `UNKNOWN`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit if self.rank else "??"

    @property
    def name(self) -> str:
        """The card as a player says it: "Queen of hearts"."""
        return str(card_name(self))


UNKNOWN: Final = Card(0, "?")
"""Stands for any card that the player does not know. It is written `??`."""


@cache
def card_name(card: Card) -> Message:
    if card == UNKNOWN:
        return Message("unknown-card", "unknown card")
    values = {"rank": card.rank, "suit": SUIT_NAMES[card.suit]}
    named = {
        # Translators: the names of cards list their forms, as docs/languages.md explains.
        1: Message("card", "Ace of %(suit)s", **values),
        11: Message("card", "Jack of %(suit)s", **values),
        12: Message("card", "Queen of %(suit)s", **values),
        13: Message("card", "King of %(suit)s", **values),
    }
    # Translators: the rank is a figure from 2 to 10.
    return named.get(card.rank, Message("card", "%(rank)s of %(suit)s", **values))


_ACE_TO_KING: Final = {suit: [Card(rank, suit) for rank in RANKS] for suit in SUITS}


def pack(suits: str) -> list[Card]:
    """Ace to King of each of these suits in turn."""
    return [card for suit in suits for card in _ACE_TO_KING[suit]]


CARD_CODES: Final = {card: str(card) for card in (*pack(SUITS), UNKNOWN)}
"""What `str` gives, several times faster."""
CARDS_BY_CODE: Final = {code: card for card, code in CARD_CODES.items()}


def has_copies(suits: str) -> bool:
    """Whether a pack of these suits holds any card twice."""
    return len(set(suits)) < len(suits)
