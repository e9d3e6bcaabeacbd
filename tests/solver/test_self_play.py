"""The training of Spider's fair player, which must stay true to the player that is shipped."""

from functools import reduce

import numpy as np
import pytest

from benchmarks import blind_spider, gradient, self_play
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position
from paciencia.solver import Budget, host
from paciencia.solver.spider import plan
from paciencia.solver.spider.fair.network import HIDDEN_WEIGHTS, OUTPUT_WEIGHTS
from paciencia.solver.spider.fair.plan import plan_fairly
from paciencia.solver.spider.fair.player import as_array

pytestmark = pytest.mark.slow
VARIANT = VARIANTS["spider-4"]


@pytest.fixture
def settings():
    family = blind_spider.FAMILY
    return blind_spider.search_less(host.make_settings(family, VARIANT, family.fitted(VARIANT)), 99)


def test_a_game_in_one_kernel_takes_the_steps_of_one_played_by_hints(settings):
    for number in range(1, 11):
        position, lines = deal(VARIANT, number), 0
        _, goals = blind_spider.play_game(position, settings)
        while position.stock or any(position.face_down):
            line = host.ask(plan.FAMILY, plan_fairly, position, Budget(), settings=settings).line
            if not line:
                break
            position, lines = reduce(Position.play, line, position), lines + 1
        assert len(goals) == lines


def test_a_step_against_the_gradient_of_any_layer_lessens_the_error(settings):
    _, goals = blind_spider.play_game(deal(VARIANT, 1), settings)
    lesson = gradient.Lesson.new()
    lesson.carry = 1

    def slope_at(weights):
        as_array(lesson.weights)[:] = self_play.rounded(weights)
        return self_play.slope_on(lesson, [(1.0, goals)]).copy()

    def chance_of_losing(weights):
        as_array(settings.player.network)[:] = self_play.rounded(weights)
        return 1 + blind_spider.loss(deal(VARIANT, 1), settings)

    start = self_play.untrained()
    for layer in np.split(np.arange(len(start)), [HIDDEN_WEIGHTS, OUTPUT_WEIGHTS]):
        step = np.zeros_like(start)
        step[layer] = 0.02 * np.sign(slope_at(start)[layer])
        assert chance_of_losing(start - step) < chance_of_losing(start + step)
