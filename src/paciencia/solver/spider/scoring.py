"""What the features of a Spider position cost, as tables made from the fitted weights.

Most of a score comes from the *joints* of the columns, where a card lies on another or on the
ground. Each joint has a cost, and adds to its column's *mess*. The cost of mess levels off, so a
search prefers one ruined column and one nearly clear to two middling ones.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np

from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.board import CARDS, COLUMNS, FACES, KING, rank

STAGES: Final = 6
"""Costs differ by the number of deals left, from none to five."""

BREAK_MESS: Final = 8
MOST_MESS: Final = 3 * BREAK_MESS


class Scoring(Record):
    joint_cost: Array[int] = field(np.int16, DOWN * FACES)
    """This and the next two are indexed by `FACES * upper face + lower face`."""
    joint_mess: Array[int] = field(np.int8, DOWN * FACES)
    joint_ahead: Array[int] = field(np.int8, DOWN * FACES)
    """The cost, usually below zero, of this being a joint that the next deal will make."""
    mess: Array[int] = field(np.int16, CARDS * MOST_MESS + 1)
    empty: Array[int] = field(np.int16, COLUMNS + 1)
    """By the number of empty columns."""
    move: int = field(np.int32)
    suit: int = field(np.int32)
    """Each suit that has not been collected."""
    variety: int = field(np.int32)
    """Taken off for each rank, Aces aside, that shows among the top cards."""
    echo: int = field(np.int32)
    """Each doubling of the positions met with the same breaks in rank."""
    repeat: int = field(np.int32)
    """In a fair search, each doubling of the times that a move has been made."""
    patience: int = field(np.int32)
    """Not a cost: the layers that a beam goes on for without meeting a better position."""


class Weights(Record):
    """Of one stage. Some are divided where they are used, so that all are of a size to fit."""

    move: float = field(np.float64)
    suit: float = field(np.float64)
    variety: float = field(np.float64)
    echo: float = field(np.float64)
    patience: float = field(np.float64)
    mess: float = field(np.float64)
    mess_halfway: float = field(np.float64)
    first_empty: float = field(np.float64)
    second_empty: float = field(np.float64)
    empty: float = field(np.float64)
    ground: float = field(np.float64)
    ground_low: float = field(np.float64)
    ground_king: float = field(np.float64)
    off_suit: float = field(np.float64)
    hidden_in_rank: float = field(np.float64)
    broken: float = field(np.float64)
    break_king: float = field(np.float64)
    break_hidden: float = field(np.float64)
    rising: float = field(np.float64)
    rising_gap: float = field(np.float64)
    falling_gap: float = field(np.float64)
    mess_king: float = field(np.float64)
    mess_off_suit: float = field(np.float64)
    ahead_in_suit: float = field(np.float64)
    ahead_off_suit: float = field(np.float64)


def blend_into(weights: Weights, fitted: Mapping[str, float], deals: int) -> None:
    """A weight with a `_per_deal` twin changes with the deals left."""
    for name in Weights.fields:
        setattr(weights, name, fitted[name] + deals * fitted.get(f"{name}_per_deal", 0))


@routine
def tabulate(scoring: Scoring, w: Weights) -> None:
    for upper in range(DOWN):
        for lower in range(FACES):
            _tabulate_joint(scoring, w, upper, lower)
    tabulate_mess(scoring, w.mess, w.mess_halfway)
    tabulate_empty(scoring, w.empty, w.first_empty, w.second_empty)
    scoring.suit, scoring.variety = round(w.suit), round(w.variety)
    scoring.move, scoring.echo = max(round(w.move), 1), max(round(w.echo), 1)
    scoring.patience = max(round(w.patience), 1)


@routine
def tabulate_mess(scoring: Scoring, most: float, halfway: float) -> None:
    for mess in range(len(scoring.mess)):
        breaks = mess / BREAK_MESS
        scoring.mess[mess] = round(most * breaks / (breaks + max(halfway, 1.0) / 10))


@routine
def tabulate_empty(scoring: Scoring, each: float, first: float, second: float) -> None:
    for empty in range(len(scoring.empty)):
        scoring.empty[empty] = -round(each * empty + first * (empty > 0) + second * (empty > 1))


@helper
def set_joint(scoring: Scoring, joint: int, cost: float, mess: float, ahead: float) -> None:
    scoring.joint_cost[joint] = round(cost)
    scoring.joint_mess[joint] = min(max(round(mess), 0), MOST_MESS)
    scoring.joint_ahead[joint] = min(max(round(ahead), -127), 127)


@helper
def _tabulate_joint(scoring: Scoring, w: Weights, upper: int, lower: int) -> None:
    is_king, on_hidden = rank(upper) == KING, lower >= DOWN
    in_rank, in_suit = rank(lower) == rank(upper) + 1, lower & ~DOWN == upper + 1
    mess, ahead = BREAK_MESS + is_king * w.mess_king / 2, 0.0
    if in_rank:
        cost = (not in_suit) * w.off_suit + on_hidden * w.hidden_in_rank
        mess = (on_hidden or not in_suit) * w.mess_off_suit / 4
        ahead = -w.ahead_in_suit if in_suit else -w.ahead_off_suit
    elif not lower:
        cost = w.ground_king if is_king else w.ground + w.ground_low * (KING - rank(upper)) / 10
    else:
        rise = (rank(upper) - rank(lower)) / 10
        cost = w.broken + w.break_king * is_king + w.break_hidden * on_hidden
        cost += -rise * w.falling_gap if rise < 0 else w.rising + rise * w.rising_gap
    set_joint(scoring, FACES * upper + lower, cost, mess, ahead)
