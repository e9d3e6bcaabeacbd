"""What the coach knows of each family of games, in a module named after it. A family needs none."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from paciencia.coach.casual import CasualPlayer


@cache
def casual_player(family: str) -> CasualPlayer | None:
    name = f"{__name__}.{family}"
    return import_module(name).Player() if find_spec(name) else None
