"""Deal numbers. A number gives the same board for ever, on every platform.

The shuffle is the one PySolFC uses, so that its Spider numbers, and the results published
for them, mean the same boards here.
"""

import random
import re
from functools import cache
from typing import Final

from paciencia.cards import RANKS, SUITS, Card, pack
from paciencia.errors import DealNumberError, quote
from paciencia.messages import Message
from paciencia.rules import Position, Variant

LAST_DEAL: Final = 10**20 - 1


def deal(variant: Variant, number: int) -> Position:
    """The board that this number stands for."""
    if not 1 <= number <= LAST_DEAL:
        raise DealNumberError(f"Deal numbers run from 1 to {LAST_DEAL}.")
    is_classic = number < variant.rules.classic_deals
    cards = list(_new_pack(variant.rules.suits, is_classic))
    picks = (_classic_picks if is_classic else _modern_picks)(number, range(len(cards), 1, -1))
    for i, j in zip(range(len(cards) - 1, 0, -1), picks, strict=True):
        cards[i], cards[j] = cards[j], cards[i]
    return variant.rules.lay_out(variant, cards)


def read_deal_number(text: str) -> int:
    """A deal number as people write it: `14934`, `#14934`, `14,934` or `14 934`."""
    written = text.strip().removeprefix("#")
    if re.fullmatch(r"[0-9]{1,3}([,\s][0-9]{3})+", written):
        written = re.sub(r"[,\s]", "", written)
    digits = written.lstrip("0")
    if not re.fullmatch(r"[0-9]{1,20}", digits):
        raise DealNumberError(
            Message(
                "bad_deal_number",
                "%(text)s is not a deal number. They are whole numbers from 1 to %(last)s.",
                text=quote(text),
                last=str(LAST_DEAL),
            )
        )
    return int(digits)


def random_deal_number() -> int:
    """A number that nobody can foresee."""
    return random.SystemRandom().randint(1, LAST_DEAL)


@cache
def _new_pack(suits: str, is_classic: bool) -> tuple[Card, ...]:
    if is_classic and len(suits) == len(SUITS):
        return tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
    return tuple(pack(suits))


def _classic_picks(number: int, sizes: range) -> list[int]:
    """An index below each of these sizes."""
    x = number
    return [((x := (214013 * x + 2531011) & 0x7FFFFFFF) >> 16) % size for size in sizes]


def _modern_picks(number: int, sizes: range) -> list[int]:
    # Python promises that `random()` repeats for a seed; it does not promise so of `shuffle`.
    fraction = random.Random(number).random
    return [int(fraction() * size) for size in sizes]
