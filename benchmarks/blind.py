"""Whole games of fair hints in one kernel, as fitting their weights takes many thousands."""

from functools import lru_cache
from typing import Final

from paciencia.rules import Position
from paciencia.solver.compiling import Kernel
from paciencia.solver.fair import search
from paciencia.solver.fair.scoring import tables
from paciencia.solver.family import Aim, Tuning
from paciencia.solver.spider.board import (
    BLANK,
    CARDS,
    COLUMNS,
    DOWN,
    HIDDEN,
    Board,
    Layout,
    is_won,
    play,
    set_out,
)
from paciencia.solver.spider.plan import faces_of

FACE_DOWN: Final = 44


def blind_loss(positions: int, deal: Position, weights: Tuning) -> float:
    """Minus one for a win. Cards turned up count too, since they vary less than wins do."""
    workspace = _workspace(positions, weights)
    won, unseen = _play_out(workspace, Layout.one(), Board.one(), faces_of(deal))
    return -won - 0.8 * (1 - min(unseen, FACE_DOWN) / FACE_DOWN) ** 2


@lru_cache(maxsize=1)
def _workspace(positions: int, weights: Tuning) -> search.Search:
    return search.workspace(positions, *tables(weights.weights[Aim.FAIR]))


@Kernel
def _play_out(player: search.Search, truth: Layout, board: Board, faces: bytes) -> tuple[bool, int]:
    set_out(truth, board, faces)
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
    return is_won(board), unseen
