"""Whole games of fair hints in one kernel, as fitting their weights takes many thousands."""

from dataclasses import replace
from typing import Final

from paciencia.rules import Position
from paciencia.solver import Budget
from paciencia.solver.host import ask
from paciencia.solver.job import DOWN, Job, allocate_one, settings_of
from paciencia.solver.kernels import routine
from paciencia.solver.spider import plan
from paciencia.solver.spider.board import (
    BLANK,
    CARDS,
    COLUMNS,
    HIDDEN,
    Board,
    Layout,
    is_won,
    play,
    set_out,
)
from paciencia.solver.spider.fair import search
from paciencia.solver.spider.settings import Settings

FACE_DOWN: Final = 44
_WON: Final = -1


def loss(positions: int, deal: Position, settings: object) -> float:
    """Minus one for a win. Cards turned up count too, since they vary less than wins do."""
    unseen = ask(_FAMILY, play_out, deal, Budget(), positions, settings=settings).outcome
    return -(unseen == _WON) - 0.8 * (1 - min(max(unseen, 0), FACE_DOWN) / FACE_DOWN) ** 2


@routine
def play_out(job: Job, positions: int) -> int:
    """How many cards were never seen, or `_WON`."""
    settings = settings_of(job, Settings)
    player = search.workspace(job, positions, settings.fair_scorings, settings.outlooks)
    truth, board = allocate_one(job, Layout), allocate_one(job, Board)
    set_out(truth, board, job.cards)
    known = player.layout.face
    for card in range(CARDS):
        known[card], known[card | HIDDEN] = BLANK, BLANK | DOWN
    unseen, length = CARDS, 1
    while length:
        for column in range(COLUMNS):
            top = board.top[column]
            unseen -= known[top] == BLANK
            known[top] = truth.face[top]
        player.boards[0] = board
        length = search.plan(player)
        for index in range(length):
            play(truth, board, player.moves[index])
    return _WON if is_won(board) else unseen


_FAMILY: Final = replace(plan.FAMILY, entries=(play_out,))
