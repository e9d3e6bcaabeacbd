"""Which Spider searches run, in what order: two narrow beams, then ever larger attempts."""

from typing import Final

from paciencia.solver.bits import bit_length
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.family import Family
from paciencia.solver.job import LONGEST_LINE, Job, allocate_one, free_all, settings_of
from paciencia.solver.kernels import helper, routine
from paciencia.solver.meter import (
    most_that_fit,
    positions_left,
    run,
    size_within,
    start_shortening,
)
from paciencia.solver.spider import beam, counting_search, proof
from paciencia.solver.spider.board import COLUMNS, Board, Layout, set_out
from paciencia.solver.spider.fair.plan import plan_fairly
from paciencia.solver.spider.line import write_line
from paciencia.solver.spider.obstacles import find_obstacle
from paciencia.solver.spider.settings import QUICK, SHORT, SURE, Settings, make_settings, set_up

_NARROWEST: Final = 12
_WIDE: Final = 200
"""A narrower beam than this seldom wins with the weights for short lines."""
_PLAIN_ATTEMPTS: Final = 3
"""After these, chance and the other weights make one attempt differ from the last."""
_NOISE: Final = 30
_SLOTS_PER_WIDTH: Final = 640
"""For the searches that go with a beam."""


@routine
def solve(job: Job) -> int:
    outcome = _first_line(job)
    if outcome == WON and start_shortening(job):
        _shorten(job)
    return outcome


@helper
def _first_line(job: Job) -> int:
    for width in (_NARROWEST, 4 * _NARROWEST):
        if run_beam(job, width, QUICK, salt=0, every_split=False) == WON:
            return WON
    # A beam and a copy of its nodes keep half the memory while the complete search runs.
    widest = most_that_fit(job, 4 * beam.BYTES_PER_WIDTH)
    deals, counted, counted_in = _deals_left(job), FULL, 0
    outcome, attempt = FULL, 0
    while outcome == FULL:
        attempt += 1
        slots = 1 << bit_length(_SLOTS_PER_WIDTH * width) - 1
        # The more deals are left, the less often a game is lost, and the longer counting takes.
        counts = size_within(job, 2 * slots, counting_search.BYTES_PER_SLOT)
        if counted == FULL and deals <= attempt and counts > 2 * counted_in:
            counted, counted_in = count(job, counts), counts
        if counted == EXHAUSTED:
            return EXHAUSTED
        outcome = _attempt(job, attempt, width, size_within(job, slots, 2 * proof.BYTES_PER_SLOT))
        # Much of a hard win is luck, so more attempts do better than much larger ones.
        width = min(3 * width if width < _WIDE else 3 * width // 2, widest)
    return outcome


@helper
def _attempt(job: Job, attempt: int, width: int, slots: int) -> int:
    """A beam, and then the complete search, which also starts from the beam's endgames."""
    salt = attempt * (attempt > _PLAIN_ATTEMPTS)
    aim = QUICK if salt and attempt % 3 == 0 else SURE
    first = _begin_beam(job, width, aim, salt, every_split=attempt % 4 == 0)
    if width >= _WIDE:
        # In an endgame that narrow beams lose, the complete search does better than a wide one.
        run(job, beam.advance_to_endgames, first)
    elif _end_beam(job, first) == WON:
        return WON
    second = proof.workspace(job, slots, first.progress.endgames, first.progress.endgame_nodes)
    second.progress.salt = salt
    for node in range(first.progress.endgame_nodes):
        second.nodes[node] = first.nodes[node]
    for index in range(first.progress.endgames):
        board, node = beam.endgame(first, index)
        proof.start_from(second, board, node)
    return _end_search(job, second)


@helper
def _deals_left(job: Job) -> int:
    deals = 0
    while job.cards[COLUMNS * deals]:
        deals += 1
    return deals


@helper
def _shorten(job: Job) -> None:
    widest = most_that_fit(job, beam.BYTES_PER_WIDTH)
    width, widest_so_far, attempt = _NARROWEST, 0, 0
    while True:
        attempt += 1
        before, aim = job.positions, SHORT if width >= _WIDE else QUICK
        run_beam(job, width, aim, salt=attempt * (width <= widest_so_far), every_split=False)
        spent, widest_so_far = job.positions - before, max(width, widest_so_far)
        if width > spent:
            return  # There was hardly anything to search.
        # A beam that is cut off gives nothing, so aim to finish with one that just fits.
        affordable = 0.7 * width * positions_left(job) / spent
        wanted = min(6.0 * width, affordable / 5) if affordable > 12 * width else affordable
        width = int(max(float(_NARROWEST), min(wanted, float(widest))))


@routine
def _begin_beam(job: Job, width: int, aim: int, salt: int, every_split: bool) -> beam.Beam:
    free_all(job)
    scorings = settings_of(job, Settings).aims[aim].scorings
    workspace = beam.workspace(job, width, scorings, _NOISE if salt else 0, every_split)
    beam.begin(workspace, job.cards, salt, job.length or LONGEST_LINE)
    return workspace


@routine
def _end_beam(job: Job, workspace: beam.Beam) -> int:
    if run(job, beam.advance, workspace) != WON:
        return FULL
    write_line(job, workspace.nodes, workspace.progress.winner)
    return WON


@routine
def run_beam(job: Job, width: int, aim: int, salt: int, every_split: bool) -> int:
    """One beam, for a line shorter than any that the job has. A salt adds chance to its scores."""
    return _end_beam(job, _begin_beam(job, width, aim, salt, every_split))


@routine
def count(job: Job, slots: int) -> int:
    """The counting game, whose win says nothing of the real one."""
    free_all(job)
    layout, board = allocate_one(job, Layout), allocate_one(job, Board)
    set_out(layout, board, job.cards)
    if not counting_search.can_count(board):
        return FULL
    search = counting_search.workspace(job, layout, slots)
    counting_search.begin(search, board)
    outcome = run(job, counting_search.advance, search)
    if outcome == EXHAUSTED:
        job.obstacle = find_obstacle(search.reach, search.game, board, search.progress.heights)
    return outcome


@routine
def _end_search(job: Job, workspace: proof.Proof) -> int:
    outcome = run(job, proof.advance, workspace)
    if outcome == WON:
        write_line(job, workspace.nodes, proof.winner(workspace))
    return outcome


@routine
def prove(job: Job, slots: int) -> int:
    """The complete search on its own."""
    free_all(job)
    return _end_search(job, proof.workspace(job, slots, 0, 0))


FAMILY: Final = Family(
    "spider", make_settings, (set_up, run_beam, count, prove, plan_fairly, solve)
)
