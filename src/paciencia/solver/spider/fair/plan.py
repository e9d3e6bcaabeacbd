"""From a Spider position to a fair line. The search is given only what is in view."""

from paciencia.solver.codes import PAUSED
from paciencia.solver.job import DOWN, Job, keep_line, settings_of
from paciencia.solver.kernels import Array, helper, routine
from paciencia.solver.spider.board import BLANK, set_out
from paciencia.solver.spider.fair import search
from paciencia.solver.spider.settings import Settings


@routine
def plan_fairly(job: Job) -> int:
    """Answer with the best moves as far as the next card that they bring into view, or none."""
    _blank_unseen(job.cards)
    settings = settings_of(job, Settings)
    size = settings.fair_positions
    workspace = search.workspace(job, size, settings.fair_scorings, settings.outlooks)
    set_out(workspace.layout, workspace.boards[0], job.cards)
    keep_line(job, workspace.moves, search.plan(workspace))
    return PAUSED


@helper
def _blank_unseen(faces: Array[int]) -> None:
    in_stock = True
    for index in range(len(faces)):
        in_stock &= faces[index] != 0
        if in_stock or faces[index] & DOWN:
            faces[index] = BLANK | faces[index] & DOWN
