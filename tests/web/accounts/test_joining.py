"""A guest's games become the account's."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.db.models.signals import pre_delete

from paciencia.web.accounts.joining import join
from paciencia.web.models import Account, Player, StoredGame
from paciencia.web.play.store import appending
from paciencia.web.players.guests import Guest
from tests.support.lines import winning_line


def logs(**which):
    return sorted(StoredGame.objects.filter(**which).values_list("actions", flat=True))


def test_games_join_at_sign_up_and_at_each_login_and_stay_with_the_account(new_visitor):
    first, second = new_visitor(), new_visitor()
    first.send(0, ["deal"])
    second.send(0, ["deal", "undo"], game="game-two")
    first.sign_up("ana")
    second.log_in("ana")

    assert second.send(1, ["undo"]).json()["action_count"] == 2
    assert first.game("game-two")["actions"] == ["deal", "undo"]
    assert Player.objects.get().guest_key is None
    first.submit("/logout")
    assert first.get("/api/v1/games/game-one").status_code == 404


@pytest.mark.parametrize(
    ("guests", "deal", "counted", "branches"),
    [
        ("deal", "1", ["deal undo"], []),
        ("deal undo", "1", ["deal undo"], []),
        ("deal undo redo", "1", ["deal undo redo"], []),
        ("deal deal", "1", ["deal undo"], ["deal deal"]),
        ("deal deal", "2", ["deal deal", "deal undo"], []),
    ],
)
def test_of_two_games_with_one_id_no_move_is_lost_and_none_counts_twice(
    new_member, visitor, guests, deal, counted, branches
):
    new_member("ana").send(0, ["deal", "undo"])
    visitor.send(0, guests.split(), deal=deal)
    visitor.log_in("ana")
    assert (logs(branch_of=None), logs(branch_of__isnull=False)) == (counted, branches)
    assert visitor.game()["actions"][:2] == ["deal", "undo"]


def test_the_guests_win_of_a_game_with_the_same_id_is_kept(new_member, visitor):
    line = winning_line("spider-1", 1)
    new_member("ana").send(0, ["deal", "undo"])
    visitor.send(0, line)
    visitor.log_in("ana")
    assert StoredGame.objects.get(branch_of=None).won_moves == len(line)


def test_a_win_that_arrives_during_a_login_is_not_lost(visitor, new_member, monkeypatch):
    line, replay = winning_line("spider-1", 1), appending._replay
    ana = new_member("ana")
    visitor.send(0, line[:-1])

    def log_in_meanwhile(*arguments):
        monkeypatch.setattr(appending, "_replay", replay)
        join(Player.objects.exclude(guest_key=None).get().guest_key, Account.objects.get())
        return replay(*arguments)

    monkeypatch.setattr(appending, "_replay", log_in_meanwhile)
    assert visitor.send(len(line) - 1, line[-1:]).status_code == 409
    assert ana.send(len(line) - 1, line[-1:]).json()["has_won"]
    assert StoredGame.objects.get().won_moves == len(line)


@pytest.mark.django_db(transaction=True)
def test_a_game_that_begins_as_a_login_removes_the_guest_is_not_lost(visitor, new_member):
    """On PostgreSQL, only a lock keeps this game from being deleted with the guest."""
    new_member("ana")
    visitor.send(0, ["deal"])
    guest, sent = Guest(Player.objects.exclude(guest_key=None).get().guest_key), []

    def begin_a_game():
        try:
            return visitor.send(0, ["deal", "undo"], game="game-two")
        finally:
            connection.close()

    def meanwhile(**_):
        sent.append(thread.submit(begin_a_game))
        wait(sent, timeout=0.5)  # It must be held up until the login is through.

    pre_delete.connect(meanwhile, Player)
    try:
        with ThreadPoolExecutor(1) as thread:
            join(guest.key, Account.objects.get())
    finally:
        pre_delete.disconnect(meanwhile, Player)
    assert (sent[0].result().status_code, logs()) == (200, ["deal", "deal undo"])
