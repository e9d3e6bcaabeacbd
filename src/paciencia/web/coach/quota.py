"""Each player's share of the solver. It is counted in the database, so it holds on every server."""

import contextlib
import math
import random

from paciencia.web import limits
from paciencia.web.accounts import throttle
from paciencia.web.http import errors
from paciencia.web.players.owners import Asker


class OutOfTimeError(Exception):
    """This player has had their share for now."""

    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        when = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"You have had your share of the solver. Try again in {when}.")
        self.seconds = seconds


def check(asker: Asker, lane: str) -> None:
    if wait := max(map(throttle.wait, _limits(asker, lane))):
        raise OutOfTimeError(math.ceil(wait.total_seconds()))


def charge(asker: Asker, lane: str, seconds: float) -> None:
    """A fraction is counted as a chance of a whole second, so most searches write nothing."""
    if whole := math.floor(seconds + random.random()):
        # With a full disk, a search that goes uncounted is better than a hint that fails.
        with contextlib.suppress(*errors.ERRORS):
            for limit in _limits(asker, lane):
                throttle.charge(limit, whole)


def _limits(asker: Asker, lane: str) -> list[throttle.Limit]:
    shares = {asker.key: limits.SOLVER_SECONDS_PER_HOUR}
    if asker.network:
        shares[f"guests at {asker.network}"] = limits.SOLVER_SECONDS_PER_NETWORK
    return [
        throttle.Limit(f"solver for {who} {lane}", seconds, throttle.HOUR)
        for who, seconds in shares.items()
    ]
