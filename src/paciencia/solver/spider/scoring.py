"""How far a Spider position looks from a win. Scores choose what a beam keeps, and prove nothing.

Most of a score comes from the *joints* of the columns, where one card lies on another. Each
joint has a cost, and adds to its column's *mess*. The cost of mess levels off, so a search
prefers one ruined column and one nearly clear to two middling ones.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np

from paciencia.solver.records import Array, Record, field
from paciencia.solver.spider.board import CARDS, COLUMNS, DOWN, FACES, KING

STAGES: Final = 6
"""Scores differ by the number of deals left, from none to five."""

_BREAK_MESS: Final = 8
_MOST_MESS: Final = 3 * _BREAK_MESS


class Scoring(Record):
    joint_cost: Array[int] = field(np.int16, DOWN * FACES)
    """This and the next two are indexed by `FACES * upper face + lower face`."""
    joint_mess: Array[int] = field(np.int8, DOWN * FACES)
    joint_ahead: Array[int] = field(np.int8, DOWN * FACES)
    """The cost of this being the joint that the next deal will make."""
    mess: Array[int] = field(np.int16, CARDS * _MOST_MESS + 1)
    empty: Array[int] = field(np.int16, COLUMNS + 1)
    move: int = field(np.int32)
    suit: int = field(np.int32)
    variety: int = field(np.int32)
    echo: int = field(np.int32)
    patience: int = field(np.int32)


def scorings(weights: Mapping[str, float]) -> Array[Scoring]:
    """Tables for each stage. A weight with a `_per_deal` twin changes with the deals left."""
    tables = np.zeros(STAGES, Scoring.dtype)
    for deals, table in enumerate(tables):
        w = {
            name: value + deals * weights.get(name + "_per_deal", 0)
            for name, value in weights.items()
        }
        table["joint_cost"], table["joint_mess"], table["joint_ahead"] = _joints(w)
        breaks = np.arange(len(table["mess"])) / _BREAK_MESS
        table["mess"] = np.rint(w["mess"] * breaks / (breaks + max(w["mess_halfway"], 1) / 10))
        empty = np.arange(COLUMNS + 1)
        table["empty"] = np.rint(
            -w["first_empty"] * (empty > 0) - w["second_empty"] * (empty > 1) - w["empty"] * empty
        )
        for name in ("move", "suit", "variety", "echo", "patience"):
            table[name] = max(round(w[name]), 1) if name in ("move", "patience") else round(w[name])
    return tables


def _joints(w: Mapping[str, float]) -> np.ndarray:
    upper, lower = np.ogrid[:DOWN, :FACES]
    rank, lower_rank = upper & 15, lower & 15
    on_ground, hidden = lower == 0, lower >= DOWN
    in_rank = lower_rank == rank + 1
    in_suit = (lower & ~DOWN) == upper + 1
    is_king = rank == KING
    broken = ~in_rank & ~on_ground
    cost = (
        on_ground * ~is_king * (w["ground"] + w["ground_low"] * (KING - rank) / 10)
        + on_ground * is_king * w["ground_king"]
        + (in_rank & ~in_suit) * w["off_suit"]
        + (in_rank & hidden) * w["hidden_in_rank"]
        + broken * (w["break"] + w["break_king"] * is_king + w["break_hidden"] * hidden)
        + broken * (rank >= lower_rank) * (w["rising"] + w["rising_gap"] * (rank - lower_rank) / 10)
        + broken * (rank < lower_rank) * w["falling_gap"] * (lower_rank - rank) / 10
    )
    mess = (broken | on_ground) * (_BREAK_MESS + is_king * w["mess_king"] / 2) + (
        in_rank & (~in_suit | hidden)
    ) * w["mess_off_suit"] / 4
    ahead = -(in_suit * w["ahead_in_suit"] + (in_rank & ~in_suit) * w["ahead_off_suit"])
    return np.rint([cost, np.clip(mess, 0, _MOST_MESS), np.clip(ahead, -127, 127)]).reshape(3, -1)
