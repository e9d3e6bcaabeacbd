"""A form that is sent twice does its job once, and says that it succeeded."""

import copy
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from paciencia.web.accounts import middleware
from paciencia.web.models import Account
from tests.support.members import PASSWORD

NEW = "a fresh pack of cards"


@pytest.mark.parametrize("drop_first", [True, False])
def test_every_form_of_an_account(visitor, drop_first):
    def twice(path, **fields):
        return visitor.submit_twice(path, drop_first, **fields)

    assert twice("/signup", username="ana", password=PASSWORD, next="/daily").url == "/daily"
    assert twice("/account/email", email="ana@example.org", password=PASSWORD).url == "/account"
    assert visitor.get("/account").text.count("address is saved") == 1
    assert twice("/account/password", password=PASSWORD, new_password=NEW).url == "/account"
    assert visitor.is_logged_in
    assert "You are logged out" in twice("/logout").text
    assert twice("/login", username="ana", password=NEW).url == "/"
    assert "Your account is deleted" in twice("/account/delete", password=NEW).text
    assert (Account.objects.exists(), visitor.is_logged_in) == (False, False)


def test_a_form_that_arrives_while_its_twin_is_running_waits_for_it(http):
    def at_once(path, **fields):
        http.get(path)
        form = {"csrfmiddlewaretoken": http.cookies["csrftoken"], "password": PASSWORD, **fields}
        requests = [http.build_request("POST", path, data=form) for _ in range(2)]
        with ThreadPoolExecutor(2) as threads:
            return list(threads.map(http.send, requests))

    name = f"Hasty {secrets.token_hex(4)}"
    assert [it.status_code for it in at_once("/signup", username=name)] == [302, 302]
    assert ["is deleted" in it.text for it in at_once("/account/delete")] == [True, True]


def test_a_response_is_repeated_only_to_its_own_browser_and_not_for_long(visitor, monkeypatch):
    form = visitor.fill_in(username="ana", password=PASSWORD)
    before = copy.deepcopy(visitor.cookies)
    visitor.post("/signup", form)
    visitor.cookies = copy.deepcopy(before)
    visitor.cookies["paciencia_guest"] = "0" * 32
    assert "Somebody has that name" in visitor.post("/signup", form).text

    monkeypatch.setattr(middleware, "REMEMBERED_SECONDS", 0)
    response = visitor.submit_twice("/signup", username="ben", password=PASSWORD)
    assert "Somebody has that name" in response.text
