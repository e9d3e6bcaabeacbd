"""Deleting a player with their games, while others go on playing."""

import time
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from paciencia.web.models import Player, StoredGame

GAMES_AT_ONCE: Final = 500
BATCHES_AT_ONCE: Final = 10
"""So that a request is answered in a second or two. The sweep for stale rows does the rest."""


def delete_player(player: int) -> bool:
    """False if they have more games than can go at once."""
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


@transaction.atomic
def expire_guest(player: int, stale: QuerySet[Player]) -> bool:
    """Lock, and then see if they are still among the stale: they may just have come back."""
    list(Player.objects.filter(pk=player).select_for_update().values("pk"))
    list(StoredGame.objects.filter(player=player).select_for_update().order_by("pk").values("pk"))
    return bool(stale.filter(pk=player).delete()[0])
