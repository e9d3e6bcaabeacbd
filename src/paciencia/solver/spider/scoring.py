"""What the features of a Spider position cost, as tables made from the fitted weights.

Most of a score comes from the *joints* of the columns, where a card lies on another or on the
ground. Each joint has a cost, and adds to its column's *mess*. The cost of mess levels off, so a
search prefers one ruined column and one nearly clear to two middling ones.
"""

from collections.abc import Mapping
from typing import Final, cast

import numpy as np

from paciencia.solver.records import Array, Record, field
from paciencia.solver.spider.board import CARDS, COLUMNS, DOWN, FACES, KING

STAGES: Final = 6
"""Costs differ by the number of deals left, from none to five."""

_BREAK_MESS: Final = 8
_MOST_MESS: Final = 3 * _BREAK_MESS


class Scoring(Record):
    joint_cost: Array[int] = field(np.int16, DOWN * FACES)
    """This and the next two are indexed by `FACES * upper face + lower face`."""
    joint_mess: Array[int] = field(np.int8, DOWN * FACES)
    joint_ahead: Array[int] = field(np.int8, DOWN * FACES)
    """The cost, usually below zero, of this being a joint that the next deal will make."""
    mess: Array[int] = field(np.int16, CARDS * _MOST_MESS + 1)
    empty: Array[int] = field(np.int16, COLUMNS + 1)
    """By the number of empty columns."""
    move: int = field(np.int32)
    suit: int = field(np.int32)
    """Each suit that has not been collected."""
    variety: int = field(np.int32)
    """Taken off for each rank, Aces aside, that shows among the top cards."""
    echo: int = field(np.int32)
    """Each doubling of the positions met with the same breaks in rank."""
    patience: int = field(np.int32)
    """Not a cost: the layers that a beam goes on for without meeting a better position."""


def scorings(fitted: Mapping[str, float]) -> Array[Scoring]:
    """Tables for each stage. A weight with a `_per_deal` twin changes with the deals left."""
    tables = np.zeros(STAGES, Scoring.dtype)
    for deals, table in enumerate(tables):
        w = {name: fitted[name] + deals * fitted.get(f"{name}_per_deal", 0) for name in fitted}
        table["joint_cost"], table["joint_mess"], table["joint_ahead"] = _joint_tables(w)
        breaks = np.arange(len(table["mess"])) / _BREAK_MESS
        table["mess"] = np.rint(w["mess"] * breaks / (breaks + max(w["mess_halfway"], 1) / 10))
        empty = np.arange(COLUMNS + 1)
        table["empty"] = -np.rint(
            w["empty"] * empty + w["first_empty"] * (empty > 0) + w["second_empty"] * (empty > 1)
        )
        table["suit"], table["variety"] = round(w["suit"]), round(w["variety"])
        for name in ("move", "echo", "patience"):
            table[name] = max(round(w[name]), 1)
    return cast(Array[Scoring], tables)


def _joint_tables(w: Mapping[str, float]) -> np.ndarray:
    # Some weights are divided here so that all are of a size, which suits the fitting.
    upper, lower = np.ogrid[:DOWN, :FACES]
    rank, lower_rank = upper & 15, lower & 15
    is_king, on_ground, on_hidden = rank == KING, lower == 0, lower >= DOWN
    in_rank, in_suit = lower_rank == rank + 1, lower & ~DOWN == upper + 1
    off_suit, broken = in_rank & ~in_suit, ~in_rank & ~on_ground
    rise = (rank - lower_rank) / 10
    cost = (
        on_ground * ~is_king * (w["ground"] + w["ground_low"] * (KING - rank) / 10)
        + on_ground * is_king * w["ground_king"]
        + off_suit * w["off_suit"]
        + in_rank * on_hidden * w["hidden_in_rank"]
        + broken * (w["break"] + w["break_king"] * is_king + w["break_hidden"] * on_hidden)
        + broken
        * np.where(rise < 0, -rise * w["falling_gap"], w["rising"] + rise * w["rising_gap"])
    )
    mess = np.where(
        in_rank,
        (off_suit | on_hidden) * w["mess_off_suit"] / 4,
        _BREAK_MESS + is_king * w["mess_king"] / 2,
    )
    ahead = -in_suit.astype(int) * w["ahead_in_suit"] - off_suit * w["ahead_off_suit"]
    return np.rint([cost, mess.clip(0, _MOST_MESS), ahead.clip(-127, 127)]).reshape(3, -1)
