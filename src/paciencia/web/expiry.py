"""Removing what nobody can come back for. Every server does it, and they need not agree who."""

import logging
import time
from datetime import datetime
from typing import Final

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from paciencia.web import guests
from paciencia.web.models import Attempt, Player, StoredGame
from paciencia.web.workers import Workers

EVERY_SECONDS: Final = 600
ROWS_AT_ONCE: Final = 200
"""So that no move waits long for the database."""

logger = logging.getLogger(__name__)
_due = 0.0


def sweep(workers: Workers) -> bool:
    """A chore, which goes on until nothing is stale and then rests."""
    global _due
    if time.monotonic() < _due:
        return False
    # Set first, so that a sweep which fails does not keep the other chores waiting.
    _due = time.monotonic() + EVERY_SECONDS
    if remove_some():
        _due = 0.0
    return not _due


def remove_some() -> bool:
    """False if nothing was stale."""
    now = timezone.now()
    _remove(Attempt.objects.filter(expires_at__lte=now))
    logins = Session.objects.filter(expire_date__lte=now)
    sessions = _remove(
        logins.filter(pk__in=list(logins.values_list("pk", flat=True)[:ROWS_AT_ONCE]))
    )
    cutoff = now - guests.LIFETIME
    found = _stale_guests(cutoff).values_list("pk", flat=True)[:ROWS_AT_ONCE]
    players = sum(_remove_guest(player, cutoff) for player in found)
    if sessions or players:
        logger.info("Expired: guests %d, logins %d.", players, sessions)
    return bool(sessions or players)


def _stale_guests(cutoff: datetime) -> QuerySet[Player]:
    """A page view writes nothing, so a guest's last move is all that is known of them."""
    recent = StoredGame.objects.filter(player=OuterRef("pk"), played_at__gt=cutoff)
    return Player.objects.filter(~Exists(recent), guest_key__isnull=False, created_at__lte=cutoff)


@transaction.atomic
def _remove_guest(player: int, cutoff: datetime) -> bool:
    """Lock, and then look again: they may have come back this very moment."""
    list(Player.objects.filter(pk=player).select_for_update().values("pk"))
    list(StoredGame.objects.filter(player=player).select_for_update().order_by("pk").values("pk"))
    return bool(_remove(_stale_guests(cutoff).filter(pk=player)))


def _remove(rows: QuerySet[Attempt] | QuerySet[Session] | QuerySet[Player]) -> int:
    return rows.delete()[0]
