"""Grading the games whose deals did not come from the pool. The browser is never asked."""

from functools import partial
from typing import Final

from paciencia.coach.grades import grade_of
from paciencia.notation import read_board
from paciencia.pool import ProcessPool, WorkerError
from paciencia.rules import VARIANTS, Position
from paciencia.web.models import StoredGame
from paciencia.web.schemas import IMPORTED

TRIES: Final = 2
"""A worker can be lost through no fault of the deal."""


def grade_next(workers: ProcessPool) -> bool:
    """The newest first, since its player may be about to win it. False if all have a grade."""
    waiting = StoredGame.objects.filter(grade=None)
    game = waiting.order_by("-pk").values_list("pk", "variant", "deal", "board").first()
    if game is None:
        return False
    pk, variant, deal, board = game
    grade = ""
    if deal != IMPORTED and variant in VARIANTS:
        grade = _grade(read_board(VARIANTS[variant], board), workers)
    # After a restore, the row may hold another game.
    waiting.filter(pk=pk, variant=variant, board=board).update(grade=grade)
    return True


def _grade(start: Position, workers: ProcessPool) -> str:
    """A deal that keeps failing goes without, or it would hold up every game behind it."""
    for _ in range(TRIES):
        try:
            return workers.submit(partial(grade_of, start)).result()
        except WorkerError:
            if not workers.alive:
                raise
    return ""
