"""Fitted weights as kernels have them."""

import random
from collections.abc import Mapping
from typing import Final

from paciencia.solver.kernels import Array
from paciencia.solver.open_deck.sweeps import W

VARIATIONS: Final = 64


def scale_into(weights: object, fitted: Mapping[str, float], total: int) -> None:
    """Only the ratios of weights matter, and small ones keep the queues short."""
    scale = total / sum(map(abs, fitted.values()))
    for name in fitted:
        setattr(weights, name, round(scale * fitted[name]))


def vary_into(variations: Array[W], fitted: Mapping[str, float], total: int) -> None:
    """Fill a row of weights with variations of these, at random but always the same."""
    chance = random.Random(0)
    for index in range(VARIATIONS):
        varied = {name: it * chance.uniform(0.5, 1.5) for name, it in fitted.items()}
        scale_into(variations[index], varied, total)
