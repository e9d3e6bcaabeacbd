import pickle
from random import Random

import pytest

from paciencia.cards import pack
from paciencia.deals import deal
from paciencia.rules import CELLS, DEAL, FOUNDATION, VARIANTS, Move, Position
from paciencia.rules.unknown import as_seen
from tests.trial.family import TRIAL


def not_refused(position):
    rules, columns = position.variant.rules, range(len(position.columns))
    moves = []
    for source in rules.sources:
        counts = range(1, len(position.piles[source]) + 1)
        moves.append(Move(source, FOUNDATION))
        moves += [Move(source, target, count) for count in counts for target in columns]
        moves += [Move(source, cell) for cell in CELLS]
    return [move for move in (*moves, DEAL) if not rules.refusal(position, move)]


def open_table(variant, chance):
    """Long runs and empty columns, which random play from a deal seldom comes to."""
    columns = [() for _ in range(variant.rules.column_count)]
    for index in chance.sample(range(len(columns)), chance.randint(3, len(columns))):
        suits = chance.choice(["CC", "CH", "HS", "CS"])
        ranks = range(chance.choice([13, 13, 9, 8, 5]), 0, -1)[: chance.randint(1, 13)]
        columns[index] = tuple(pack(suits[rank % 2])[rank - 1] for rank in ranks)
    return Position.of(variant, columns, foundations=[chance.randint(0, 4) for _ in range(4)])


@pytest.mark.parametrize("variant", [*VARIANTS.values(), TRIAL], ids=lambda it: it.id)
def test_the_list_is_the_moves_that_are_not_refused(variant):
    chance, start = Random(1), deal(variant, 1)
    for position in (start, as_seen(start), *(open_table(variant, chance) for _ in range(6))):
        for _ in range(8):
            moves = position.legal_moves()
            assert moves == not_refused(position)
            position = position.play(chance.choice(moves)) if moves else position


def test_listing_moves_adds_nothing_to_a_pickle():
    position = deal(VARIANTS["spider-4"], 1)
    position.legal_moves()
    assert len(pickle.dumps(position)) < 2000
    assert pickle.loads(pickle.dumps(position)).legal_moves() == position.legal_moves()


def test_an_unknown_stock_may_hold_a_move():
    deals = (deal(VARIANTS["klondike-3"], number) for number in range(1, 100))
    position = next(it for it in deals if it.legal_moves() == [DEAL])
    assert as_seen(position).ending is None
