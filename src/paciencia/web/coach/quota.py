"""Each player's share of the solver. It is counted in the database, so it holds on every server."""

import contextlib
import math
import random
from dataclasses import dataclass, field

from django.http import HttpRequest

from paciencia.messages import Plural
from paciencia.web import limits
from paciencia.web.accounts import throttle
from paciencia.web.http import errors
from paciencia.web.players.owners import Member, owner_of


class OutOfTimeError(Exception):
    """This player has had their share for now."""

    def __init__(self, seconds: int) -> None:
        self.message = Plural(
            "solver_share_spent",
            "You have had your share of the solver. Try again in a minute.",
            "You have had your share of the solver. Try again in %(count)s minutes.",
            math.ceil(seconds / 60),
        )
        self.seconds = seconds


@dataclass(frozen=True, slots=True)
class Asker:
    """Whose share a search uses."""

    key: str
    """The account's or the guest's, or with no cookie the network's."""
    network: str | None = field(compare=False)
    """Guests also draw on a larger share for their network, which new cookies do not renew."""


def asker_of(request: HttpRequest) -> Asker:
    owner = owner_of(request)
    if isinstance(owner, Member):
        return Asker(owner.key, None)
    network = throttle.network(request)
    return Asker(owner.key if owner else network, network)


def check(asker: Asker, kind: str) -> None:
    if wait := max(map(throttle.wait, _limits(asker, kind))):
        raise OutOfTimeError(math.ceil(wait.total_seconds()))


def charge(asker: Asker, kind: str, seconds: float) -> None:
    """A fraction is counted as a chance of a whole second, so most searches write nothing."""
    if whole := math.floor(seconds + random.random()):
        # With a full disk, a search that goes uncounted is better than a hint that fails.
        with contextlib.suppress(*errors.DATABASE_ERRORS):
            for limit in _limits(asker, kind):
                throttle.charge(limit, whole)


def _limits(asker: Asker, kind: str) -> list[throttle.Limit]:
    shares = {asker.key: limits.SOLVER_SECONDS_PER_HOUR}
    if asker.network:
        shares[f"guests at {asker.network}"] = limits.SOLVER_SECONDS_PER_NETWORK
    return [
        throttle.Limit(f"solver for {who} {kind}", seconds, throttle.HOUR)
        for who, seconds in shares.items()
    ]
