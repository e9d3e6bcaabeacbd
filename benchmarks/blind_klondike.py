"""Games of the player who tries out fair Klondike hints, in one kernel, for fitting its weights."""

from dataclasses import replace
from typing import Final

from paciencia.rules import Position
from paciencia.solver import Budget
from paciencia.solver.host import ask
from paciencia.solver.job import Job, allocate_one, settings_of
from paciencia.solver.kernels import routine
from paciencia.solver.klondike import plan
from paciencia.solver.klondike.board import Layout, set_out
from paciencia.solver.klondike.fair.sampling import Hidden, shuffle, sort_hidden
from paciencia.solver.klondike.fair.turns import play_on, room_for_turns

SHUFFLES: Final = 8


def loss(deal: Position, settings: object) -> float:
    """Minus the share of wins, over shuffles of the face-down cards."""
    return -ask(_FAMILY, count_wins, deal, Budget(), settings=settings).outcome / SHUFFLES


@routine
def count_wins(job: Job) -> int:
    settings, hidden = settings_of(job, plan.Settings), allocate_one(job, Hidden)
    turns, wins = room_for_turns(job, settings.fair.positions), 0
    sort_hidden(job.cards, hidden)
    for sample in range(SHUFFLES):
        layout = allocate_one(job, Layout)
        shuffle(job.cards, hidden, sample)
        set_out(layout, job.cards, settings.draw)
        wins += not play_on(layout, settings.fair, turns, layout.start)
    return wins


_FAMILY: Final = replace(plan.FAMILY, entries=(count_wins,))
