"""Solves valid boards that no deal leads to. A test runs this with bounds checks on."""

import math
import random

from paciencia.cards import pack
from paciencia.rules import VARIANTS, Position
from paciencia.rules.flaws import find_flaw
from paciencia.solver import Budget, plan_fairly, solve


def odd_board(variant, chance):
    """The pack heaped on a few columns or many, shuffled or in long runs, with any stock."""
    is_spider = variant.rules.family == "spider"
    cards = pack(variant.rules.suits)[::-1]
    for _ in range(chance.choice([10, 30, 500])):
        cards.insert(chance.randrange(len(cards)), cards.pop(chance.randrange(len(cards))))
    stock = [cards.pop() for _ in range(10 * chance.randint(0, 10) * is_spider)]
    count = variant.rules.column_count
    cuts = sorted(chance.choices(range(len(cards) + 1), k=chance.randrange(count)))
    columns = [tuple(cards[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    columns += [()] * (count - len(columns))
    face_down = [chance.randrange(len(column) or 1) * is_spider for column in columns]
    return Position.of(variant, tuple(columns), tuple(face_down), stock=tuple(stock))


def odd_klondike(variant, chance):
    """All but the top cards face down, with the rest of the pack in any stock and waste."""
    cards = chance.sample(pack(variant.rules.suits), 52)
    if chance.random() < 0.5:
        cards.sort(key=lambda card: -card.rank + 9 * chance.random())
    turned = [cards.pop(chance.randrange(len(cards))) for _ in range(chance.choice([3, 4, 23, 24]))]
    count, waste = chance.randint(math.ceil(len(cards) / 7), 7), chance.randint(0, len(turned))
    columns = [tuple(cards[index::count]) for index in range(count)] + [()] * (7 - count)
    face_down = [max(len(column) - 1, 0) for column in columns]
    return Position.of(variant, columns, face_down, stock=turned[waste:], waste=turned[:waste])


if __name__ == "__main__":
    chance = random.Random(1)
    for variant in VARIANTS.values():
        make = odd_klondike if variant.rules.family == "klondike" else odd_board
        for _ in range(60):
            if not find_flaw(position := make(variant, chance)):
                budget = Budget(None, megabytes=16, positions=150_000)
                print(solve(position, budget, shorten_for=math.inf).verdict)
                if variant.rules.family == "spider":
                    plan_fairly(position)
