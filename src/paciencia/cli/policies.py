"""Finding the function that `survey --policy` names."""

import runpy
import sys
import traceback
from importlib import import_module
from pathlib import Path

from paciencia.cli.parameters import BadInput
from paciencia.errors import quote
from paciencia.library.searches import Policy, advise


def load_policy(text: str) -> Policy:
    """From `fair`, `FILE.py:FUNCTION` or `MODULE:FUNCTION`. This runs the user's code."""
    if text == "fair":
        return advise
    place, _, name = text.rpartition(":")
    if not place or not name.isidentifier():
        raise BadInput(
            f"{quote(text)} names no policy. Give FILE.py:FUNCTION, MODULE:FUNCTION or fair."
        )
    policy: Policy | None = _names_in(place).get(name)
    if not callable(policy):
        raise BadInput(f"{place} has no function called {name}.")
    return policy


def _names_in(place: str) -> dict[str, Policy]:
    is_file = place.endswith(".py")
    if is_file and not Path(place).is_file():
        raise BadInput(f"{place}: No such file.")
    # As Python itself does for a script or for -m. Workers inherit the path.
    sys.path.insert(0, str(Path(place).resolve().parent if is_file else Path.cwd()))
    try:
        # A file is not imported, so its functions travel whole, to machines that lack it.
        return runpy.run_path(place) if is_file else vars(import_module(place))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [it for it in frames if it.filename != __file__ and Path(it.filename).is_file()]
        where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
        raise BadInput(f"{place} cannot be loaded: {error!r}{where}") from error
