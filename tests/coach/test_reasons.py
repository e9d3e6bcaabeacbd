"""Each reason is read back as a claim, and checked against the line by following the cards."""

import random
import re
from itertools import accumulate

import pytest

from paciencia.coach import explain
from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.notation import read_moves
from paciencia.rules import CELLS, DEAL, FOUNDATION, VARIANTS, WASTE, Position
from paciencia.solver import solve
from tests.support.wandering import wander


def names_in_play(position):
    piles = *position.columns, *position.cells, position.waste, position.stock
    return {card.name for cards in piles for card in cards}


def is_gain(claim, before, after):
    gone_home = sum(after.foundations) - sum(before.foundations)
    if found := re.fullmatch(r"sends the (.+) home", claim):
        names = [names_in_play(before), names_in_play(after)]
        return gone_home == 1 and names[0] - names[1] == {found[1]}
    if found := re.fullmatch(r"empties column (\d+)", claim):
        return bool(before.columns[int(found[1]) - 1]) and not after.columns[int(found[1]) - 1]
    return {
        "wins the game": after.is_won,
        "completes a suit": gone_home >= 13,
        "turns up a card": sum(after.face_down) < sum(before.face_down),
    }[claim]


def next_use(pile, positions, line):
    """What first happens to the top of a pile after the first move: "lifted", or a card lands."""
    for position, move in zip(positions[1:], line[1:], strict=False):
        if move == DEAL:
            if position.play(move).piles[pile] != position.piles[pile]:
                return None
        elif pile == move.source:
            return "lifted"
        elif pile == move.target:
            return position.piles[move.source][-move.count].name
    return None


def is_true(claim, position, line):
    positions = list(accumulate(line, Position.play, initial=position))
    source, target, piles = line[0].source, line[0].target, positions[1].piles
    if found := re.fullmatch(r"starts a line that (.+) in (\d+) moves", claim):
        return is_gain(found[1], *positions[int(found[2]) - 1 : int(found[2]) + 1])
    if found := re.fullmatch(r"brings up the (.+) in (\d+) draws?", claim):
        draws = int(found[2])
        shown = [it.waste[-1].name if it.waste else None for it in positions[: draws + 1]]
        is_played = line[draws].source == WASTE
        return set(line[:draws]) == {DEAL} and shown[-1] == found[1] and is_played
    if claim == "empties a cell":
        return source in CELLS and positions[1].cells.count(()) > position.cells.count(())
    if found := re.fullmatch(r"frees the (.+)|uncovers the (.+) for the (.+)", claim):
        bared, use = found[1] or found[2], found[3] or "lifted"
        return (piles[source][-1].name, next_use(source, positions, line)) == (bared, use)
    if found := re.fullmatch(r"makes a place for the (.+)", claim):
        return target != FOUNDATION and next_use(target, positions, line) == found[1]
    if found := re.fullmatch(r"builds a run of (\d+)", claim):
        ranks = [card.rank for card in piles[target][-int(found[1]) :]]
        return ranks == list(range(ranks[0], ranks[0] - int(found[1]), -1))
    return is_gain(claim, *positions[:2])


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3, 4, 5, 6, 8))]
)
def test_every_move_of_a_winning_line_has_a_reason_that_is_true(variant, seed):
    position = deal(VARIANTS[variant], seed)
    line = wander(position, seed) or solve(position).moves
    assert line
    for at, move in enumerate(line):
        claim = str(explain(position, line[at : at + 40]))
        assert is_true(claim, position, line[at : at + 40]), claim
        position = position.play(move)


@pytest.mark.parametrize("seed", range(5))
def test_the_reason_for_a_lone_move_tells_nothing_of_hidden_cards(seed):
    chance, position = random.Random(seed), deal(VARIANTS["spider-4"], 1 + seed)
    for _ in range(30):
        columns = tuple(
            (*chance.sample(cards[:down], down), *cards[down:])
            for cards, down in zip(position.columns, position.face_down, strict=True)
        )
        if not position.legal_moves():
            break
        move = chance.choice(position.legal_moves())
        assert explain(position, [move]) == explain(position.replace(columns=columns), [move])
        position = position.play(move)


@pytest.mark.parametrize(
    ("variant", "line", "reason"),
    [
        ("bakers-dozen", "1-2 1-f", "frees the 10 of hearts"),
        ("bakers-dozen", "1-2", None),
        ("bakers-dozen", "", None),
        ("bakers-dozen", "2-3", None),
        ("spanish-patience", "2-3", "empties column 2"),
        ("bakers-dozen", "2-3 1-3", "makes a place for the Jack of hearts"),
    ],
)
def test_the_words(variant, line, reason):
    board = "Foundations: C-K D-K H-9 S-Q\n: TH JH\n: QH\n: KH\n: KS" + "\n:" * 9
    found = explain(import_board(VARIANTS[variant], board), read_moves(line))
    assert (found and str(found)) == reason
