"""What all the searches of one position share."""

from typing import NamedTuple

import numpy as np

from paciencia.solver.job import Job, allocate_one, allocate_unset
from paciencia.solver.kernels import Array, helper
from paciencia.solver.klondike.board import Layout, set_out
from paciencia.solver.klondike.choices import Choices, room_for_choices
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import Outlines, room_for_outlines


class Game(NamedTuple):
    job: Job
    layout: Layout
    choices: Choices
    outlines: Outlines
    win: Array[int]
    """The choices of the win that a search last found, for `write_line`."""
    milestones: Array[int]
    """Where the job's line stands after each of its choices."""


@helper
def new_game(job: Job, faces: Array[int], draw: int) -> Game:
    """From cards in the form of `Job.cards`. It lasts until `job.used` is set back."""
    layout = allocate_one(job, Layout)
    set_out(layout, faces, draw)
    return Game(
        job,
        layout,
        room_for_choices(job),
        room_for_outlines(job, layout),
        allocate_unset(job, np.int32, CARDS),
        allocate_unset(job, np.int64, CARDS),
    )
