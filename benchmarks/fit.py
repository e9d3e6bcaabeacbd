"""Fit the solver's weights: `python -m benchmarks.fit VARIANT AIM [--seconds S]`.

An evolution strategy: nudge all the weights at random, both ways, play the same deals with each,
and move towards whichever did better. Effort is counted in positions, so a busy machine does not
bend the result. The fit starts from the weights in use and writes its own over them.
"""

import itertools
import json
import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Final

import click
import numpy as np

from benchmarks.blind import blind_loss
from benchmarks.careless import badly_played
from paciencia import solver
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position
from paciencia.solver.codes import Line
from paciencia.solver.dozen.plan import DozenPlan
from paciencia.solver.family import WEIGHTS_FILE, Aim, Tuning, tuning
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.spider.plan import SpiderPlan

FIRST_DEAL: Final = 10**9
"""Fitting draws its deals from here up, far from any that is measured."""

PAIRS: Final = 12
DEALS_PER_PAIR: Final = 6
BLIND_DEALS_PER_PAIR: Final = 32
"""Luck decides much of a game that is played without seeing the hidden cards."""

Loss = Callable[[Position, Tuning], float]


def dozen_effort(per_move: float, position: Position, weights: Tuning) -> float:
    meter = Meter(solver.Budget(None, positions=40_000))
    line: Line | None = None
    with suppress(BudgetSpentError):
        line = DozenPlan(position, meter, weights).first_line()
    # A root rather than a logarithm, so that the hard deals count for more.
    return 4 * math.pow(meter.positions + 20, 0.25) + per_move * (len(line) if line else 100)


def dozen_length(position: Position, weights: Tuning) -> float:
    plan = DozenPlan(position, Meter(solver.Budget(None, positions=12_000)), weights)
    length = 95
    with suppress(BudgetSpentError):
        line = plan.first_line() or ()
        for shorter in itertools.chain([line], plan.shorter_lines(line)):
            length = len(shorter) or length
    return length


def spider_loss(
    aim: Aim, width: int, failure: int, per_effort: float, position: Position, weights: Tuning
) -> float:
    """Moves of one beam's line, where no line counts as `failure` moves, plus its effort."""
    meter = Meter(solver.Budget(3600))
    line = SpiderPlan(position, meter, weights).beam(width, aim)
    return (len(line) if line else failure) + per_effort * math.log(meter.positions)


LOSSES: Final[dict[tuple[str, Aim], Loss]] = {
    ("spanish-patience", Aim.SURE): partial(dozen_effort, 0.04),
    ("spanish-patience", Aim.SHORT): dozen_length,
    ("bakers-dozen", Aim.SURE): partial(dozen_effort, 0.03),
    ("bakers-dozen", Aim.SHORT): dozen_length,
    ("spider-1", Aim.SURE): partial(spider_loss, Aim.SURE, 6, 200, 8),
    ("spider-1", Aim.QUICK): partial(spider_loss, Aim.QUICK, 64, 115, 2),
    ("spider-1", Aim.SHORT): partial(spider_loss, Aim.SHORT, 250, 100, 2),
    ("spider-2", Aim.SURE): partial(spider_loss, Aim.SURE, 16, 240, 12),
    ("spider-2", Aim.QUICK): partial(spider_loss, Aim.QUICK, 64, 150, 4),
    ("spider-2", Aim.SHORT): partial(spider_loss, Aim.SHORT, 250, 122, 3),
    ("spider-4", Aim.SURE): partial(spider_loss, Aim.SURE, 40, 600, 40),
    ("spider-4", Aim.QUICK): partial(spider_loss, Aim.QUICK, 128, 200, 8),
    ("spider-4", Aim.SHORT): partial(spider_loss, Aim.SHORT, 250, 155, 5),
    ("spider-1", Aim.FAIR): partial(blind_loss, 100),
    ("spider-2", Aim.FAIR): partial(blind_loss, 300),
    ("spider-4", Aim.FAIR): partial(blind_loss, 500),
}


def fit(variant_id: str, aim: Aim, seconds: float) -> Iterator[tuple[float, dict[str, float]]]:
    """The mean loss and the new weights after each generation."""
    loss, start = LOSSES[variant_id, aim], tuning(variant_id)
    names = list(start.weights[aim])
    mean = np.array([start.weights[aim][name] for name in names], dtype=float)
    generator, deals = np.random.default_rng(), random.Random()
    momentum = np.zeros_like(mean)
    makers = itertools.cycle([deal, badly_played] if aim == Aim.SURE else [deal])
    count = BLIND_DEALS_PER_PAIR if aim == Aim.FAIR else DEALS_PER_PAIR
    began = time.process_time()
    while (spent := (time.process_time() - began) / seconds) < 1:
        spread = 1.5 + 0.15 * np.abs(mean)
        spread *= [0.4 if name.endswith("_per_deal") else 1 for name in names]
        nudges = generator.standard_normal((PAIRS, len(names)))
        losses = np.zeros((PAIRS, 2))
        for pair, nudge in enumerate(nudges):
            numbers = [FIRST_DEAL + deals.randrange(FIRST_DEAL) for _ in range(count)]
            boards = [
                make(VARIANTS[variant_id], n) for make, n in zip(makers, numbers, strict=False)
            ]
            for side, sign in enumerate((1, -1)):
                weights = dict(zip(names, mean + sign * spread * nudge, strict=True))
                trial = Tuning({**start.weights, aim: weights})
                losses[pair, side] = np.mean([loss(board, trial) for board in boards])
        gains = losses[:, 1] - losses[:, 0]
        slope = gains @ nudges / (np.linalg.norm(gains) + 1e-9)
        momentum = 0.5 * momentum + 0.5 * slope
        mean += spread * momentum * (0.3 * (1 - spent) + 0.03)
        yield float(losses.mean()), dict(zip(names, mean.round(1).tolist(), strict=True))


@click.command()
@click.argument("variant", type=click.Choice(list(VARIANTS)))
@click.argument("aim", type=click.Choice(Aim, case_sensitive=False))
@click.option("--seconds", default=300.0, show_default=True, help="CPU time to spend.")
def main(variant: str, aim: Aim, seconds: float) -> None:
    if (variant, aim) not in LOSSES:
        raise click.UsageError(f"{variant} has no weights for {aim} lines.")
    solver.prepare(VARIANTS[variant])
    losses, weights = zip(*fit(variant, aim, seconds), strict=True)
    tenths = np.array_split(losses, min(10, len(losses)))
    click.echo(f"{variant} {aim}, {len(losses)} generations. Loss as it went:")
    click.echo(" ".join(f"{tenth.mean():.2f}" for tenth in tenths))
    everything = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    everything[variant][aim] = weights[-1]
    WEIGHTS_FILE.write_text(json.dumps(everything, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
