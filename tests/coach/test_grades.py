import random
from collections import Counter
from itertools import count, islice

import pytest

from paciencia.coach.families import casual_player
from paciencia.coach.grades import Grade, ease_of, grade_of, progress
from paciencia.coach.winnable import prove_graded_deal
from paciencia.deals import deal
from paciencia.rules import VARIANTS, wins
from paciencia.rules.flaws import find_flaw
from paciencia.solver import solve

EASE_OF_DEAL_1 = {
    "spanish-patience": 0.612981,
    "bakers-dozen": 0.242788,
    "klondike-1": 0.919521,
    "klondike-3": 0.596747,
    "spider-1": 0.912162,
    "spider-2": 0.140625,
    "spider-4": 0.112753,
    "freecell": 0.109375,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_casual_game_is_legal_and_never_goes_round_in_a_circle(variant, monkeypatch):
    family = type(VARIANTS[variant].rules)
    after, played = family.after, []

    def checked(rules, position, move):
        assert rules.refusal(position, move) is None
        played.append(move)
        assert len(played) < 2000
        return after(rules, position, move)

    monkeypatch.setattr(family, "after", checked)
    for number in range(1, 5):
        played.clear()
        start = deal(VARIANTS[variant], number)
        end = casual_player(start.variant.rules.family).play(start, random.Random(number))
        assert find_flaw(end) is None
        assert (progress(start, end) == 1) == end.is_won
        assert 0 <= progress(start, end) <= 1


def test_the_casual_player_does_not_see_cards_that_stay_face_down():
    start = deal(VARIANTS["spider-4"], 1)
    end = casual_player("spider").play(start, random.Random(0))
    columns = tuple(
        (*cards[:down][::-1], *cards[down:])
        for cards, down in zip(start.columns, end.face_down, strict=True)
    )
    assert columns != start.columns
    other = casual_player("spider").play(start.replace(columns=columns), random.Random(0))
    assert other.face_down == end.face_down
    for ours, theirs, down in zip(end.columns, other.columns, end.face_down, strict=True):
        assert ours[down:] == theirs[down:]


def test_a_deal_is_proved_only_if_its_grade_is_wanted():
    variant = VARIANTS["bakers-dozen"]
    grade = grade_of(deal(variant, 1))
    assert prove_graded_deal(variant, 1, set(Grade) - {grade}) is None
    proved = prove_graded_deal(variant, 1, {grade})
    assert proved.grade is grade
    assert wins(deal(variant, 1), proved.line)


@pytest.mark.parametrize(("variant", "ease"), EASE_OF_DEAL_1.items())
def test_the_casual_player_is_the_one_that_the_bounds_were_fitted_to(variant, ease):
    start = deal(VARIANTS[variant], 1)
    player = casual_player(start.variant.rules.family)
    assert ease_of(start, player) == pytest.approx(ease, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_fifth_of_winnable_deals_are_easy_and_a_fifth_hard(variant):
    """Of 200 deals, a share of a tenth or of three tenths would fail nine times in ten."""
    starts = (deal(VARIANTS[variant], number) for number in count(1))
    winnable = (start for start in starts if solve(start).moves)
    # At draw 3 the first 200 happen to hold only 24 hard deals, and grading is quick.
    deals = 600 if variant == "klondike-3" else 200
    grades = Counter(map(grade_of, islice(winnable, deals)))
    assert 0.14 <= grades[Grade.EASY] / deals <= 0.26
    assert 0.14 <= grades[Grade.HARD] / deals <= 0.26
