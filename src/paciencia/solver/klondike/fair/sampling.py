"""A fair line: each way to turn up a card is played out on many shuffles of the hidden ones.

The ways that look best all meet the same shuffles, and after each round the worse half is dropped.
The games are played fairly too: a solver that saw the shuffle would count on luck at every turn.
"""

import math
from typing import Final

import numpy as np

from paciencia.solver.bits import random_key
from paciencia.solver.codes import DEAL
from paciencia.solver.job import DOWN, Job, allocate, allocate_one
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.klondike.board import COLUMNS, Layout, set_out
from paciencia.solver.klondike.fair.merit import Style
from paciencia.solver.klondike.fair.turns import (
    Turns,
    find_turns,
    merit_of,
    play_out,
    room_for_turns,
)
from paciencia.solver.klondike.game import Game, new_game
from paciencia.solver.klondike.line import write_choices
from paciencia.solver.klondike.masks import CARDS
from paciencia.solver.klondike.outline import count_position

_PILES: Final = COLUMNS + 2
"""The stock, the columns and the waste, as `Job.cards` has them."""
_STOCK_AND_WASTE: Final = 1 | 1 << _PILES - 1
_POSITIONS: Final = 16_384
_PATIENCE: Final = 1024
"""As in `Style`, for the game itself."""
_MOST_OPTIONS: Final = 16
_WIN: Final = 100
"""What a win is worth, where each card that is left face down costs 1."""
_TRUST: Final = 4
"""What the look of a position counts for, which keeps a few lucky games from deciding."""


class Hidden(Record):
    count: int = field(np.int64)
    places: Array[int] = field(np.uint8, CARDS)
    """In `Job.cards`."""


class Option(Record):
    turn: int = field(np.int32)
    merit: int = field(np.int32)


@helper
def hiding_piles(faces: Array[int]) -> int:
    """A bit for each pile that has a hidden card."""
    pile, index, piles = 0, 0, 0
    while pile < _PILES:
        piles |= (faces[index] & DOWN != 0) << pile
        pile, index = pile + (not faces[index]), index + 1
    return piles


@helper
def sort_hidden(faces: Array[int], hidden: Hidden) -> None:
    """After this nothing is left of where they really lie."""
    piles, index = 0, 0
    while piles < _PILES:
        piles += not faces[index]
        if faces[index] & DOWN:
            face, nth = faces[index], hidden.count
            hidden.places[nth] = index
            hidden.count += 1
            while nth and faces[hidden.places[nth - 1]] > face:
                faces[hidden.places[nth]] = faces[hidden.places[nth - 1]]
                nth -= 1
            faces[hidden.places[nth]] = face
        index += 1


@helper
def shuffle(faces: Array[int], hidden: Hidden, sample: int) -> None:
    for nth in range(1, hidden.count):
        other = (random_key(0, CARDS * sample + nth) >> 8 & 0xFFFFFF) % (nth + 1)
        here, there = hidden.places[nth], hidden.places[other]
        faces[here], faces[there] = faces[there], faces[here]


@helper
def _rank(options: Array[Option], count: int) -> None:
    """The best first. Equals keep their order."""
    for nth in range(1, count):
        turn, merit = options[nth].turn, options[nth].merit
        place = nth
        while place and options[place - 1].merit < merit:
            options[place] = options[place - 1]
            place -= 1
        options[place].turn, options[place].merit = turn, merit


@routine
def _best_turn(game: Game, hidden: Hidden, turns: Turns, style: Style) -> int:
    job, count, samples = game.job, turns.progress.turns, 0
    trial, options = room_for_turns(job, style.positions), allocate(job, Option, count)
    for nth in range(count):
        options[nth].turn = nth
        options[nth].merit = int(_TRUST * merit_of(game.layout, style, turns, nth))
    _rank(options, count)
    count = min(count, _MOST_OPTIONS)
    while count > 1:
        for _ in range(max(style.play_outs // count, 1)):
            used, samples = job.used, samples + 1
            layout = allocate_one(job, Layout)
            shuffle(job.cards, hidden, samples)
            set_out(layout, job.cards, game.layout.draw)
            for nth in range(count):
                count_position(job)
                left = play_out(layout, style, trial, turns.found[options[nth].turn])
                options[nth].merit += -left if left else _WIN
            job.used = used
        _rank(options, count)
        count = (count + 1) // 2
        while options[0].merit - options[count - 1].merit > _WIN * math.sqrt(samples):
            count -= 1  # It is further behind than chance explains.
    return int(options[0].turn)


@routine
def write_fair_line(job: Job, draw: int, style: Style) -> None:
    if hiding_piles(job.cards) & _STOCK_AND_WASTE:
        # Looking through the stock costs no chance of winning.
        job.moves[0], job.length = DEAL, 1
        return
    hidden, turns = allocate_one(job, Hidden), room_for_turns(job, _POSITIONS)
    sort_hidden(job.cards, hidden)
    game = new_game(job, job.cards, draw)
    if not find_turns(game.layout, turns, game.layout.start, _PATIENCE):
        return
    turn = turns.found[_best_turn(game, hidden, turns, style)]
    steps, node = 0, turn.parent
    while node:
        steps, node = steps + 1, turns.known[node].child.parent
    game.win[steps], node = turn.choice, turn.parent
    for index in range(steps - 1, -1, -1):
        game.win[index], node = turns.known[node].child.choice, turns.known[node].child.parent
    write_choices(game, True, steps + 1)
