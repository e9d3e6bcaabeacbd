"""A quick cost of a Spider position with blanks for its hidden cards, which steers a fair search.

The tables have the form that the beam's have (`spider/scoring.py`), with other features: how many
cards are hidden and under what, in place of what they are.
"""

from collections.abc import Mapping

import numpy as np

from paciencia.solver.job import DOWN
from paciencia.solver.kernels import Record, field, helper, routine
from paciencia.solver.spider.board import ACE, BLANK, FACES, KING, rank
from paciencia.solver.spider.scoring import (
    BREAK_MESS,
    Scoring,
    set_joint,
    tabulate_empty,
    tabulate_mess,
)


class Weights(Record):
    """Of one stage, either of play or of getting ready to deal."""

    move: float = field(np.float64)
    echo: float = field(np.float64)
    repeat: float = field(np.float64)
    suit: float = field(np.float64)
    variety: float = field(np.float64)
    mess: float = field(np.float64)
    mess_halfway: float = field(np.float64)
    empty: float = field(np.float64)
    first_empty: float = field(np.float64)
    second_empty: float = field(np.float64)
    ground: float = field(np.float64)
    ground_king: float = field(np.float64)
    ground_low: float = field(np.float64)
    hidden: float = field(np.float64)
    hidden_king: float = field(np.float64)
    hidden_low: float = field(np.float64)
    off_suit: float = field(np.float64)
    off_suit_low: float = field(np.float64)
    broken: float = field(np.float64)
    break_king: float = field(np.float64)
    break_low: float = field(np.float64)
    break_on_ace: float = field(np.float64)
    falling_gap: float = field(np.float64)
    rising: float = field(np.float64)
    rising_gap: float = field(np.float64)
    mess_off_suit: float = field(np.float64)
    mess_hidden: float = field(np.float64)
    mess_king: float = field(np.float64)
    mess_ground_king: float = field(np.float64)
    top_ace: float = field(np.float64)
    top_king: float = field(np.float64)
    top_blank: float = field(np.float64)


def blend_into(weights: Weights, fitted: Mapping[str, float], deals: int, dealing: int) -> None:
    """A weight is changed by whichever it has of a `_per_deal`, `_dealing` and `_last` twin."""
    for name in Weights.fields:
        weight = (
            fitted[name]
            + (deals - 2) * fitted.get(f"{name}_per_deal", 0)
            + dealing * fitted.get(f"{name}_dealing", 0)
            + (deals == 0) * fitted.get(f"{name}_last", 0)
        )
        setattr(weights, name, weight)


@routine
def tabulate(scoring: Scoring, w: Weights) -> None:
    for upper in range(DOWN):
        for lower in range(FACES):
            _tabulate_joint(scoring, w, upper, lower)
    tabulate_mess(scoring, 3 * w.mess, w.mess_halfway)
    tabulate_empty(scoring, w.empty, w.first_empty, w.second_empty)
    scoring.suit, scoring.variety = round(3 * w.suit), round(w.variety)
    scoring.move, scoring.echo = max(round(w.move / 4), 1), max(round(w.echo), 1)
    scoring.repeat = max(round(w.repeat), 0)


@helper
def _tabulate_joint(scoring: Scoring, w: Weights, upper: int, lower: int) -> None:
    is_king, lowness = rank(upper) == KING, (rank(upper) != BLANK) * (7 - rank(upper)) / 10
    cost = mess = 0.0
    if not lower:
        cost = w.ground_king if is_king else w.ground + w.ground_low * lowness
    elif lower >= DOWN:
        cost = 2 * w.hidden + is_king * w.hidden_king + w.hidden_low * lowness
        mess = w.mess_hidden / 4
    elif rank(lower) != rank(upper) + 1:
        rise = (rank(upper) - rank(lower)) / 10
        cost = w.broken + w.break_king * is_king + w.break_low * lowness
        cost += (rank(lower) == ACE) * w.break_on_ace
        cost += -rise * w.falling_gap if rise < 0 else w.rising + rise * w.rising_gap
        mess = float(BREAK_MESS)
    elif lower != upper + 1:
        cost, mess = w.off_suit + w.off_suit_low * lowness, w.mess_off_suit / 4
    if is_king:
        mess += w.mess_king / 2 if lower else w.mess_ground_king / 4
    # In the beam this table is for the card that the next deal will bring. Here, any card.
    top = (
        (rank(lower) == ACE) * w.top_ace
        + (rank(lower) == KING) * w.top_king
        + (rank(lower) == BLANK) * w.top_blank
    )
    set_joint(scoring, FACES * upper + lower, cost, mess, top)
