"""Numbered, shuffled and winnable deals."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import pytest
from django.db import OperationalError, connection

from paciencia.coach import WinnableDeal
from paciencia.coach.grades import Grade, grade_of
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.pool import WorkerError
from paciencia.rules import DEAL, VARIANTS
from paciencia.web.models import ProvedDeal
from paciencia.web.play import deal_pool
from tests.support.crowd import Client
from tests.support.lines import wins
from tests.support.site import Site, wait_until

SPIDER = VARIANTS["spider-1"]


def add_to_pool(numbers, variant=SPIDER, grade=Grade.MEDIUM):
    """The pool does not look into a line, so these need not win."""
    for number in numbers:
        deal_pool.put(variant, WinnableDeal(number, (DEAL,), grade))


def fill_the_pool():
    for variant in VARIANTS.values():
        for nth, grade in enumerate(Grade):
            add_to_pool(range(10 * nth + 1, 10 * nth + 1 + deal_pool.FRESH_DEALS), variant, grade)


def numbers(visitor, **wish):
    return [it["deal"] for it in visitor.get("/api/v1/deals/spider-1", wish).json()]


def check_proved(dealt, variant):
    start = deal(VARIANTS[variant], int(dealt["deal"]))
    assert (dealt["board"], dealt["grade"]) == (write_board(start), grade_of(start))
    assert wins(variant, dealt["board"], dealt["line"])


def test_restocking_proves_a_deal_of_every_variant(visitor, monkeypatch):
    monkeypatch.setattr(deal_pool, "random_deal_number", lambda: 1)
    with ThreadPoolExecutor(1) as workers:
        assert all(deal_pool.restock(workers) for _ in VARIANTS)
    for variant in VARIANTS:
        [dealt] = visitor.get(f"/api/v1/deals/{variant}").json()
        check_proved(dealt, variant)


@pytest.mark.slow
def test_the_server_stocks_every_grade_of_every_variant(tmp_path):
    with Site(tmp_path, restocking=True) as site, Client(site) as client:
        for variant, grade in product(VARIANTS, Grade):
            ask = partial(client.get, f"/api/v1/deals/{variant}?grade={grade}")
            [dealt] = wait_until(lambda ask=ask: ask().json(), f"{variant}, {grade}", 240)
            assert dealt["grade"] == grade
            check_proved(dealt, variant)


def test_a_deal_asked_for_by_number_is_given_as_it_is(client):
    assert client.get("/api/v1/deals/spider-1/%2314,934").json() == {
        "variant": "spider-1",
        "deal": "14934",
        "board": write_board(deal(SPIDER, 14934)),
        "line": None,
        "grade": None,
    }


def test_shuffled_deals_differ_and_claim_nothing(client):
    deals = client.get("/api/v1/deals/spider-1", {"winnable": False, "count": 5}).json()
    assert len({it["board"] for it in deals}) == 5
    assert [it["line"] for it in deals] == [None] * 5


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("klondike", 404, "Choose one of"),
        ("klondike/1", 404, "Choose one of"),
        ("spider-1/0", 422, "not a deal number"),
        ("spider-1/1.5", 422, "not a deal number"),
        ("spider-1/" + "9" * 5000, 422, "not a deal number"),
        ("spider-1?count=6", 422, "count"),
        ("spider-1?winnable=perhaps", 422, "winnable"),
        ("spider-1?grade=fiendish", 422, "grade"),
        ("spider-1?held=%00", 422, "held"),
        ("spider-1/1/2", 404, "nothing at this address"),
    ],
    ids=lambda value: str(value)[:26],
)
def test_a_bad_request_for_a_deal_names_its_cause(client, path, status, cause):
    response = client.get(f"/api/v1/deals/{path}")
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_fresh_deals_go_first_and_the_pool_never_runs_dry(new_visitor):
    add_to_pool([1, 2, 3])
    dealt = [numbers(new_visitor(), count=2) for _ in range(3)]
    assert dealt == [["1", "2"], ["3", "1"], ["2", "3"]]


def test_a_database_that_cannot_be_written_still_deals(visitor):
    def refuse_to_write(execute, sql, *more):
        if not sql.startswith("SELECT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    add_to_pool([1])
    with connection.execute_wrapper(refuse_to_write):
        assert numbers(visitor, count=2) == ["1"]
        assert numbers(visitor, held="1") == []


def test_nobody_gets_a_deal_that_they_hold_or_have_played(visitor):
    add_to_pool([1, 2, 3])
    visitor.send(0, ["deal"], deal="1")
    assert numbers(visitor, count=5, held="3") == ["2"]


def test_a_grade_is_dealt_as_asked_and_named(visitor):
    add_to_pool([1], grade=Grade.EASY)
    add_to_pool([2], grade=Grade.HARD)
    dealt = visitor.get("/api/v1/deals/spider-1", {"count": 5}).json()
    assert [it["grade"] for it in dealt] == ["easy", "hard"]
    assert [numbers(visitor, count=5, grade=grade) for grade in Grade] == [["1"], [], ["2"]]


def test_the_grade_that_was_taken_from_is_restocked(visitor):
    fill_the_pool()
    assert deal_pool.shortages() == []
    numbers(visitor, grade="hard")
    assert deal_pool.shortages() == [(SPIDER, {Grade.HARD})]


def test_a_first_start_gives_every_variant_a_deal_before_any_gets_two(db):
    for number in range(len(VARIANTS)):
        variant, grades = deal_pool.shortages()[0]
        assert grades == set(Grade)
        add_to_pool([1 + number], variant)
    assert set(ProvedDeal.objects.values_list("variant", flat=True)) == set(VARIANTS)


def test_a_player_who_has_been_through_a_whole_grade_causes_its_restock(visitor):
    fill_the_pool()
    assert numbers(visitor, grade="easy", held=",".join(map(str, range(1, 10)))) == []
    assert deal_pool.shortages() == [(SPIDER, {Grade.EASY})]


def test_a_variant_whose_deals_always_fail_starves_no_other(visitor, monkeypatch):
    def prove(variant, number, grades):
        if variant != SPIDER:
            raise WorkerError
        return WinnableDeal(number, (DEAL,), *grades)

    monkeypatch.setattr(deal_pool, "prove_graded_deal", prove)
    fill_the_pool()
    ProvedDeal.objects.filter(variant="freecell").delete()
    numbers(visitor, grade="hard")
    with ThreadPoolExecutor(1) as workers:
        assert [deal_pool.restock(workers) for _ in range(2)] == [True, False]
    assert deal_pool.shortages() == [(VARIANTS["freecell"], set(Grade))]


def test_no_grade_is_sought_that_a_family_cannot_give(db, monkeypatch):
    monkeypatch.setattr("paciencia.coach.grades.casual_player", lambda family: None)
    assert [grades for _, grades in deal_pool.shortages()] == [{Grade.MEDIUM}] * len(VARIANTS)


def test_the_oldest_deals_of_the_same_kind_make_room(db, monkeypatch):
    monkeypatch.setattr(deal_pool, "DEALS_KEPT", 2)
    add_to_pool([9], VARIANTS["spider-2"])
    add_to_pool([8], grade=Grade.HARD)
    add_to_pool([1, 2, 3])
    assert sorted(ProvedDeal.objects.values_list("deal", flat=True)) == ["2", "3", "8", "9"]
