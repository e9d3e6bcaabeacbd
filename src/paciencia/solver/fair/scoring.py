"""What a Spider position is worth to a player who cannot see the hidden cards.

The tables have the form that the beam's have (`spider/scoring.py`), with other features: how many
cards are hidden and under what, in place of what they are. `long_view` adds what is too slow to
keep up move by move.
"""

from collections.abc import Mapping
from typing import Final, cast

import numpy as np

from paciencia.solver.compiling import routine
from paciencia.solver.records import Array, Record, field
from paciencia.solver.spider.board import (
    ACE,
    BLANK,
    COLUMNS,
    DOWN,
    FACES,
    GROUND,
    HIDDEN,
    KING,
    Board,
    Layout,
)
from paciencia.solver.spider.scoring import STAGES, Scoring

_BREAK_MESS: Final = 8


class Outlook(Record):
    trust: int = field(np.int32)
    """Out of 256: how much the moves after a card turns up count towards a line's cost."""
    run: Array[int] = field(np.int16, KING + 1)
    """By the length of a run in suit."""
    free_run: Array[int] = field(np.int16, KING + 1)
    """The same, added for a run at the top of its column."""
    hidden: Array[int] = field(np.int16, 8)
    """By the number of cards face down in a column."""


@routine
def long_view(layout: Layout, outlook: Outlook, board: Board) -> int:
    cost = 0
    for column in range(COLUMNS):
        card, length, is_free = board.top[column], 0, True
        while card < GROUND:
            link = board.under[card]
            length += 1
            if layout.face[link] != layout.face[card] + 1:
                cost += outlook.run[length] + is_free * outlook.free_run[length]
                length, is_free = 0, False
            card = link
        hidden = 0
        while card != GROUND:
            hidden, card = hidden + 1, board.under[card & ~HIDDEN]
        cost += outlook.hidden[min(hidden, 7)]
    return cost


def tables(fitted: Mapping[str, float]) -> tuple[Array[Scoring], Array[Outlook]]:
    """For play at each stage, and then for getting ready to deal.

    A weight changes with the deals left by its `_per_deal` twin, and by its `_dealing` twin.
    """
    scorings, outlooks = np.zeros(2 * STAGES, Scoring.dtype), np.zeros(2 * STAGES, Outlook.dtype)
    for index, (scoring, outlook) in enumerate(zip(scorings, outlooks, strict=True)):
        dealing, deals = divmod(index, STAGES)
        w = {
            name: weight
            + (deals - 2) * fitted.get(f"{name}_per_deal", 0)
            + dealing * fitted.get(f"{name}_dealing", 0)
            + (deals == 0) * fitted.get(f"{name}_last", 0)
            for name, weight in fitted.items()
        }
        scoring["joint_cost"], scoring["joint_mess"], scoring["joint_ahead"] = _joint_tables(w)
        breaks = np.arange(len(scoring["mess"])) / _BREAK_MESS
        scoring["mess"] = np.rint(
            3 * w["mess"] * breaks / (breaks + max(w["mess_halfway"], 1) / 10)
        )
        empty = np.arange(COLUMNS + 1)
        scoring["empty"] = -np.rint(
            w["empty"] * empty + w["first_empty"] * (empty > 0) + w["second_empty"] * (empty > 1)
        )
        scoring["suit"], scoring["variety"] = round(3 * w["suit"]), round(w["variety"])
        scoring["move"], scoring["echo"] = max(round(w["move"] / 4), 1), max(round(w["echo"]), 1)
        lengths = np.arange(KING + 1)
        outlook["trust"] = np.clip(round(4 * w["trust"]), 16, 256)
        outlook["run"] = -np.rint(w["long_run"] * lengths * (lengths - 1) / 50)
        outlook["free_run"] = -np.rint(w["free_run"] * np.maximum(lengths - 1, 0) / 5)
        hidden = np.arange(8)
        outlook["hidden"] = np.rint(w["any_hidden"] * (hidden > 0) + w["deep"] * hidden**2 / 10)
    return cast(Array[Scoring], scorings), cast(Array[Outlook], outlooks)


def _joint_tables(w: Mapping[str, float]) -> np.ndarray:
    upper, lower = np.ogrid[:DOWN, :FACES]
    rank, lower_rank = upper & 15, lower & 15
    is_king, is_seen = rank == KING, rank != BLANK
    on_ground, on_hidden = lower == 0, lower >= DOWN
    in_rank = (lower_rank == rank + 1) & ~on_hidden
    off_suit, broken = in_rank & (lower != upper + 1), ~in_rank & ~on_ground & ~on_hidden
    lowness, rise = is_seen * (7 - rank) / 10, (rank - lower_rank) / 10
    cost = (
        on_ground * np.where(is_king, w["ground_king"], w["ground"] + w["ground_low"] * lowness)
        + on_hidden * (2 * w["hidden"] + is_king * w["hidden_king"] + w["hidden_low"] * lowness)
        + off_suit * (w["off_suit"] + w["off_suit_low"] * lowness)
        + broken * (w["break"] + w["break_king"] * is_king + w["break_low"] * lowness)
        + broken * (lower_rank == ACE) * w["break_on_ace"]
        + broken
        * np.where(rise < 0, -rise * w["falling_gap"], w["rising"] + rise * w["rising_gap"])
    )
    mess = (
        off_suit * w["mess_off_suit"] / 4
        + broken * _BREAK_MESS
        + on_hidden * w["mess_hidden"] / 4
        + is_king * ~on_ground * w["mess_king"] / 2
        + is_king * on_ground * w["mess_ground_king"] / 4
    )
    # In the beam this table is for the card that the next deal will bring. Here, any card.
    top = (
        (lower_rank == ACE) * w["top_ace"]
        + (lower_rank == KING) * w["top_king"]
        + (lower_rank == BLANK) * w["top_blank"]
        + 0 * upper
    )
    return np.rint([cost, mess.clip(0, 3 * _BREAK_MESS), top.clip(-127, 127)]).reshape(3, -1)
