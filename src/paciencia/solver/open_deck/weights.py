"""Fitted weights as kernels have them."""

import random
from collections.abc import Mapping
from typing import Any, Final, cast

from paciencia.solver.kernels import Array
from paciencia.solver.open_deck.sweeps import AnyWeights, W

VARIATIONS: Final = 64
_TOTAL: Final = 200


def scale_into(weights: AnyWeights, fitted: Mapping[str, float]) -> None:
    """Only the ratios of weights matter, and small ones keep the queues short."""
    scale = _TOTAL / sum(map(abs, fitted.values()))
    for name, _ in cast(Any, weights)._fields_:
        setattr(weights, name, round(scale * fitted[name]))


def vary_into(variations: Array[W], fitted: Mapping[str, float]) -> None:
    """Fill a row of weights with variations of these, at random but always the same."""
    chance = random.Random(0)
    for index in range(VARIATIONS):
        varied = {name: it * chance.uniform(0.5, 1.5) for name, it in fitted.items()}
        scale_into(variations[index], varied)
