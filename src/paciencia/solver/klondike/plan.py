"""Which Klondike searches run, in what order.

A narrow beam wins most deals, and the outlines show most of the others to be lost. For the rest,
the complete search and the beam take turns, ever larger.
"""

from typing import Final, cast

import numpy as np

from paciencia.rules import Variant
from paciencia.rules.klondike import KlondikeRules
from paciencia.solver.bits import count_bits
from paciencia.solver.codes import EXHAUSTED, FULL, PAUSED, WON
from paciencia.solver.family import Family, Fitted
from paciencia.solver.job import Job, settings_of
from paciencia.solver.kernels import Record, field, helper, routine
from paciencia.solver.klondike import beam, proof
from paciencia.solver.klondike.fair.merit import Style, set_style
from paciencia.solver.klondike.fair.sampling import hiding_piles, write_fair_line
from paciencia.solver.klondike.game import Game, new_game
from paciencia.solver.klondike.line import write_line
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import is_hopeless
from paciencia.solver.klondike.scoring import Weights, scale_into
from paciencia.solver.meter import most_that_fit, positions_left, size_within, start_shortening

_FIRST_WIDTH: Final = 8
_TIDYING_WIDTH: Final = 64
_MOVES_PER_CARD: Final = 3
"""A line that takes more is worth a wider beam."""
_WIDEST_FOR_ANY_WIN: Final = 4096
_PROOF_PER_WIDTH: Final = 128
"""Positions of the complete search, for each in the width of the beam before it."""
_GROWTH: Final = 8
_MOST_SLOTS: Final = 1 << 23
_ENDLESS: Final = 1 << 62


class Settings(Record):
    draw: int = field(np.int64)
    fair: Style = field(Style)
    sure: Weights = field(Weights)
    """For finding any line at all."""
    short: Weights = field(Weights)
    """Fitted to find a line of few moves."""


def _settings(variant: Variant, fitted: Fitted) -> Settings:
    settings = Settings.new()
    settings.draw = cast(KlondikeRules, variant.rules).draw
    set_style(settings.fair, fitted["fair"])
    scale_into(settings.sure, fitted["sure"])
    scale_into(settings.short, fitted["short"])
    return settings


@helper
def _game(job: Job) -> Game:
    return new_game(job, job.cards, settings_of(job, Settings).draw)


@routine
def solve(job: Job) -> int:
    game = _game(job)
    outcome = _first_line(game)
    if outcome == WON and start_shortening(job):
        _shorten(game)
    return outcome


@routine
def plan_fairly(job: Job) -> int:
    """Answer with the best moves as far as the next card that they bring into view, or none."""
    if not hiding_piles(job.cards):
        return solve(job)
    write_fair_line(job, settings_of(job, Settings).draw, settings_of(job, Settings).fair)
    return PAUSED


@helper
def _first_line(game: Game) -> int:
    job, settings = game.job, settings_of(game.job, Settings)
    if is_hopeless(job, game.layout, game.outlines, game.layout.start):
        return EXHAUSTED
    width, outcome = _FIRST_WIDTH, FULL
    while outcome == FULL and width <= _WIDEST_FOR_ANY_WIN:
        if _find_line(game, settings.sure, width, False) == WON:
            return WON
        most = _PROOF_PER_WIDTH * width
        slots = size_within(job, 2 * most, proof.BYTES_PER_SLOT)
        outcome = _prove(game, slots, most)
        width *= _GROWTH
    if outcome == FULL:
        outcome = _prove(game, size_within(job, _MOST_SLOTS, proof.BYTES_PER_SLOT), _ENDLESS)
    if outcome == WON:
        _tidy(game)
    return outcome


@helper
def _tidy(game: Game) -> None:
    """The complete search takes no care of its moves, and may go round the stock for each card."""
    job, weights = game.job, settings_of(game.job, Settings).sure
    width = _TIDYING_WIDTH
    while width <= _WIDEST_FOR_ANY_WIN and _find_line(game, weights, width, True) != EXHAUSTED:
        if job.length <= _MOVES_PER_CARD * _cards_out(game):
            return
        width *= _GROWTH


@helper
def _cards_out(game: Game) -> int:
    return CARDS - count_bits(game.layout.start.home)


@helper
def _shorten(game: Game) -> None:
    """Widen the beam until it misses nothing, or fills the memory."""
    job, weights = game.job, settings_of(game.job, Settings).short
    width, widest = _TIDYING_WIDTH, most_that_fit(job, beam.BYTES_PER_WIDTH)
    while True:
        began = job.positions
        if _find_line(game, weights, width, True) == EXHAUSTED or width >= widest:
            return
        # A beam that is cut off finds nothing, so the last is made to fit what is left.
        affordable = 0.85 * positions_left(job) * width / (job.positions - began + 1)
        wider = affordable if affordable < 3 * _GROWTH * width else float(_GROWTH * width)
        if wider < width + 1:
            return
        width = min(int(wider), widest)


@routine
def _find_line(game: Game, weights: Weights, width: int, guided: bool) -> int:
    """One beam, for a line shorter than the job's if that has one."""
    job, below = game.job, beam.ANY_COST
    if job.length:
        below = job.length - _cards_out(game)
    outcome = beam.search(game, weights, width, below, guided)
    if outcome == WON:
        write_line(game, True)
    return outcome


@routine
def _prove(game: Game, slots: int, most: int) -> int:
    outcome = proof.search(game, settings_of(game.job, Settings).sure, slots, most)
    if outcome == WON:
        write_line(game, False)
    return outcome


@routine
def run_beam(job: Job, width: int, short: bool) -> int:
    settings = settings_of(job, Settings)
    return _find_line(_game(job), settings.short if short else settings.sure, width, False)


@routine
def prove(job: Job, slots: int) -> int:
    """The complete search alone."""
    return _prove(_game(job), slots, _ENDLESS)


@routine
def try_outlines(job: Job) -> int:
    game = _game(job)
    return EXHAUSTED if is_hopeless(job, game.layout, game.outlines, game.layout.start) else WON


FAMILY: Final = Family("klondike", _settings, (run_beam, prove, try_outlines, plan_fairly, solve))
