"""Numbered, shuffled and winnable deals."""

import pytest

from paciencia.coach import WinnableDeal
from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import DEAL, VARIANTS
from paciencia.web import shelf
from paciencia.web.models import ProvedDeal
from tests.support.lines import wins
from tests.support.site import wait_until

SPIDER = VARIANTS["spider-1"]


def shelve(numbers, variant=SPIDER):
    """The shelf does not look into a line, so these need not win."""
    for number in numbers:
        shelf.put(variant, WinnableDeal(number, (DEAL,)))


def numbers(visitor, **wish):
    return [it["deal"] for it in visitor.get("/api/v1/deals/spider-1", wish).json()]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_server_proves_deals_of_every_variant(http, variant):
    dealt = wait_until(lambda: http.get(f"/api/v1/deals/{variant}").json(), "a deal", 120)[0]
    assert dealt["board"] == write_board(deal(VARIANTS[variant], int(dealt["deal"])))
    assert wins(variant, dealt["board"], dealt["line"])


def test_a_deal_asked_for_by_number_is_given_as_it_is(client):
    assert client.get("/api/v1/deals/spider-1/%2314,934").json() == {
        "variant": "spider-1",
        "deal": "14934",
        "board": write_board(deal(SPIDER, 14934)),
        "line": None,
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
        ("spider-1?held=%00", 422, "held"),
        ("spider-1/1/2", 404, "nothing at this address"),
    ],
    ids=lambda value: str(value)[:26],
)
def test_a_bad_request_for_a_deal_names_its_cause(client, path, status, cause):
    response = client.get(f"/api/v1/deals/{path}")
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_fresh_deals_go_first_and_the_shelf_never_runs_dry(new_visitor):
    shelve([1, 2, 3])
    dealt = [numbers(new_visitor(), count=2) for _ in range(3)]
    assert dealt == [["1", "2"], ["3", "1"], ["2", "3"]]


def test_nobody_gets_a_deal_that_they_hold_or_have_played(visitor):
    shelve([1, 2, 3])
    visitor.send(0, ["deal"], deal="1")
    assert numbers(visitor, count=5, held="3") == ["2"]


def test_the_variant_shortest_of_fresh_deals_is_restocked(visitor):
    for variant in VARIANTS.values():
        shelve(range(1, shelf.FRESH_DEALS + 1), variant)
    assert shelf.shortest_of_stock() is None
    numbers(visitor)
    assert shelf.shortest_of_stock() == SPIDER


def test_a_player_who_has_been_through_a_full_shelf_causes_a_restock(visitor):
    every = range(1, shelf.FRESH_DEALS + 1)
    for variant in VARIANTS.values():
        shelve(every, variant)
    assert numbers(visitor, held=",".join(map(str, every))) == []
    assert shelf.shortest_of_stock() == SPIDER


def test_the_oldest_deals_make_room(db, monkeypatch):
    monkeypatch.setattr(shelf, "DEALS_KEPT", 2)
    shelve([9], VARIANTS["spider-2"])
    shelve([1, 2, 3])
    assert sorted(ProvedDeal.objects.values_list("deal", flat=True)) == ["2", "3", "9"]
