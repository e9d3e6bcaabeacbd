"""Deleting an account, which may have 100,000 games, while others go on playing.

The account goes at once, with its logins, name and results. That leaves a player who is neither a
guest nor an account, and whose games are deleted in batches.
"""

import time
from typing import Final

from paciencia.web.models import Account, Player, StoredGame

GAMES_AT_ONCE: Final = 500
BATCHES_AT_ONCE: Final = 10
"""So that the request is answered in a second or two. The sweep for stale rows does the rest."""


def delete_account(account: Account) -> bool:
    """Whether all of its games have gone already."""
    Account.objects.filter(pk=account.pk).delete()
    return _delete_player(account.player_id)


def delete_some_leftovers() -> bool:
    """False if there were none."""
    player = Player.objects.filter(guest_key=None, account=None).first()
    if player:
        _delete_player(player.pk)
    return player is not None


def _delete_player(player: int) -> bool:
    games = StoredGame.objects.filter(player=player).values_list("pk", flat=True)
    for _ in range(BATCHES_AT_ONCE):
        began, batch = time.monotonic(), list(games[:GAMES_AT_ONCE])
        StoredGame.objects.filter(pk__in=batch).only("pk").delete()
        if len(batch) < GAMES_AT_ONCE:
            Player.objects.filter(pk=player).delete()
            return True
        # SQLite's waiting writers only poll for the lock, so it must be free for much of the time.
        time.sleep((time.monotonic() - began) / 2)
    return False
