"""Who gets into Django, and when. tests/system/test_capacity.py fills a real server."""

import asyncio
import functools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from paciencia.web.http import errors, transfers
from paciencia.web.http.admission import (
    DOWNLOADS,
    FORMS_RUNNING,
    FORMS_WAITING,
    Admission,
)
from paciencia.web.http.turns import FullError, Pool


def in_a_loop(test):
    """In a thread of its own, since Playwright may have a loop running in this one."""

    @functools.wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as threads:
            threads.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 60)).result()

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


class Request:
    """A client, which sends these parts of a body and then nothing until it leaves."""

    def __init__(self, admission, method, path, *parts, headers=(), reads=True):
        self.sent, self._reads, self._left = [], reads, asyncio.Event()
        self._messages = [{"type": "http.request", **part} for part in parts or [{}]]
        scope = {"method": method, "raw_path": path.encode(), "query_string": b""}
        scope |= {"client": ("::1", 2), "server": ("::1", 1), "scheme": "http", "headers": headers}
        self.task = asyncio.create_task(admission(scope, self._receive, self._send))

    async def _receive(self):
        if self._messages:
            return self._messages.pop(0)
        await self._left.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        self.sent.append(message)
        if "body" in message and not self._reads:
            await self._left.wait()

    def leave(self):
        self._left.set()
        return self.task

    async def status(self):
        await self.task
        return self.sent[0]["status"]


@in_a_loop
async def test_turns_go_in_order_of_arrival_and_the_queue_has_an_end():
    pool, served = Pool(["only"], may_wait=2), []

    async def visit(name):
        async with pool.borrow() as thing:
            served.append((name, thing))

    async with pool.borrow():
        visits = asyncio.gather(visit("first"), visit("second"))
        await until(lambda: pool.waiting == 2)
        with pytest.raises(FullError):
            await visit("third")
    await visits
    assert served == [("first", "only"), ("second", "only")]


@in_a_loop
async def test_one_who_gives_up_takes_no_turn_with_them():
    pool = Pool(["only"], may_wait=1, wait_seconds=0.01)
    async with pool.borrow():
        with pytest.raises(FullError):
            await pool.borrow().__aenter__()
    async with pool.borrow() as thing:
        assert (thing, pool.waiting) == ("only", 0)


def test_a_refusal_is_json_for_the_api_and_a_page_for_people(rf):
    for path, kind in [("/api/v1/session", "application/json"), ("/", "text/html")]:
        response = errors.busy(rf.get(path))
        assert (response.status_code, response["Retry-After"]) == (503, "5")
        assert kind in response["Content-Type"]
        assert errors.BUSY in response.text


@in_a_loop
async def test_a_crowd_that_logs_in_leaves_room_for_those_who_play():
    hashing, may_finish = [], threading.Event()

    def site(environ, start):
        if environ["PATH_INFO"] == "/login":
            hashing.append(environ)
            may_finish.wait(60)
        return HttpResponse()

    admission, room = Admission(site), FORMS_RUNNING + FORMS_WAITING
    *logins, one_too_many = [Request(admission, "POST", "/login") for _ in range(room + 1)]
    assert (await one_too_many.status(), admission.shed) == (503, 1)
    await until(lambda: len(hashing) >= FORMS_RUNNING)
    assert await Request(admission, "POST", "/api/v1/games/game-one/actions").status() == 200
    assert len(hashing) == FORMS_RUNNING
    may_finish.set()
    assert [await login.status() for login in logins] == [200] * room


@in_a_loop
async def test_only_so_many_downloads_run_at_once_and_one_that_is_dropped_makes_room():
    pieces = [bytes([number]) * transfers.CHUNK_BYTES for number in range(9)]
    admission = Admission(lambda *_: StreamingHttpResponse(pieces))
    stalled = [Request(admission, "GET", "/", reads=False) for _ in range(DOWNLOADS)]
    await until(lambda: all(len(it.sent) == 2 for it in stalled))
    assert await Request(admission, "GET", "/").status() == 503

    await stalled[0].leave()
    assert len(stalled[0].sent) < len(pieces)
    whole = Request(admission, "GET", "/")
    assert await whole.status() == 200
    assert [message["body"] for message in whole.sent[1:]] == [*pieces, b""]


@in_a_loop
async def test_a_body_reaches_django_whole_or_not_at_all(monkeypatch):
    monkeypatch.setattr(transfers, "READ_SECONDS", 0.01)
    admission = Admission(lambda environ, _: HttpResponse(environ["wsgi.input"].read()))
    first, last = {"body": b"ab", "more_body": True}, {"body": b"cd"}
    four = [(b"content-length", b"4")]
    whole, stalled, cut_short, chunked = (
        Request(admission, "POST", "/", first, last, headers=four),
        Request(admission, "POST", "/", first, headers=four),
        Request(admission, "POST", "/", last, headers=four),
        Request(admission, "POST", "/", first, last),
    )
    statuses = [await it.status() for it in (whole, stalled, cut_short, chunked)]
    assert (statuses, whole.sent[1]["body"]) == ([200, 408, 400, 411], b"abcd")


@in_a_loop
async def test_a_huge_body_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(transfers, "READ_SECONDS", 0.01)
    admission = Admission(lambda *_: HttpResponse(status=413))
    huge = [(b"content-length", b"1000000000")]
    assert await Request(admission, "POST", "/", {"more_body": True}, headers=huge).status() == 413


@in_a_loop
async def test_repeated_headers_are_joined_and_underscores_cannot_forge_one():
    seen = {}
    admission = Admission(lambda environ, _: seen.update(environ) or HttpResponse())
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_forwarded_for", b"forged")]
    headers += [(b"x-forwarded-for", b"one"), (b"x-forwarded-for", b"two")]
    await Request(admission, "GET", "/", headers=headers).task
    assert (seen["HTTP_COOKIE"], seen["HTTP_X_FORWARDED_FOR"]) == ("a=1;b=2", "one,two")
