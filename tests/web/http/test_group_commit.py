"""Requests that share a transaction. tests/system holds a real server to the same promises."""

import asyncio
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from paciencia.web.db import database
from paciencia.web.http.group_commit import GROUP_SIZE, LONGEST_BODY, GroupCommit
from paciencia.web.models import StoredGame

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(database.is_shared(), reason="Only SQLite's requests are grouped."),
]


@pytest.fixture
def sync(rf):
    def environ(game, actions=("hint",), **more):
        batch = {"variant": "spider-1", "deal": "1", "index": 0, "actions": actions, **more}
        body, token = json.dumps(batch).encode(), "a" * 32
        headers = {"Cookie": f"paciencia_guest={token}; csrftoken={token}", "X-CSRFToken": token}
        path = f"/api/v1/games/{game}/actions"
        request = rf.post(path, body, "application/json", headers=headers)
        return request.environ | {"wsgi.input": io.BytesIO(body)}

    return environ


class Watched(WSGIHandler):
    """Calls `after` when a request has been answered, in its thread."""

    def __init__(self, after=lambda request: None):
        super().__init__()
        self._after = after

    def get_response(self, request):
        response = super().get_response(request)
        self._after(request)
        return response


def together(site, *requests):
    async def ask():
        groups = GroupCommit(site)
        replies = await asyncio.gather(*map(groups.answer, requests))
        assert groups.waiting == 0
        return [reply and reply.status for reply in replies]

    with ThreadPoolExecutor() as threads:  # Playwright may have a loop running in this thread.
        return threads.submit(asyncio.run, ask()).result()


def stored():
    return sorted(StoredGame.objects.values_list("key", flat=True))


def test_a_crowd_is_stored_in_a_few_transactions(sync):
    transactions, games = [], [f"game-{it:04}" for it in range(GROUP_SIZE + 2)]
    site = Watched(lambda _: transactions.append(connection.atomic_blocks[0]))
    assert together(site, *map(sync, games)) == [200] * len(games)
    assert (stored(), len(set(transactions))) == (games, 2)


def test_a_refusal_costs_its_neighbours_nothing(sync):
    bad, behind = sync("game-bad", ["undo"]), sync("game-behind", index=3)
    replies = together(Watched(), sync("game-one"), bad, behind, sync("game-one"), sync("game-two"))
    assert (replies, stored()) == ([200, 422, 409, 200, 200], ["game-one", "game-two"])


@pytest.mark.parametrize(
    "mishap",
    [lambda: connection.connection.rollback(), lambda: connection.set_rollback(True)],
    ids=["by SQLite", "by Django"],
)
def test_nothing_is_acknowledged_from_a_transaction_that_was_rolled_back(sync, mishap):
    requests = [sync("game-one"), sync("game-two")]
    site = Watched(lambda request: "game-two" in request.path and mishap())
    assert (together(site, *requests), stored()) == ([None, None], [])
    assert together(Watched(), *requests) == [200, 200]
    assert stored() == ["game-one", "game-two"]


def test_long_batches_and_other_requests_run_by_themselves(sync, rf):
    long = sync("game-long", padding=" " * LONGEST_BODY)
    assert together(Watched(), long, rf.get("/play/spider-1").environ) == [None, None]
