"""Train the network of Spider's fair player: `python -m benchmarks.self_play [--minutes M]`.

The player plays fresh deals with a small search, while TD(λ) fits the network to its recent games.
Training starts from the network in use and writes its own over it.
"""

import os
import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import click
import numpy as np

from benchmarks import blind_spider, gradient
from benchmarks.fit import FIRST_DEAL
from paciencia.deals import deal
from paciencia.rules import VARIANTS
from paciencia.solver import Budget
from paciencia.solver.host import ask, make_settings
from paciencia.solver.spider.fair.network import HIDDEN_WEIGHTS, ONE, WEIGHTS
from paciencia.solver.spider.fair.player import NETWORK_FILE, as_array

Game = tuple[float, np.ndarray]
"""Its result and its goals."""

ROUND: Final = {"spider-1": (30, 100), "spider-2": (150, 200), "spider-4": (200, 300)}
"""How many games a round plays, and how many positions their searches reach."""
REMEMBERED_GAMES: Final = 120_000
"""About 3 GB."""
STEPS_PER_ROUND: Final = 200
GAMES_PER_STEP: Final = 16
RATE: Final = 0.0006
"""At first. It falls to a quarter of that."""
CARRY: Final = 0.65
DECAY: Final = 0.03
_ANY_DEAL: Final = deal(VARIANTS["spider-1"], 1)


def untrained() -> np.ndarray:
    spread = np.where(np.arange(WEIGHTS) < HIDDEN_WEIGHTS, 0.03, 0.15)
    return (spread * np.random.default_rng(0).standard_normal(WEIGHTS)).astype(np.float32)


def rounded(weights: np.ndarray) -> np.ndarray:
    return np.asarray(np.rint(weights * ONE), np.int8)


def slope_on(lesson: gradient.Lesson, games: Sequence[Game]) -> np.ndarray:
    slope = as_array(lesson.gradient)
    slope[:] = 0
    for lesson.result, goals in games:
        game = goals.ctypes.data, len(goals)
        ask(gradient.FAMILY, gradient.add_gradient, _ANY_DEAL, Budget(), *game, settings=lesson)
    return slope


class Learner:
    """Adam, on the gradient of the rounded weights."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.copy()
        self.average = weights.copy()
        """Of the recent weights. It plays better than any of them."""
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._lesson, self._steps = gradient.Lesson.new(), 0

    def learn(self, games: Sequence[Game], steps: int, rate: float) -> None:
        self._lesson.carry = CARRY
        for _ in range(steps):
            self._steps += 1
            as_array(self._lesson.weights)[:] = rounded(self.weights)
            slope = slope_on(self._lesson, random.choices(games, k=GAMES_PER_STEP))
            self._mean += 0.1 * (slope - self._mean)
            self._square += max(0.002, 1 / self._steps) * (slope * slope - self._square)
            step = self._mean / (np.sqrt(self._square) + 1e-3) + DECAY * self.weights
            self.weights -= rate * min(self._steps / 100, 1) * step
            self.weights.clip(-127 / ONE, 127 / ONE, out=self.weights)
            self.average += 0.002 * (self.weights - self.average)


def _player(variant_id: str, weights: np.ndarray) -> Callable[[int], Game]:
    variant, family = VARIANTS[variant_id], blind_spider.FAMILY
    settings = make_settings(family, variant, family.fitted(variant))
    blind_spider.search_less(settings, ROUND[variant_id][1])
    as_array(settings.player.network)[:] = rounded(weights)
    return lambda number: blind_spider.play_game(deal(variant, number), settings)


def train(learner: Learner, seconds: float) -> Iterator[dict[str, float]]:
    """Each level's share of wins, round by round. Kernels run side by side in threads."""
    games: deque[Game] = deque(maxlen=REMEMBERED_GAMES)
    began = time.monotonic()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        while (spent := (time.monotonic() - began) / seconds) < 1:
            steps, rate = min(STEPS_PER_ROUND, len(games) // 10), RATE * (1 - 0.75 * spent)
            learning, wins = threads.submit(learner.learn, list(games), steps, rate), {}
            for variant_id, (count, _) in ROUND.items():
                numbers = random.sample(range(FIRST_DEAL, 2 * FIRST_DEAL), count)
                played = list(threads.map(_player(variant_id, learner.average), numbers))
                wins[variant_id] = sum(result == 1 for result, _ in played) / count
                games += played
            learning.result()
            yield wins


@click.command()
@click.option("--minutes", default=30.0, show_default=True)
@click.option("--afresh", is_flag=True, help="Start from chance, as after changing the features.")
def main(minutes: float, afresh: bool) -> None:
    learner = Learner(untrained() if afresh else np.load(NETWORK_FILE) / np.float32(ONE))
    rounds = list(train(learner, 60 * minutes))
    click.echo(f"{len(rounds)} rounds. Wins as it went:")
    for variant_id in ROUND:
        tenths = np.array_split([it[variant_id] for it in rounds], min(10, len(rounds)))
        click.echo(" ".join([variant_id, *(f"{tenth.mean():.1%}" for tenth in tenths)]))
    np.save(NETWORK_FILE, rounded(learner.average))


if __name__ == "__main__":
    main()
