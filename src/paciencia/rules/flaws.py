"""Whether a position that was typed in or built by hand can belong to its game."""

from collections import Counter
from functools import cache
from itertools import chain

from paciencia.cards import KING, SUITS, Card, pack
from paciencia.rules.position import Position


@cache
def _pack(suits: str) -> list[Card]:
    return sorted(pack(suits))


def find_flaw(position: Position) -> str | None:
    """What is wrong with a position, in a player's words, or None."""
    variant, columns = position.variant, position.columns
    if len(columns) != variant.rules.column_count:
        return (
            f"{variant.name} has {variant.rules.column_count} columns, "
            f"and this board has {len(columns)}."
        )
    home = (
        Card(1 + index % KING, suit)
        for suit, count in zip(SUITS, position.foundations, strict=True)
        for index in range(count)
    )
    cards = sorted(chain(home, position.stock, *columns))
    if cards != _pack(variant.rules.suits):
        return _wrong_cards(Counter(cards), Counter(_pack(variant.rules.suits)))
    return variant.rules.flaw(position)


def _wrong_cards(found: Counter[Card], expected: Counter[Card]) -> str:
    faults = [_too_many(card, found[card], expected[card]) for card in found - expected]
    faults += [f"{card} is missing" for card in expected - found]
    if len(faults) > 6:
        faults[5:] = [f"{len(faults) - 5} more cards are wrong"]
    *first, last = faults
    return f"{', '.join(first)} and {last}." if first else f"{last}."


def _too_many(card: Card, found: int, expected: int) -> str:
    if expected == 0:
        return f"{card} is not in this game's pack"
    return f"{card} appears twice" if found == 2 else f"{card} appears {found} times"
