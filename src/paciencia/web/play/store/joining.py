"""A guest's games become an account's."""

import secrets
from typing import Final

from django.db import transaction
from django.db.models import Q

from paciencia.web.models import Account, Player, StoredGame

_PROGRESS: Final = ("actions", "action_count", "snapshot", "was_left", "played_at")
_ENDING: Final = ("ends_at", "won_at", "won_moves", "won_clock_ms", "won_score", "won_helped")


@transaction.atomic
def hand_over(guest_key: str, account: Account) -> None:
    # Locked, so that on PostgreSQL no move slips in between reading a game and replacing it.
    players = Player.objects.filter(Q(guest_key=guest_key) | Q(pk=account.player_id))
    guests = [it for it in players.order_by("pk").select_for_update() if it.guest_key]
    ours = StoredGame.objects.filter(player=account.player_id)
    for guest in guests:
        for game in guest.games.filter(key__in=ours.values("key")).select_for_update(of=("self",)):
            _merge(game, ours.select_for_update().get(key=game.key))
        guest.games.update(player=account.player_id)
        guest.delete()


def _merge(arriving: StoredGame, resident: StoredGame) -> None:
    """Two games have one id. Keep every move of both, and count one game once."""
    arriving.key = secrets.token_hex(12)
    if any(getattr(arriving, it) != getattr(resident, it) for it in ("variant", "deal", "board")):
        arriving.save(update_fields=["key"])
        return
    trunk = resident.branch_of or resident
    arriving.branches.update(branch_of=trunk)
    if _continues(arriving, resident):
        _copy(_PROGRESS, arriving, resident)
        resident.clock_ms = max(resident.clock_ms, arriving.clock_ms)
    for game in {resident, trunk}:
        game.has_moved |= arriving.has_moved
        game.was_reviewed |= arriving.was_reviewed
        if game.won_at is None and (arriving.won_at or arriving.played_at >= game.played_at):
            _copy(_ENDING, arriving, game)
        game.save()
    if _continues(resident, arriving):
        arriving.delete()
    else:
        arriving.branch_of = trunk
        arriving.save(update_fields=["key", "branch_of"])


def _copy(fields: tuple[str, ...], source: StoredGame, target: StoredGame) -> None:
    for field in fields:
        setattr(target, field, getattr(source, field))


def _continues(game: StoredGame, start: StoredGame) -> bool:
    return game.actions.split()[: start.action_count] == start.actions.split()
