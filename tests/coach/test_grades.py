import random

import pytest

from paciencia.coach.casual import play_casually
from paciencia.coach.grades import Grade, grade_of, progress
from paciencia.coach.winnable import prove_graded_deal
from paciencia.deals import deal
from paciencia.rules import VARIANTS
from paciencia.rules.flaws import find_flaw
from tests.coach.lost_games import wins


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
    for number in range(1, 9):
        played.clear()
        start = deal(VARIANTS[variant], number)
        end = play_casually(start, random.Random(number))
        assert find_flaw(end) is None
        assert (progress(start, end) == 1) == end.is_won
        assert 0 <= progress(start, end) <= 1


def test_the_casual_player_does_not_see_cards_that_stay_face_down():
    start = deal(VARIANTS["spider-4"], 1)
    end = play_casually(start, random.Random(0))
    columns = tuple(
        (*cards[:down][::-1], *cards[down:])
        for cards, down in zip(start.columns, end.face_down, strict=True)
    )
    assert columns != start.columns
    other = play_casually(start.replace(columns=columns), random.Random(0))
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


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_bounds_still_make_about_a_fifth_of_deals_easy_and_a_fifth_hard(variant):
    grades = [grade_of(deal(VARIANTS[variant], number)) for number in range(1, 61)]
    assert 5 <= grades.count(Grade.EASY) <= 20
    assert 5 <= grades.count(Grade.HARD) <= 20
