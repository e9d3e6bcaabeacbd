"""How good a position looks when a card has just turned up, before it is known which."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from paciencia.solver.bits import count_bits
from paciencia.solver.kernels import Record, field, helper, routine
from paciencia.solver.klondike.board import Board, Layout, empty_columns, tops
from paciencia.solver.klondike.masks import (
    ALL_CARDS,
    KINGS,
    both,
    children,
    either,
    lower_in_rank,
    safe_home,
    wanted_home,
)

_LOW: Final = lower_in_rank(4 * 4)
"""Aces to Fours."""
_HIGH: Final = ~lower_in_rank(4 * 9)
"""Tens to Kings."""


class Style(Record):
    """How a fair line is chosen. `benchmarks/fit.py` chooses the weights."""

    play_outs: int = field(np.int32)
    """In each round of choosing. A time would make a hint vary."""
    positions: int = field(np.int32)
    """After which the player of those games gives up looking for a turn."""
    patience: int = field(np.int32)
    """The positions that it goes through although it has found one."""

    depth: float = field(np.float64)
    last_in_column: float = field(np.float64)
    in_stock: float = field(np.float64)
    low_in_stock: float = field(np.float64)
    high_in_stock: float = field(np.float64)
    king_in_stock: float = field(np.float64)
    in_reach: float = field(np.float64)
    low_in_reach: float = field(np.float64)
    playable: float = field(np.float64)
    any_playable: float = field(np.float64)
    home: float = field(np.float64)
    unsafe_home: float = field(np.float64)
    empty: float = field(np.float64)
    empty_for_king: float = field(np.float64)
    free_base: float = field(np.float64)
    base_in_two: float = field(np.float64)
    blocked_base: float = field(np.float64)
    hidden_with_room: float = field(np.float64)
    hidden_wanted: float = field(np.float64)
    hidden_blocked: float = field(np.float64)


def set_style(style: Style, fitted: Mapping[str, float]) -> None:
    style.play_outs, style.positions, style.patience = 1500, 400, 16
    for name, weight in fitted.items():
        setattr(style, name, weight)


@helper
def face_down(board: Board) -> int:
    return board.fixed & ~board.bases


@routine
def merit(layout: Layout, w: Style, after: Board, card: int) -> float:
    """Of the position after this base has left."""
    new, depth = layout.next_base[card], count_bits(layout.beneath[card])
    hidden, bases, empty = face_down(after) | new, after.bases & ~new, empty_columns(after)
    free, wanted = tops(after) & ~new, wanted_home(after.home)
    room = children(either(free)) | KINGS * (empty > 0)
    playable = after.in_reach & (room | wanted)
    soon = children(either(after.in_reach & room)) | (playable & wanted) << 4
    # Neither of their parents is free or still to come.
    blocked = children(both(~(free | hidden | after.stock) & ALL_CARDS))
    return (
        w.depth * depth
        + w.last_in_column * (depth == 1)
        + w.in_stock * count_bits(after.stock)
        + w.low_in_stock * count_bits(after.stock & _LOW)
        + w.high_in_stock * count_bits(after.stock & _HIGH)
        + w.king_in_stock * count_bits(after.stock & KINGS)
        + w.in_reach * count_bits(after.in_reach)
        + w.low_in_reach * count_bits(after.in_reach & _LOW)
        + w.playable * count_bits(playable)
        + w.any_playable * (playable != 0)
        + w.home * count_bits(after.home)
        + w.unsafe_home * count_bits(after.home & ~safe_home(after.home))
        + w.empty * empty
        + w.empty_for_king * min(empty, count_bits(KINGS & (hidden | bases)))
        + w.free_base * count_bits(bases & (room | wanted & free))
        + w.base_in_two * count_bits(bases & soon)
        + w.blocked_base * count_bits(bases & blocked)
        + w.hidden_with_room * count_bits(hidden & (room | soon))
        + w.hidden_wanted * count_bits(hidden & wanted)
        + w.hidden_blocked * count_bits(hidden & blocked)
    )
