"""What Spider's fair player is trained on: whole games in one kernel, and single searches."""

import math
from dataclasses import replace
from functools import cache, reduce
from typing import Final, cast

import numpy as np

from paciencia.deals import deal
from paciencia.rules import Position, Variant
from paciencia.solver import Budget
from paciencia.solver.codes import EXHAUSTED, WON
from paciencia.solver.host import ask, make_settings
from paciencia.solver.job import DOWN, Job, allocate_one
from paciencia.solver.kernels import Array, Record, array_at, field, helper, routine
from paciencia.solver.queues import NONE
from paciencia.solver.spider import plan as spider
from paciencia.solver.spider.board import (
    BLANK,
    CARDS,
    COLUMNS,
    GROUND,
    HIDDEN,
    Board,
    Layout,
    is_won,
    play,
    set_out,
)
from paciencia.solver.spider.fair import plan
from paciencia.solver.spider.fair.features import Unseen, count_unseen
from paciencia.solver.spider.fair.network import OUTPUT_ONE
from paciencia.solver.spider.settings import Settings, set_up

FACE_DOWN: Final = 44
MOST_GOALS: Final = 400
_OPEN_BUDGET: Final = Budget(None, positions=20_000)
"""For the solver, which takes over once every card is in view."""


class Goal(Record):
    """A position that the player chose to play towards, and all that it knew there."""

    layout: Layout = field(Layout)
    board: Board = field(Board)
    unseen: Unseen = field(Unseen)
    level: int = field(np.int16)


class Game(Record):
    unseen: int = field(np.int64)
    count: int = field(np.int64)
    goals: Array[Goal] = field(Goal, MOST_GOALS)


def play_game(start: Position, settings: object) -> tuple[float, np.ndarray]:
    """The game's result and its goals.

    A win is 1. A loss earns a little for the cards turned up, which tells bad play from worse.
    """
    game = np.zeros(1, Game.dtype)
    answer = ask(FAMILY, play_out, start, _OPEN_BUDGET, game.ctypes.data, settings=settings)
    unseen, count, goals = game[0]
    result = 1.0 if answer.outcome == WON else 0.25 * (1 - unseen / FACE_DOWN) ** 3
    return float(result), goals[:count].copy()


def search_less(settings: Settings, positions: int) -> Settings:
    settings.player.positions = positions
    return settings


@cache
def _positions_met(variant: Variant, first: int) -> list[Position]:
    settings, met = search_less(make_settings(FAMILY, variant, FAMILY.fitted(variant)), 300), []
    for number in range(first, first + 400):
        position = deal(variant, number)
        while position.stock or any(position.face_down):
            line = ask(spider.FAMILY, plan.plan_fairly, position, Budget(), settings=settings).line
            if not line:
                break
            met.append(position)
            position = reduce(Position.play, line, position)
    return met


def position_met(first: int, variant: Variant, number: int) -> Position:
    """One that the player had to think about, in its games of the deals from `first` on."""
    met = _positions_met(variant, first)
    return met[number % len(met)]


def loss(position: Position, settings: object) -> float:
    """Minus the chance of a win, by the network, at the goal that a small search finds.

    The quick cost is there to lead to good goals, and this shows that without the luck of a game.
    """
    small = search_less(cast(Settings, settings), 1000)
    odds = ask(FAMILY, judge_goal, position, Budget(), settings=small).outcome
    return -1 / (1 + math.exp(-odds / OUTPUT_ONE))


@routine
def judge_goal(job: Job) -> int:
    planner = plan.workspace(job)
    plan.look_at(planner, job.cards)
    return plan.odds_of(planner, max(plan.choose_goal(planner)[0], 0))


@helper
def _note(game: Game, planner: plan.Planner, node: int) -> None:
    if node != NONE and game.count < MOST_GOALS:
        goal, search = game.goals[game.count], planner.search
        goal.layout, goal.board = search.layout, search.reached[node].board
        goal.unseen, goal.level = planner.unseen, planner.settings.player.level
        game.count += 1


@helper
def _write_endgame(faces: Array[int], layout: Layout, board: Board) -> None:
    """As a job's cards, of a board with no stock and nothing face down."""
    end = board.on_table + COLUMNS + 1
    for index in range(len(faces)):
        faces[index] = 0
    for column in range(COLUMNS - 1, -1, -1):
        card, end = board.top[column], end - 1
        while card != GROUND:
            faces[end - 1], card, end = layout.face[card], board.under[card], end - 1


@routine
def play_out(job: Job, address: int) -> int:
    """Play a deal to its end, and fill in the `Game` at an address."""
    planner, game = plan.workspace(job), array_at(Game, address, 1)[0]
    truth, board = allocate_one(job, Layout), allocate_one(job, Board)
    set_out(truth, board, job.cards)
    known = planner.search.layout.face
    for card in range(CARDS):
        known[card], known[card | HIDDEN] = BLANK, BLANK | DOWN
        count_unseen(planner.unseen, truth.face[card], 1)
    game.unseen, length = CARDS, 1
    while length:
        for column in range(COLUMNS):
            top = board.top[column]
            if known[top] == BLANK:
                known[top], game.unseen = truth.face[top], game.unseen - 1
                count_unseen(planner.unseen, known[top], -1)
        if is_won(board):
            return WON
        if not game.unseen:
            _write_endgame(job.cards, truth, board)
            return spider.solve(job)
        planner.search.reached[0].board = board
        goal = plan.choose_goal(planner)
        _note(game, planner, goal[0])
        length = plan.write_line(planner, goal)
        for index in range(length):
            play(truth, board, planner.line[index])
    return EXHAUSTED


FAMILY: Final = replace(spider.FAMILY, entries=(set_up, play_out, judge_goal))
