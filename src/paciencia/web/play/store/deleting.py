"""Deleting a player with their games, while others go on playing."""

import time
from typing import Final

from django.db import transaction
from django.db.models import QuerySet

from paciencia.web.models import Player, StoredGame

GAMES_AT_ONCE: Final = 500


def delete_player(player: int) -> None:
    games = StoredGame.objects.filter(player=player).values_list("pk", flat=True)
    while batch := list(games[:GAMES_AT_ONCE]):
        began = time.monotonic()
        StoredGame.objects.filter(pk__in=batch).only("pk").delete()
        # SQLite's waiting writers only poll for the lock, so it must be free for much of the time.
        time.sleep((time.monotonic() - began) / 2)
    Player.objects.filter(pk=player).delete()


@transaction.atomic
def expire_guest(player: int, stale: QuerySet[Player]) -> bool:
    """Lock, and then see if they are still among the stale: they may just have come back."""
    list(Player.objects.filter(pk=player).select_for_update().values("pk"))
    list(StoredGame.objects.filter(player=player).select_for_update().order_by("pk").values("pk"))
    return bool(stale.filter(pk=player).delete()[0])
