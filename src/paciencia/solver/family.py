"""What the solver needs from each family of rules."""

import importlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final

from paciencia.rules import Variant

FAMILIES: Final = ("dozen", "freecell", "klondike", "spider")
"""Those with a solver. Each is a folder here, with `weights.json` and a `FAMILY` in `plan.py`."""

Fitted = Mapping[str, Mapping[str, float]]
"""A variant's weights, by what `benchmarks/fit.py` fitted them for, and then by name."""


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    settings: Callable[[Variant, Fitted], Any]
    """Makes the record in which kernels find a variant's rules and weights."""
    entries: tuple[Callable[..., int], ...]
    """The kernels that a host can call. Each takes a `Job` and integers, and gives an outcome.

    Hosts know three by name. `solve` is required. `set_up` completes the settings, once, and
    `plan_fairly` is for games that hide cards. Any others are for tests and for fitting weights.
    """

    @property
    def weights_file(self) -> Path:
        return Path(__file__).parent / self.name / "weights.json"

    def fitted(self, variant: Variant) -> Fitted:
        weights: Fitted = json.loads(self.weights_file.read_text(encoding="utf-8"))[variant.id]
        return weights

    def entry(self, name: str) -> Callable[..., int] | None:
        return next((entry for entry in self.entries if entry.__name__ == name), None)


@cache
def find_family(name: str) -> Family | None:
    if name not in FAMILIES:
        return None
    family: Family = importlib.import_module(f"paciencia.solver.{name}.plan").FAMILY
    return family
