"""A guest's games become the account's."""

import secrets
from typing import Final

from django.db import transaction
from django.db.models import Q

from paciencia.web.models import Account, Player, StoredGame
from paciencia.web.players.guests import Guest
from paciencia.web.players.owners import Member

BROWSERS_KNOWN: Final = 10
_ENDING: Final = ("ends_at", "won_at", "won_moves", "won_clock_ms", "won_score", "won_helped")


@transaction.atomic
def join(guest: Guest, account: Account) -> None:
    # Locked, so that on PostgreSQL no move slips in between reading a game and replacing it.
    players = Player.objects.filter(Q(guest_key=guest.key) | Q(pk=account.player_id))
    for player in players.order_by("pk").select_for_update():
        if player.guest_key:
            _hand_over(player, account)
    others = [key for key in account.known_browsers if key != guest.key]
    account.known_browsers = [guest.key, *others][:BROWSERS_KNOWN]
    account.save(update_fields=["known_browsers"])


def _hand_over(guest: Player, account: Account) -> None:
    ours = Member(account).games()
    for game in guest.games.filter(key__in=ours.values("key")).select_for_update(of=("self",)):
        _make_room(game, ours.select_for_update().get(key=game.key))
    guest.games.update(player=account.player_id)
    guest.delete()


def _make_room(arriving: StoredGame, resident: StoredGame) -> None:
    """Two games have one id. Keep every move of both, and count one game once."""
    arriving.key = secrets.token_hex(12)
    if any(getattr(arriving, it) != getattr(resident, it) for it in ("variant", "deal", "board")):
        arriving.save(update_fields=["key"])
        return
    trunk = resident.branch_of or resident
    arriving.branches.update(branch_of=trunk)
    if _continues(arriving, resident):
        for field in ("actions", "action_count", "snapshot", "was_left", "played_at"):
            setattr(resident, field, getattr(arriving, field))
        resident.clock_ms = max(resident.clock_ms, arriving.clock_ms)
    for game in {resident, trunk}:
        game.has_moved |= arriving.has_moved
        if game.won_at is None and (arriving.won_at or arriving.played_at >= game.played_at):
            for field in _ENDING:
                setattr(game, field, getattr(arriving, field))
        game.save()
    if _continues(resident, arriving):
        arriving.delete()
    else:
        arriving.branch_of = trunk
        arriving.save(update_fields=["key", "branch_of"])


def _continues(game: StoredGame, start: StoredGame) -> bool:
    return game.actions.split()[: start.action_count] == start.actions.split()
