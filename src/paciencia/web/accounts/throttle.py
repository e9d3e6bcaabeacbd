"""Rate limits. They are kept in the database, so they hold across restarts and servers.

No limit on logging in is on a name alone, or a stranger could use it up for its owner.
"""

import ipaddress
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Final

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from paciencia.messages import Message, Plural
from paciencia.web import names
from paciencia.web.db import database
from paciencia.web.languages import translate
from paciencia.web.models import Account, Attempt
from paciencia.web.players.guests import browser_key

QUARTER_HOUR: Final = timedelta(minutes=15)
HOUR: Final = timedelta(hours=1)

logger = logging.getLogger(__name__)


class RateLimitError(ValidationError):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass(frozen=True, slots=True)
class Limit:
    subject: str
    tries: int
    period: timedelta

    @property
    def key(self) -> str:
        return salted_hmac(__name__, self.subject, algorithm="sha256").hexdigest()


def on_login(request: HttpRequest, name: str) -> list[Limit]:
    """A browser that has logged in before is not limited by wrong guesses from its network."""
    name, address, browser = names.key(name), network(request), browser_key(request)
    limits = [Limit(f"login {browser or address} {name}", 5, QUARTER_HOUR)]
    known = Account.objects.filter(name_key=name).values_list("known_browsers", flat=True).first()
    if browser not in (known or ()):
        limits.append(Limit(f"login from {address} {name}", 20, QUARTER_HOUR))
        limits.append(Limit(f"any login from {address}", 100, QUARTER_HOUR))
    return limits


def on_password_check(request: HttpRequest) -> list[Limit]:
    return [Limit(f"password in {request.session.session_key}", 5, QUARTER_HOUR)]


def on_sign_up(request: HttpRequest) -> list[Limit]:
    return [Limit(f"sign-up from {network(request)}", 20, HOUR)]


def on_reset(request: HttpRequest, email: str) -> list[Limit]:
    return [
        Limit(f"reset from {network(request)}", 10, HOUR),
        Limit(f"reset for {email.casefold()}", 3, HOUR),
    ]


def too_many_passwords(minutes: int) -> Message:
    return Plural(
        "too_many_passwords",
        "Too many wrong passwords. Try again in a minute.",
        "Too many wrong passwords. Try again in %(count)s minutes.",
        minutes,
    )


def too_many_sign_ups(minutes: int) -> Message:
    return Plural(
        "too_many_sign_ups",
        "Too many sign-ups from your network. Try again in a minute.",
        "Too many sign-ups from your network. Try again in %(count)s minutes.",
        minutes,
    )


def too_many_links(minutes: int) -> Message:
    return Plural(
        "too_many_links",
        "Too many links have been asked for. Try again in a minute.",
        "Too many links have been asked for. Try again in %(count)s minutes.",
        minutes,
    )


def spend(limits: list[Limit], refusal: Callable[[int], Message]) -> list[int]:
    """Count one try against each limit, or raise if any is used up. A refused try is not counted.

    It is counted before the password is checked, so that many at once cannot all slip through.
    """
    now = timezone.now()
    with database.exclusively(*(it.key for it in limits)):
        if seconds := math.ceil(max(map(wait, limits)).total_seconds()):
            message = refusal(math.ceil(seconds / 60))
            logger.warning("A rate limit was reached: %s.", message.code.replace("_", " "))
            raise RateLimitError(translate(message), seconds)
        return [Attempt.objects.create(key=it.key, expires_at=now + it.period).pk for it in limits]


def refund(tries: list[int]) -> None:
    Attempt.objects.filter(pk__in=tries).delete()


def charge(limit: Limit, tries: int) -> None:
    """Count what has already been used, whether or not the limit had room for it."""
    until = timezone.now() + limit.period
    Attempt.objects.bulk_create(Attempt(key=limit.key, expires_at=until) for _ in range(tries))


def wait(limit: Limit) -> timedelta:
    """Until the limit has room for another try. Rows that have run out are left to `expiry`."""
    now = timezone.now()
    counted = Attempt.objects.filter(key=limit.key, expires_at__gt=now)
    oldest = counted.order_by("-expires_at")[limit.tries - 1 :].first()
    return oldest.expires_at - now if oldest else timedelta()


def network(request: HttpRequest) -> str:
    """The client's IPv4 address, or its /64 of IPv6, since one household has all of that."""
    address = ipaddress.ip_address(request.META["REMOTE_ADDR"])
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
