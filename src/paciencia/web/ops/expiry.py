"""Removing what nobody can come back for. Every server does it, and they need not agree who."""

import contextlib
import logging
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Final

from django.contrib.sessions.models import Session
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from paciencia.web.accounts import deletion
from paciencia.web.models import Attempt, Player, StoredGame
from paciencia.web.play import store
from paciencia.web.players import guests

EVERY_SECONDS: Final = 600
ROWS_AT_ONCE: Final = 200
"""So that no move waits long for the database."""
LONGEST_RATE_LIMIT: Final = timedelta(days=1)

logger = logging.getLogger(__name__)


class TrustedClock:
    """The time, but moving no more than two seconds for each second that the server runs.

    So a system clock that jumps ahead expires nothing early, and one that jumps back does not put
    expiry off for years. After the server has been off, this one catches up by degrees. It is kept
    in a file between starts.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._last: datetime | None = None
        self._read_at = time.monotonic()

    def now(self) -> datetime:
        elapsed = timedelta(seconds=time.monotonic() - self._read_at)
        system, last = timezone.now(), self._last or self._at_start()
        self._last = max(last - 2 * elapsed, min(system, last + 2 * elapsed))
        self._read_at += elapsed.total_seconds()
        with contextlib.suppress(OSError):
            self._file.write_text(self._last.isoformat())
        return min(system, self._last)

    def _at_start(self) -> datetime:
        with contextlib.suppress(OSError, ValueError):
            if (kept := datetime.fromisoformat(self._file.read_text())).tzinfo:
                return kept
        now = timezone.now()
        past = StoredGame.objects.filter(played_at__lte=now)
        return past.aggregate(last=Max("played_at"))["last"] or now


class Sweep:
    """A background job, which goes on until nothing is stale and then rests."""

    def __init__(self, clock: TrustedClock) -> None:
        self._clock = clock
        self._due = 0.0

    def __call__(self, workers: object) -> bool:
        if time.monotonic() < self._due:
            return False
        # Set first, so that a sweep which fails does not keep the other jobs waiting.
        self._due = time.monotonic() + EVERY_SECONDS
        if remove_some(self._clock.now()):
            self._due = 0.0
        return not self._due


def remove_some(now: datetime) -> bool:
    """False if nothing was stale at that time."""
    _remove_attempts()
    had_leftovers = deletion.delete_some_leftovers()
    logins = Session.objects.filter(expire_date__lte=now)
    batch = list(logins.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    sessions, _ = logins.filter(pk__in=batch).delete()
    cutoff = now - guests.LIFETIME
    found = _stale_guests(cutoff).values_list("pk", flat=True)[:ROWS_AT_ONCE]
    players = sum(store.expire_guest(player, _stale_guests(cutoff)) for player in found)
    if sessions or players:
        logger.info("Expired: guests %d, logins %d.", players, sessions)
    return bool(sessions or players or had_leftovers)


def _remove_attempts() -> None:
    """Those that have ended, and those made while the clock was ahead, which would not end."""
    now = timezone.now()
    Attempt.objects.filter(
        Q(expires_at__lte=now) | Q(expires_at__gt=now + LONGEST_RATE_LIMIT)
    ).delete()


def _stale_guests(cutoff: datetime) -> QuerySet[Player]:
    """A page view writes nothing, so a guest's last move is all that is known of them."""
    recent = StoredGame.objects.filter(player=OuterRef("pk"), played_at__gt=cutoff)
    return Player.objects.filter(~Exists(recent), guest_key__isnull=False, created_at__lte=cutoff)
