"""Removing an abusive name."""

import pytest
from django.apps import apps

from paciencia.web.models import Account
from tests.support.members import PASSWORD

ACCOUNTS = "/admin/paciencia/account/"


@pytest.fixture
def staff(new_member):
    member = new_member("keeper")
    Account.objects.update(is_staff=True)
    return member


def page_of(name, action="change"):
    return f"{ACCOUNTS}{Account.objects.get(name=name).pk}/{action}/"


def test_the_only_way_in_is_the_sites_own_login(staff, visitor):
    assert visitor.get(ACCOUNTS, follow=True).redirect_chain[-1][0] == f"/login?next={ACCOUNTS}"
    visitor.submit("/admin/login/", username="keeper", password=PASSWORD)
    assert not visitor.is_logged_in
    assert visitor.log_in("keeper", next=ACCOUNTS).url == ACCOUNTS
    assert visitor.get(ACCOUNTS).status_code == 200


def test_other_members_can_neither_look_nor_act(staff, new_member):
    ana = new_member("ana")
    assert ana.get("/admin/", follow=True).status_code == 403
    ana.submit(page_of("keeper"), name="mud")
    ana.submit(page_of("keeper", "delete"), post="yes")
    assert Account.objects.filter(name="keeper").exists()


def test_log_out_logs_out_and_leaves_unsent_moves_in_the_browser(staff):
    assert 'action="/admin/logout/"' in staff.get(ACCOUNTS).text
    page = staff.submit("/admin/logout/").text
    assert ("You are logged out" in page, 'data-forget=""' in page) == (True, True)
    assert not staff.is_logged_in


def test_a_name_is_found_through_its_disguise(staff, new_member):
    disguised = "Big B\N{CYRILLIC SMALL LETTER A}D wolf"
    new_member(disguised, email="wolf@example.org")
    found = staff.get(ACCOUNTS, {"q": "bad"})
    assert [it.name for it in found.context["cl"].result_list] == [disguised]
    assert "example.org" not in found.text + staff.get(page_of(disguised)).text
    assert staff.get(ACCOUNTS, {"email__startswith": "w"}).status_code == 400


def test_a_new_name_is_the_one_to_log_in_by_and_frees_the_old(staff, new_member, visitor, caplog):
    rude = new_member("Rude")
    for name, cause in [("KEEPER", "Somebody has that name"), ("<b>", "letters, digits")]:
        assert cause in staff.submit(page_of("Rude"), name=name).text
    assert staff.submit(page_of("Rude"), name=" Player  7", is_staff="on").status_code == 302

    assert "Player 7" in rude.get("/account").text
    assert not Account.objects.get(name="Player 7").is_staff
    assert [visitor.log_in(it).status_code for it in ("Rude", "player 7")] == [200, 302]
    new_member("Rude")
    assert "keeper renamed account" in caplog.text


def test_deleting_takes_the_games_and_keeps_no_trace(staff, new_member, put_daily, set_clock):
    set_clock("2031-03-10 12:00")
    staff.log_in("keeper")
    rude = new_member("Rude")
    rude.send(0, put_daily("2031-03-10"), deal="2031-03-10")
    assert "Games: 1" in staff.get(page_of("Rude", "delete")).text
    assert staff.submit(page_of("Rude", "delete"), post="yes").status_code == 302

    assert not rude.is_logged_in
    rows = {model.__name__: model.objects.count() for model in apps.get_models()}
    assert [rows[it] for it in ("Player", "StoredGame", "Result", "LogEntry")] == [1, 0, 0, 0]


@pytest.mark.parametrize("rest", ["?q=%00", "?name=%00", "?o=9&p=x", "%00/change/", "9" * 30 + "/"])
def test_a_mangled_address_is_no_server_error(staff, rest):
    assert staff.get(ACCOUNTS + rest, follow=True).status_code in (200, 400, 404)
