"""The line for a seat. tests/system/test_capacity.py fills a real one."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from django.http import HttpResponse

from paciencia.web import gate, outages
from paciencia.web.gate import Seats
from tests.support.site import wait_until


def test_seats_go_in_order_of_arrival_and_the_line_has_an_end():
    seats = Seats(1, may_wait=2, wait_seconds=60)
    seat = seats.take()
    with ThreadPoolExecutor() as threads:
        first = threads.submit(seats.take)
        wait_until(lambda: seats.waiting == 1, "the first to wait")
        second = threads.submit(seats.take)
        wait_until(lambda: seats.waiting == 2, "the second to wait")
        assert (seats.take(), seats.refused) == (None, 1)

        seats.give_back(seat)
        assert (first.result(), second.done()) == (seat, False)
        seats.give_back(seat)
        assert second.result() is seat


def test_one_who_gives_up_takes_no_seat_with_them():
    seats = Seats(1, may_wait=1, wait_seconds=0.01)
    seat = seats.take()
    assert (seats.take(), seats.waiting, seats.refused) == (None, 0, 1)
    seats.give_back(seat)
    assert seats.take() is seat


def test_a_refusal_is_json_for_the_api_and_a_page_for_people():
    for path, kind in [("/api/v1/session", "application/json"), ("/", "text/html")]:
        response = outages.unavailable(path, outages.BUSY)
        assert (response.status_code, response["Retry-After"]) == (503, "5")
        assert kind in response["Content-Type"]
        assert outages.BUSY in response.text


def test_a_crowd_that_logs_in_leaves_seats_for_those_who_play():
    hashing, may_finish = [], threading.Event()

    def site(environ, start):
        if environ["PATH_INFO"] == "/login":
            hashing.append(environ)
            may_finish.wait(60)
        return HttpResponse("answered")

    def post(path):
        return door({"REQUEST_METHOD": "POST", "PATH_INFO": path}, lambda *_: None) == [b"answered"]

    door, room = gate.Gate(site), gate.FORM_SEATS + gate.FORMS_MAY_WAIT
    with ThreadPoolExecutor(room + 2) as threads:
        logins = [threads.submit(post, "/login") for _ in range(room + 1)]
        assert not next(as_completed(logins, timeout=30)).result(), "One is too many."
        wait_until(lambda: len(hashing) >= gate.FORM_SEATS, "logins to be seated")
        assert threads.submit(post, "/api/v1/games/game-one/actions").result()
        assert len(hashing) == gate.FORM_SEATS
        may_finish.set()
        assert sum(login.result() for login in logins) == room
