"""Each player's share of the solver. It is counted in the database, so it holds on every server."""

import math
import random

from paciencia.web import limits
from paciencia.web.accounts import throttle


class OutOfTimeError(Exception):
    """This player has had their share for now."""

    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        when = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"You have had your share of the solver. Try again in {when}.")
        self.seconds = seconds


def check(spender: str) -> None:
    if wait := throttle.wait(_limit(spender)):
        raise OutOfTimeError(math.ceil(wait.total_seconds()))


def charge(spender: str, seconds: float) -> None:
    """A fraction is counted as a chance of a whole second, so most searches write nothing."""
    if whole := math.floor(seconds + random.random()):
        throttle.charge(_limit(spender), whole)


def _limit(spender: str) -> throttle.Limit:
    return throttle.Limit(f"solver for {spender}", limits.SOLVER_SECONDS_PER_HOUR, throttle.HOUR)
