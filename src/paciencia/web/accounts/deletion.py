"""Deleting an account, which may have 100,000 games, while others go on playing."""

import time
from typing import Final

from paciencia.web.models import Account, Player, StoredGame

GAMES_AT_ONCE: Final = 500


def delete_account(account: Account) -> None:
    """The account goes first, which ends its logins and frees its name. Its games follow."""
    Account.objects.filter(pk=account.pk).delete()
    _delete_player(account.player_id)


def finish_interrupted() -> None:
    """A player who is neither a guest nor an account is left from a server that stopped midway."""
    for player in Player.objects.filter(guest_key=None, account=None).values_list("pk", flat=True):
        _delete_player(player)


def _delete_player(player: int) -> None:
    games = StoredGame.objects.filter(player=player).values_list("pk", flat=True)
    while batch := list(games[:GAMES_AT_ONCE]):
        began = time.monotonic()
        StoredGame.objects.filter(pk__in=batch).only("pk").delete()
        # SQLite's waiting writers only poll for the lock, so it must be free for much of the time.
        time.sleep((time.monotonic() - began) / 2)
    Player.objects.filter(pk=player).delete()
