"""Whether a position that was typed in or built by hand can belong to its game."""

from collections import Counter
from functools import cache
from itertools import chain

from paciencia.cards import KING, SUITS, Card, pack
from paciencia.messages import listed
from paciencia.rules.position import Position


def find_flaw(position: Position) -> str | None:
    """What is wrong with a position, in a player's words, or None."""
    variant, columns = position.variant, position.columns
    if len(columns) != variant.rules.column_count:
        return (
            f"{variant.name} has {variant.rules.column_count} columns, "
            f"and this board has {len(columns)}."
        )
    found, expected = _cards_of(position), _whole_pack(variant.rules.suits)
    # Comparing the items is several times faster than comparing the counters.
    if found.items() != expected.items():
        return _wrong_cards(found, expected)
    return variant.rules.flaw(position)


def surplus_cards(position: Position) -> Counter[Card]:
    """Those of which the position has more than the pack."""
    return _cards_of(position) - _whole_pack(position.variant.rules.suits)


def _cards_of(position: Position) -> Counter[Card]:
    home = map(_foundation, SUITS, position.foundations)
    return Counter(chain(*home, position.stock, *position.columns))


def _foundation(suit: str, count: int) -> list[Card]:
    return pack(suit * (1 + count // KING))[:count]


@cache
def _whole_pack(suits: str) -> Counter[Card]:
    return Counter(sorted(pack(suits)))


def _wrong_cards(found: Counter[Card], expected: Counter[Card]) -> str:
    faults = [_too_many(card, found[card], expected[card]) for card in sorted(found - expected)]
    faults += [
        f"{card} is missing" if count == 1 else f"{count} of {card} are missing"
        for card, count in (expected - found).items()
    ]
    if len(faults) > 6:
        faults[5:] = [f"{len(faults) - 5} more cards are wrong"]
    return f"{listed(faults)}."


def _too_many(card: Card, found: int, expected: int) -> str:
    if expected == 0:
        return f"{card} is not in this game's pack"
    return f"{card} appears twice" if found == 2 else f"{card} appears {found} times"
