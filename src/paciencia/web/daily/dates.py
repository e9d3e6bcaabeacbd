"""Which Daily is today's depends on where the player is. The time is always the server's."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone

from paciencia.errors import PacienciaError, quote
from paciencia.messages import Message

ZONE_COOKIE: Final = "paciencia_zone"
DAY: Final = timedelta(days=1)
DAYS_BACK: Final = 365
GRACE: Final = timedelta(hours=1)
"""A player who opens a board just before midnight may think before their first move."""

_FIRST_ZONE: Final = timedelta(hours=14)
_DATE: Final = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_zone_names = cache(available_timezones)


class NoSuchDailyError(PacienciaError):
    """This date has no board, or not yet."""


def zone_of(request: HttpRequest) -> tzinfo:
    """As the browser has reported it in a cookie. Failing that, UTC."""
    name = request.COOKIES.get(ZONE_COOKIE, "")
    return ZoneInfo(name) if name in _zone_names() else UTC


def today(zone: tzinfo) -> date:
    return timezone.now().astimezone(zone).date()


def latest_on_earth() -> date:
    return (timezone.now() + _FIRST_ZONE).date()


def earliest_to_deal() -> date:
    return timezone.now().date() - DAYS_BACK * DAY


def end_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + DAY, time(), zone).astimezone(UTC)


def ranked_until(day: date, zone: tzinfo) -> datetime | None:
    """By when a game that begins now must be won to be ranked. None for a board of the past."""
    return end_of(day + DAY, zone) if timezone.now() < end_of(day, zone) + GRACE else None


def is_date(deal: str) -> bool:
    """Where other games have a deal number, a Daily has its date."""
    return bool(_DATE.fullmatch(deal))


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text if is_date(text) else "")
    except ValueError as error:
        raise NoSuchDailyError(
            Message("not_a_date", "%(text)s is not a date such as 2026-12-31.", text=quote(text))
        ) from error


def read_date(text: str) -> date:
    """A date that has begun somewhere on Earth."""
    day = parse_date(text)
    if day > latest_on_earth():
        raise NoSuchDailyError(
            Message("future_date", "%(date)s has not begun anywhere yet.", date=day)
        )
    return day
