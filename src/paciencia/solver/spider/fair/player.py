"""How hard Spider's fair player thinks, and what it has learned."""

import ctypes
from pathlib import Path
from typing import Any, Final, cast

import numpy as np

from paciencia.solver.kernels import Array, Record, field
from paciencia.solver.spider.fair.network import WEIGHTS

NETWORK_FILE: Final = Path(__file__).with_name("network.npy")
"""The weights of `network.py`, which `benchmarks/self_play.py` trains."""

_POSITIONS: Final = {1: 10_000, 2: 40_000, 4: 40_000}
"""By the number of suits. A time would make a hint vary."""


class Player(Record):
    level: int = field(np.int64)
    """0, 1 or 2, for one, two or four suits."""
    positions: int = field(np.int64)
    """How many a search reaches."""
    candidates: int = field(np.int64)
    """How many of those the network judges."""
    spread: int = field(np.int64)
    """What a candidate is charged for each doubling of those with the same breaks in rank."""
    trust: int = field(np.int64)
    """What a unit of the network's log odds is worth, in units of the quick cost."""
    network: Array[int] = field(np.int8, WEIGHTS)


def fill_in(player: Player, suits: int) -> None:
    player.level, player.positions = suits // 2, _POSITIONS[suits]
    player.candidates, player.spread, player.trust = player.positions // 6, 40, 5000
    as_array(player.network)[:] = np.load(NETWORK_FILE)


def as_array(numbers: Array[Any]) -> np.ndarray:
    """A field of a record, outside a kernel."""
    return np.ctypeslib.as_array(cast("ctypes.Array[Any]", numbers))
