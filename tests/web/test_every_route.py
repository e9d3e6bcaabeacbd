"""What holds for every route, those of tomorrow included."""

import re

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_encode

from paciencia.web.api import api
from paciencia.web.models import Account, ProvedDeal
from tests.support.routes import fill, routes, usual_values

DATE = "2031-03-10"
WRITES = ("POST", "PUT", "PATCH", "DELETE")


@pytest.fixture
def members(new_member, put_daily, set_clock):
    set_clock(f"{DATE} 12:00")
    put_daily(DATE)
    ProvedDeal.objects.create(variant="spider-1", deal="1", line="deal")
    member = new_member("ana")
    Account.objects.update(is_staff=True)
    return member


@pytest.fixture
def paths(members):
    account = Account.objects.get()
    values = usual_values(DATE, account.pk) | {
        "uidb64": urlsafe_base64_encode(str(account.pk).encode()),
        "token": default_token_generator.make_token(account),
    }
    found = {fill(route, values) for route in routes()}
    assert {"/", "/healthz", "/admin/", "/api/v1/games/game-one/actions"} <= found
    return sorted(found)


@pytest.fixture(params=["guest", "member"])
def player(request, members, visitor):
    player = members if request.param == "member" else visitor
    player.send(0, ["deal"])
    return player


def test_a_view_only_reads_and_keeps_to_a_strict_policy(player, paths):
    for path in [*paths, "/nowhere", "/play/spider-1?deal=7", "/play/spider-1?deal=x"]:
        with CaptureQueriesContext(connection) as queries:
            response = player.get(path)
        # Taking a deal counts it, and the health check tries a write.
        if not path.startswith(("/api/v1/deals/", "/healthz")):
            verbs = {query["sql"].split()[0] for query in queries}
            assert not verbs & {"INSERT", "UPDATE", "DELETE"}, path
        assert "default-src 'self'" in response["Content-Security-Policy"], path
        assert "unsafe" not in response["Content-Security-Policy"], path
        if response.get("Content-Type", "").startswith("text/html"):
            inline = r"<style|\sstyle=|\son[a-z]+=|<script(?![^>]*(src=|application/json))"
            assert not re.search(rf"{inline}|\ssrc=.(https?:)?//", response.text), path


def test_a_stranger_who_only_looks_leaves_no_row(client, paths):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    before = rows()
    for path in paths:
        client.get(path)
    assert rows() == before


def test_no_write_goes_through_without_the_token(player, paths):
    for path in paths:
        # The API checks the method first, and the rest of the site the token.
        is_api = path.startswith("/api/")
        for method in WRITES if is_api else WRITES[:1]:
            response = player.generic(method, path, "{}", "application/json")
            if path == "/api/v1/":
                assert response.status_code in (403, 404)
            elif not (is_api and response.status_code == 405):
                assert response.status_code == 403, (method, path)
                assert re.search("CSRF check|out of date", response.text), (method, path)


def test_every_write_of_the_api_says_that_it_needs_a_cookie():
    operations = api.get_openapi_schema()["paths"].values()
    writes = [it for path in operations for method, it in path.items() if method != "get"]
    assert writes
    assert all(it["security"] == [{"OwnerCookie": []}] for it in writes)


def test_a_token_does_not_help_another_site(visitor):
    visitor.defaults["HTTP_ORIGIN"] = "https://elsewhere.example"
    assert (visitor.send(0, ["deal"]).status_code, visitor.sign_up("ana").status_code) == (403, 403)


def test_files_and_early_refusals_carry_the_policy_too(http):
    file = re.search(r'href="(/static/[^"]+)"', http.get("/").text)[1]
    responses = http.get(file), http.get("/", headers={"Host": "cards.example"})
    assert [it.status_code for it in responses] == [200, 400]
    assert all("default-src 'self'" in it.headers["Content-Security-Policy"] for it in responses)


def test_a_cookie_cannot_bring_a_nul_to_the_database(client, db):
    with CaptureQueriesContext(connection) as queries:
        response = client.get("/privacy", HTTP_COOKIE=r'a=1; sessionid="\000aaaaaaaaaa"; b=2')
    assert (response.status_code, list(queries)) == (200, [])
    assert response.wsgi_request.COOKIES == {"a": "1", "b": "2"}
