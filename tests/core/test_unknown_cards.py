from random import Random

import pytest

from paciencia.cards import CARDS_BY_CODE, UNKNOWN
from paciencia.deals import deal
from paciencia.display import draw
from paciencia.errors import IllegalMoveError, NotationError, PacienciaError
from paciencia.notation import read_board, write_board
from paciencia.rules import DEAL, VARIANTS, Move
from paciencia.rules.flaws import find_flaw
from paciencia.rules.unknown import (
    as_seen,
    count_arrangements,
    count_unknown,
    every_arrangement,
    reveal,
    shuffled,
    unknown_in_view,
)
from tests.support.boards import run

HIDING = [variant for variant in VARIANTS.values() if variant.rules.hides_cards]
SPIDER = VARIANTS["spider-2"]
SIX_HOME = "Foundations: C-K C-K C-K H-K H-K H-K\n"
ENDGAME = f"{SIX_HOME}: <??> <??> <??> {run('C', low='3')}\n: {run('H', low='2')}\n" + ":\n" * 8


@pytest.mark.parametrize("variant", HIDING, ids=lambda it: it.id)
def test_a_game_played_as_seen_and_named_card_by_card_is_the_real_game(variant):
    chance, real = Random(1), deal(variant, 1)
    seen, named = as_seen(real), 0
    for _ in range(80):
        assert seen.legal_moves() == real.legal_moves()
        if not real.legal_moves():
            break
        move = chance.choice(real.legal_moves())
        seen, real = seen.play(move), real.play(move)
        assert read_board(variant, write_board(seen)) == seen
        cards = [real.piles[pile][index] for pile, index in unknown_in_view(seen)]
        seen, named = reveal(seen, cards), named + len(cards)
        assert as_seen(seen) == as_seen(real)
    assert named > 10


def test_a_card_that_turned_up_unknown_neither_moves_nor_ends_the_game():
    position = read_board(SPIDER, ENDGAME).play(Move(0, 2, 11))
    assert unknown_in_view(position) == [(0, 2)]
    assert all(0 not in (move.source, move.target) for move in position.legal_moves())
    assert "<title>unknown card</title>" in draw(position)
    with pytest.raises(IllegalMoveError, match="cannot move until it is named"):
        position.play(Move(0, 3))


def test_naming_a_dealt_ace_completes_its_suit():
    text = f"Foundations: C-K C-K C-K H-K H-K\nStock:{' ??' * 10}\n: {run('C', low='2')}\n"
    dealt = read_board(SPIDER, text + ": ??" + " ??" * 8 + "\n" + ": ??\n" * 8).play(DEAL)
    assert dealt.ending is None
    assert reveal(dealt, [CARDS_BY_CODE["AC"]]).foundations == (52, 0, 26, 0)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("KH", "KH is not among the unknown"), ("AC 2C", "1 unknown card is face up"), ("??", "not")],
)
def test_only_a_card_that_it_may_be_can_be_named(cards, cause):
    position = read_board(SPIDER, ENDGAME).play(Move(0, 2, 11))
    with pytest.raises(PacienciaError, match=cause):
        reveal(position, [CARDS_BY_CODE[code] for code in cards.split()])


def test_whole_suits_are_written_only_beside_unknown_cards():
    position = read_board(SPIDER, ENDGAME)
    assert write_board(position) == ENDGAME
    known = shuffled(position, Random(0))
    assert "Foundations" not in write_board(known)
    assert read_board(SPIDER, SIX_HOME + write_board(known)) == known


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (SIX_HOME, "", "104 cards, and this board has 26"),
        ("<??> <??>", "<??>", "104 cards, and this board has 103"),
        ("<??> <??>", "<??> <KH>", "KH appears 5 times"),
        ("C-K C-K C-K", "C-K C-K S-K", "not in this game's pack"),
        ("C-K C-K C-K", "C-K C-K C-6 C-7", "not in our text form"),
        ("<??> <??>", "<??> <?H>", "not in our text form"),
    ],
)
def test_a_wrong_board_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(NotationError, match=cause):
        read_board(SPIDER, ENDGAME.replace(old, new))


def test_an_open_game_has_no_unknown_cards():
    start = deal(VARIANTS["bakers-dozen"], 1)
    assert "hides no cards" in str(find_flaw(start.with_piles({0: (UNKNOWN,) * 4})))


def test_arrangements_are_counted_without_swapping_copies():
    text = "Foundations:" + " C-K" * 6 + f"\n: <??> <??> <??> {run('C', low='3')}\n"
    position = read_board(VARIANTS["spider-1"], text + f": {run('C', low='2')}\n" + ":\n" * 8)
    every = list(every_arrangement(position))
    assert len(every) == len(set(every)) == count_arrangements(position) == 3
    assert not any(find_flaw(it) or count_unknown(it) for it in every)
    assert {shuffled(position, Random(seed)) for seed in range(20)} == set(every)
