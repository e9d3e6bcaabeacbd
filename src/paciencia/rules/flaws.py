"""Whether a position that was typed in or built by hand can belong to its game.

A flaw that lies in one column has its number, from 1, as the parameter `column`.
"""

from collections import Counter
from functools import cache
from itertools import chain
from typing import Final

from paciencia.cards import UNKNOWN, Card, pack
from paciencia.messages import Message, Plural
from paciencia.rules.piles import CELLS, STOCK, WASTE
from paciencia.rules.position import Position, Variant

_FAULTS_NAMED: Final = 6


def find_flaw(position: Position) -> Message | None:
    """What is wrong with a position, in a player's words, or None."""
    variant, count = position.variant, len(position.columns)
    if count != variant.rules.column_count:
        return wrong_column_count(variant, count)
    found, expected = _cards_of(position), _whole_pack(variant.rules.suits)
    # Comparing the items is several times faster than comparing the counters.
    if found.items() != expected.items() and (flaw := _wrong_pack(position, found, expected)):
        return flaw
    return _misplaced_cards(position) or variant.rules.flaw(position)


def wrong_column_count(variant: Variant, count: int) -> Message:
    return Message(
        "column-count",
        "%(game)s has %(wanted)s columns, and this board has %(count)s.",
        game=variant.title,
        wanted=variant.rules.column_count,
        count=count,
    )


def surplus_cards(position: Position) -> Counter[Card]:
    """Those of which the position has more than the pack."""
    found = _cards_of(position)
    del found[UNKNOWN]
    return found - _whole_pack(position.variant.rules.suits)


def _misplaced_cards(position: Position) -> Message | None:
    game, rules, piles = position.variant.title, position.variant.rules, position.piles
    if piles[STOCK] and STOCK not in rules.numbers:
        return Message("no-stock", "%(game)s has no stock.", game=game)
    if piles[WASTE] and WASTE not in rules.numbers:
        return Message("no-waste", "%(game)s has no waste.", game=game)
    for nth, cell in enumerate(CELLS if any(position.cells) else (), 1):
        if len(piles[cell]) > (cell in rules.numbers):
            return Message(
                "no-room", "%(game)s has no room for that in cell %(cell)s.", game=game, cell=nth
            )
    if not any(position.face_down):
        return None
    if not rules.hides_cards:
        return Message("no-face-down", "%(game)s has no face-down cards.", game=game)
    for index, down in enumerate(position.face_down):
        if down and down >= len(piles[index]):
            return Message(
                "top-face-down", "The top card of column %(column)s is face down.", column=index + 1
            )
    return None


def _cards_of(position: Position) -> Counter[Card]:
    return Counter(chain(*position.piles))


@cache
def _whole_pack(suits: str) -> Counter[Card]:
    return Counter(sorted(pack(suits)))


def _wrong_pack(
    position: Position, found: Counter[Card], expected: Counter[Card]
) -> Message | None:
    unknown = found.pop(UNKNOWN, 0)
    if not unknown:
        return _wrong_cards(found, expected)
    if not position.variant.rules.hides_cards:
        return Message(
            "nothing-hidden",
            "%(game)s hides no cards, so none can be unknown.",
            game=position.variant.title,
        )
    if found - expected:
        return _wrong_cards(found | expected, expected)
    if (count := found.total() + unknown) != expected.total():
        return Message(
            "card-count",
            "%(game)s has %(wanted)s cards, and this board has %(count)s, counting the unknown "
            "ones and the foundations.",
            game=position.variant.title,
            wanted=expected.total(),
            count=count,
        )
    return None


def _wrong_cards(found: Counter[Card], expected: Counter[Card]) -> Message:
    faults = [_too_many(card, found[card], expected[card]) for card in sorted(found - expected)]
    faults += [
        Plural("missing", "%(card)s is missing", "%(count)s of %(card)s are missing", n, card=card)
        for card, n in (expected - found).items()
    ]
    if len(faults) <= _FAULTS_NAMED:
        return Message("wrong-cards", "%(faults)s.", faults=faults)
    named, more = faults[: _FAULTS_NAMED - 1], len(faults) - _FAULTS_NAMED + 1
    rest = Plural("more", "%(count)s more card is wrong", "%(count)s more cards are wrong", more)
    return Message("many-wrong-cards", "%(faults)s.", faults=[*named, rest])


def _too_many(card: Card, found: int, expected: int) -> Message:
    if expected == 0:
        return Message("not-in-pack", "%(card)s is not in this game's pack", card=card)
    if found == 2:
        return Message("twice", "%(card)s appears twice", card=card)
    return Plural(
        "too-many", "%(card)s appears once", "%(card)s appears %(count)s times", found, card=card
    )
