"""The gradient of the error that Spider's network makes on a game, in a kernel."""

from dataclasses import replace
from typing import Any, Final

import numpy as np

from benchmarks.blind_spider import Goal
from paciencia.solver.job import Job, allocate_one, settings_of
from paciencia.solver.kernels import Array, Record, array_at, field, helper, routine
from paciencia.solver.spider import plan as spider
from paciencia.solver.spider.fair.features import SUBJECTS, Description, describe
from paciencia.solver.spider.fair.network import (
    HIDDEN_ONE,
    HIDDEN_WEIGHTS,
    ONE,
    OUTPUT_ONE,
    OUTPUT_WEIGHTS,
    POOLED,
    WEIGHTS,
    WIDTH,
    Layers,
    kind_of,
    log_odds,
)


class Slope(Record):
    """A type of its own, so that the compiler knows that no gradient overlaps one."""

    value: Any = field(np.float32)


class Lesson(Record):
    """What the kernel is given in place of a family's settings."""

    weights: Array[int] = field(np.int8, WEIGHTS)
    carry: float = field(np.float64)
    """The λ of TD(λ): how much of a target comes from further on than the next goal."""
    result: float = field(np.float64)
    """Of the game in hand."""
    gradient: Array[Any] = field(np.float32, WEIGHTS)
    hidden: Array[Slope] = field(Slope, WIDTH)
    pooled: Array[Slope] = field(Slope, POOLED)
    subjects: Array[Slope] = field(Slope, SUBJECTS * WIDTH)


@helper
def _chance(log_odds: float) -> float:
    """Kernels have no `exp`, but (1 + x/n)^n comes near it."""
    odds = 1 + log_odds / 65536
    for _ in range(16):
        odds *= odds
    return odds / (1 + odds)


@helper
def _propagate(it: Lesson, description: Description, layers: Layers, slope: float) -> None:
    gradient, weights = it.gradient, it.weights
    for unit in range(WIDTH):
        gradient[OUTPUT_WEIGHTS + unit] += slope * max(layers.hidden[unit], 0) / HIDDEN_ONE
        is_on = layers.hidden[unit] > 0
        it.hidden[unit].value = is_on * slope * weights[OUTPUT_WEIGHTS + unit] / ONE
    for index in range(POOLED):
        it.pooled[index].value = 0
        given = np.float32(layers.pooled[index] * ONE / HIDDEN_ONE)
        for unit in range(WIDTH):
            gradient[HIDDEN_WEIGHTS + WIDTH * index + unit] += given * it.hidden[unit].value
    for unit in range(WIDTH):
        if it.hidden[unit].value:
            back = np.float32(it.hidden[unit].value * ONE / HIDDEN_ONE)
            for index in range(POOLED):
                weight = np.float32(weights[HIDDEN_WEIGHTS + WIDTH * index + unit])
                it.pooled[index].value += back * weight
    for subject in range(SUBJECTS):
        start = WIDTH * kind_of(subject)
        for unit in range(WIDTH):
            is_on = layers.subjects[WIDTH * subject + unit] > 0
            it.subjects[WIDTH * subject + unit].value = it.pooled[start + unit].value * is_on
    for index in range(description.count):
        fact = description.facts[index]
        into, start = WIDTH * fact.feature, WIDTH * fact.subject
        for unit in range(WIDTH):
            gradient[into + unit] += it.subjects[start + unit].value


@routine
def add_gradient(job: Job, address: int, count: int) -> int:
    """Go back through a game's goals, moving each one's odds towards those that came after it."""
    lesson, goals = settings_of(job, Lesson), array_at(Goal, address, count)
    description, layers = allocate_one(job, Description), allocate_one(job, Layers)
    target = lesson.result
    for index in range(count - 1, -1, -1):
        goal = goals[index]
        describe(description, goal.layout, goal.board, goal.unseen, goal.level)
        chance = _chance(log_odds(lesson.weights, description, layers) / OUTPUT_ONE)
        _propagate(lesson, description, layers, chance - target)
        target = chance + lesson.carry * (target - chance)
    return 0


FAMILY: Final = replace(spider.FAMILY, entries=(add_gradient,))
