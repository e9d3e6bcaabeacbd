"""How hard Spider's fair player thinks, and what it has learned."""

import ctypes
from pathlib import Path
from typing import Any, Final, cast

import numpy as np

from paciencia.solver.kernels import Array, Record, field
from paciencia.solver.spider.fair.network import WEIGHTS

NETWORK_FILE: Final = Path(__file__).with_name("network.npy")
"""The weights of `network.py`, which `benchmarks/self_play.py` trains."""

_POSITIONS: Final = 40_000
"""A time would make a hint vary."""


class Player(Record):
    level: int = field(np.int64)
    """0, 1 or 2, for one, two or four suits."""
    positions: int = field(np.int64)
    """The most that a search reaches."""
    network: Array[int] = field(np.int8, WEIGHTS)


def fill_in(player: Player, suits: int) -> None:
    player.level, player.positions = suits // 2, _POSITIONS
    as_array(player.network)[:] = np.load(NETWORK_FILE)


def as_array(numbers: Array[Any]) -> np.ndarray:
    """A field of a record, outside a kernel."""
    return np.ctypeslib.as_array(cast("ctypes.Array[Any]", numbers))
