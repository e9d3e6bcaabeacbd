"""Why a game is lost, as far as one sentence can say. `reasons.py` has the sentences.

A search that loses the counting game has met a count for every position that can be reached. So
what happened in none of them can never happen.
"""

from typing import Final

import numpy as np

from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import CARDS, COLUMNS, GROUND, HIDDEN, KING, Board, rank
from paciencia.solver.spider.counting import LEAVING, Count, Game
from paciencia.solver.spider.tallies import how_many

# From the one that says least to the one that says most.
NO_SUIT: Final = 1
"""No suit can be completed."""
STUCK_COLUMN: Final = 2
"""A column can never be cleared."""
STUCK_CARD: Final = 3
"""A card that is face up can never move."""
NO_PARENT: Final = 4
"""Nor is a card one rank higher ever uncovered, or a column empty."""


class Reach(Record):
    """The most that play has done in any count."""

    dug: Array[int] = field(np.uint8, COLUMNS)
    """`CARDS`, less the fewest fixed cards that each column has had."""
    empty: int = field(np.int64)
    free: int = field(np.int64)
    collects: bool = field(np.bool_)


@helper
def note(reach: Reach, game: Game, count: Count, heights: Array[int]) -> None:
    """Take in a count that has just been settled and followed."""
    reach.empty |= game.room.empty
    reach.free |= game.room.free
    for column in range(COLUMNS):
        reach.dug[column] = max(reach.dug[column], CARDS - heights[count.top[column]])
    for index in range(game.followers.size):
        reach.collects |= game.followers.counts[index].order == LEAVING


@routine
def find_obstacle(reach: Reach, game: Game, board: Board, heights: Array[int]) -> int:
    """The best reason, as `kind | column << 4 | cards beneath << 8`, or 0 if there is none.

    For a search that has asked about this board alone, and lost.
    """
    face = game.layout.face
    best, most_beneath, found = NO_SUIT * (not reach.collects), -1, 0
    for column in range(COLUMNS):
        link = board.top[column]
        while heights[link & ~HIDDEN] > CARDS - reach.dug[column]:
            link = board.under[link & ~HIDDEN]
        if link == GROUND:
            continue
        kind, beneath = STUCK_COLUMN, 0
        if not link & HIDDEN:
            while face[board.under[link]] == face[link] + 1:
                link = board.under[link]
            parent, beneath = rank(face[link]) + 1, heights[link] - 1
            has_no_place = parent <= KING and not reach.empty and not how_many(reach.free, parent)
            kind = NO_PARENT if has_no_place else STUCK_CARD
        if kind > best or (kind == best and beneath > most_beneath):
            best, most_beneath, found = kind, beneath, column << 4 | beneath << 8
    return best | found
