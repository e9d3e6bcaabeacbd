"""Signing up, logging in and out, and the limits on trying."""

import csv
import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import argon2
import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from paciencia.web.accounts import export, throttle
from paciencia.web.accounts.hashing import Hasher
from paciencia.web.models import Account, Attempt, Player, StoredGame
from paciencia.web.ops import expiry
from paciencia.web.play.store import deleting
from tests.support.members import PASSWORD, add_games

NEW = "a fresh pack of cards"


def download(visitor, path):
    return b"".join(visitor.get(path).streaming_content).decode()


def test_one_logs_in_however_the_name_is_cased_and_out_only_by_post(new_member, visitor):
    new_member("Ana Luz")
    assert "do not match" in visitor.log_in("Ana Luz", "wrong").text
    assert visitor.log_in("ana LUZ").status_code == 302
    visitor.get("/logout")
    assert visitor.is_logged_in
    assert "You are logged out" in visitor.submit("/logout").text
    assert not visitor.is_logged_in
    assert visitor.cookies["paciencia_account"].value == ""


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("BILL", PASSWORD, "Somebody has that name"),
        ("biII", PASSWORD, "Somebody has that name"),
        ("<script>", PASSWORD, "letters, digits"),
        ("ana", "short", "too short"),
        ("ana", "password1", "too common"),
        ("margarita", "margarita#7", "too similar"),
        ("ana", "long" * 300, "at most 1000"),
    ],
    ids=lambda it: it[:12],
)
def test_a_refused_sign_up_names_the_cause(new_member, visitor, name, password, cause):
    new_member("bill")
    page = visitor.sign_up(name, password).text
    assert cause in page
    assert "<script>" not in page
    assert Account.objects.count() == 1


def test_one_is_sent_on_only_within_the_site(new_visitor):
    assert new_visitor().sign_up("ana", next="/daily/spider-1").url == "/daily/spider-1"
    assert new_visitor().sign_up("ben", next="//elsewhere.example").url == "/"
    assert new_visitor().log_in("ana", next="https://elsewhere.example").url == "/"
    assert new_visitor().log_in("ana", next="somewhere").url == "somewhere"


def test_passwords_are_hashed_one_at_a_time_in_46_mib(monkeypatch):
    hasher, running, most = Hasher(), [], []
    stored = hasher.encode(PASSWORD, hasher.salt())
    assert "$m=47104,t=2,p=1$" in stored

    def watched(real):
        def call(*arguments, **options):
            running.append(None)
            most.append(len(running))
            try:
                return real(*arguments, **options)
            finally:
                running.pop()

        return call

    monkeypatch.setattr(argon2.low_level, "hash_secret", watched(argon2.low_level.hash_secret))
    monkeypatch.setattr(argon2.PasswordHasher, "verify", watched(argon2.PasswordHasher.verify))
    with ThreadPoolExecutor(3) as threads:
        made = threads.submit(hasher.encode, NEW, hasher.salt())
        checks = list(threads.map(hasher.verify, (PASSWORD, NEW), (stored, stored)))
    assert (checks, made.result() != stored, most) == ([True, False], True, [1, 1, 1])


def test_a_form_without_its_token_is_refused_in_plain_words(visitor):
    response = visitor.post("/signup", {"username": "ana", "password": PASSWORD})
    assert (response.status_code, "out of date" in response.text) == (403, True)


def test_with_sign_ups_closed_members_still_log_in(new_member, visitor, settings):
    new_member("ana")
    settings.SIGN_UPS_OPEN = False
    assert visitor.sign_up("ben").status_code == 403
    assert "/signup" not in visitor.get("/daily").text + visitor.get("/login").text
    assert visitor.log_in("ana").status_code == 302


def test_guessing_is_stopped_for_a_while(new_member, visitor, set_clock):
    set_clock("2031-03-10 12:00")
    new_member("ana")
    assert {visitor.log_in("ana", "wrong").status_code for _ in range(5)} == {200}
    set_clock("2031-03-10 12:05")
    refusal = visitor.log_in("ANA")
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "600")
    assert "Too many wrong passwords. Try again in 10 minutes." in refusal.text
    set_clock("2031-03-10 12:15")
    assert visitor.log_in("ana").status_code == 302
    assert "127.0.0.1" not in str(list(Attempt.objects.values()))


@pytest.mark.django_db(transaction=True)
def test_tries_made_at_once_cannot_all_slip_through():
    together = threading.Barrier(8)

    def is_let_through(_):
        together.wait()
        try:
            return bool(
                throttle.spend([throttle.Limit("one", 3, throttle.HOUR)], throttle.too_many_links)
            )
        except ValidationError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(is_let_through, range(8))) == 3


def test_a_stranger_cannot_lock_a_player_out(new_visitor):
    ana = new_visitor("2001:db8::1")
    ana.sign_up("ana")
    ana.submit("/logout")
    guesses = [new_visitor(f"2001:db8::{n}").log_in("ana", "wrong").status_code for n in range(21)]

    assert guesses == [200] * 20 + [429]
    assert ana.log_in("ana").status_code == 302, "in her own browser, on the stranger's network"
    assert new_visitor("192.0.2.7").log_in("ana").status_code == 302, "in a new one, elsewhere"


def test_sign_ups_are_limited_by_network(new_visitor):
    assert [new_visitor().sign_up(f"ana {n}").status_code for n in range(21)] == [302] * 20 + [429]
    assert new_visitor("192.0.2.7").sign_up("ben").status_code == 302


def test_a_new_password_needs_the_old_and_ends_other_logins(new_member, visitor):
    ana = new_member("ana")
    visitor.log_in("ana")
    refusal = ana.submit("/account/password", password="wrong", new_password="12345678")
    assert "not your password" in refusal.text
    assert "too common" in refusal.text
    ana.submit("/account/password", password=PASSWORD, new_password=NEW)

    assert (ana.is_logged_in, visitor.is_logged_in) == (True, False)
    assert [visitor.log_in("ana", it).status_code for it in (PASSWORD, NEW)] == [200, 302]


def test_a_browser_that_is_logged_in_cannot_guess_for_ever_either(new_member):
    ana = new_member("ana")
    statuses = [ana.submit("/account/delete", password="wrong").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]


def test_the_address_is_changed_and_removed_with_the_password(new_member):
    ana = new_member("ana", email="old@example.org")
    stored = []
    for email, password in [("x@example.org", "no"), ("new@example.org", PASSWORD), ("", PASSWORD)]:
        ana.submit("/account/email", email=email, password=password)
        stored.append(Account.objects.get().email)
    assert stored == ["old@example.org", "new@example.org", ""]


def test_settings_are_merged_checked_and_sent_with_each_page(new_member, visitor):
    ana = new_member("ana")
    ana.post_json("/settings", {"settings": {"felt": "wine", "sound": True}})
    ana.post_json("/settings", {"settings": {"sound": False}})
    for bad in ({"felt": "</script>"}, {"felt": [1]}, {f"a{n}": True for n in range(60)}):
        assert ana.post_json("/settings", {"settings": bad}).status_code == 422

    assert '{"felt": "wine", "sound": false}' in ana.get("/play/spider-1").text
    assert "wine" not in ana.get("/?offline").text
    assert visitor.post_json("/settings", {"settings": {"sound": True}}).status_code == 401


def test_nobody_reads_or_changes_anothers_games(new_member, visitor):
    ana = new_member("ana")
    ana.send(0, ["deal"])
    for other in (new_member("ben"), visitor):
        assert other.get("/api/v1/games/game-one").status_code == 404
        assert other.get("/replay/game-one").status_code == 404
        assert "game-one" not in other.get("/record/spider-1").text
        assert "game-one" not in download(other, "/account/export.json")
        assert other.send(1, ["undo"]).json()["actions"] == []
    assert ana.game()["actions"] == ["deal"]


def test_a_tab_that_outlives_its_login_saves_to_nobody_else(new_member):
    new_member("ben")
    browser = new_member("ana")
    browser.defaults["HTTP_X_ACCOUNT"] = browser.cookies["paciencia_account"].value
    assert browser.send(0, ["deal"]).status_code == 200
    browser.submit("/logout")
    assert browser.send(0, ["deal"]).status_code == 401
    browser.log_in("ben")
    assert browser.send(0, ["deal"]).status_code == 401


def test_everything_can_be_downloaded_and_the_csv_holds_no_formula(new_member):
    ana = new_member("ana", email="ana@example.org")
    ana.send(0, ["deal", "undo"], game="-1-1-1-1", deal="9" * 20)
    ana.send(0, ["deal", "deal"], game="12e45678", deal="9" * 20, branch_of="-1-1-1-1")
    text = download(ana, "/account/export.json")
    everything = json.loads(text)
    rows = list(csv.DictReader(io.StringIO(download(ana, "/account/games.csv"))))

    assert everything["account"]["email"] == "ana@example.org"
    assert [game["actions"] for game in everything["games"]] == [["deal", "undo"], ["deal", "deal"]]
    assert Account.objects.get().password not in text
    assert [(row["id"], row["branch_of"], row["deal"]) for row in rows] == [
        ("'-1-1-1-1", "", "#" + "9" * 20),
        ("'12e45678", "'-1-1-1-1", "#" + "9" * 20),
    ]


def test_a_download_is_read_in_whole_pages_as_it_is_sent(new_member, monkeypatch):
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    ana = new_member("ana")
    add_games(Account.objects.get(), "spider-1", ["deal"], 5)
    keys = list(StoredGame.objects.order_by("pk").values_list("key", flat=True))
    lines = ana.get("/account/games.csv").streaming_content
    _header, _first = next(lines), next(lines)
    # With a cursor left open, or all games read at once, the fourth would still be sent.
    StoredGame.objects.filter(key__in=(keys[1], keys[3])).delete()
    assert [it.split(b",")[0].decode().lstrip("'") for it in lines] == [keys[1], keys[2], keys[4]]


@pytest.mark.parametrize("path", ["/account/export.json", "/account/games.csv"])
def test_a_download_whose_login_has_ended_asks_for_it_again(new_member, visitor, path):
    new_member("ben")
    ana = new_member("ana")
    link = f"{path}?account={Account.objects.get(name='ana').tag}"
    assert f'href="{link}"' in ana.get("/account").text
    assert ana.get(link).streaming
    visitor.log_in("ana")
    visitor.submit("/account/password", password=PASSWORD, new_password=NEW)

    for address in (path, link):
        assert "Your login has ended" in ana.get(address, follow=True).text
    ana.log_in("ben")
    assert "Nothing was downloaded" in ana.get(link, follow=True).text


def test_games_are_deleted_a_few_at_a_time_and_a_sweep_finishes_the_job(new_member, monkeypatch):
    monkeypatch.setattr(deleting, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(deleting, "BATCHES_AT_ONCE", 3)
    ana, _ben = new_member("ana"), new_member("ben")
    for account in Account.objects.all():
        add_games(account, "spider-1", ["deal"], 13)
    with CaptureQueriesContext(connection) as queries:
        assert "within half an hour" in ana.submit("/account/delete", password=PASSWORD).text
    assert sum(it["sql"].startswith('DELETE FROM "paciencia_game"') for it in queries) == 3
    assert (ana.is_logged_in, StoredGame.objects.count()) == (False, 13 + 7)

    assert [expiry.remove_some(timezone.now()) for _ in range(3)] == [True, True, False]
    assert (Player.objects.get().account.name, StoredGame.objects.count()) == ("ben", 13)


def test_deleting_leaves_nothing_and_frees_the_name(new_member, put_daily, set_clock):
    set_clock("2031-03-10 12:00")
    ana = new_member("ana")
    ana.send(0, put_daily("2031-03-10"), deal="2031-03-10")
    assert len(json.loads(download(ana, "/account/export.json"))["account"]["daily_results"]) == 1
    ana.submit("/account/delete", password="wrong")
    assert ana.is_logged_in
    assert "is deleted" in ana.submit("/account/delete", password=PASSWORD).text

    kept = {model.__name__ for model in apps.get_models() if model.objects.exists()}
    assert kept == {"DailyBoard", "Attempt", "Permission", "ContentType"}
    assert ana.sign_up("ana").status_code == 302
