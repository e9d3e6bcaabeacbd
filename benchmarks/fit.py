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
from functools import partial
from typing import Final

import click
import numpy as np

from benchmarks import blind_klondike, blind_spider
from benchmarks.careless import badly_played
from paciencia import solver
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, Variant
from paciencia.solver.dozen import plan as dozen
from paciencia.solver.family import Family, find_family
from paciencia.solver.freecell import plan as freecell
from paciencia.solver.host import ask, make_settings
from paciencia.solver.klondike import plan as klondike
from paciencia.solver.spider import plan as spider
from paciencia.solver.spider.settings import AIMS

FIRST_DEAL: Final = 10**9
"""Fitting draws its deals from here up, far from any that is measured."""

PAIRS: Final = 12
DEALS_PER_PAIR: Final = 6
BLIND_DEALS_PER_PAIR: Final = 32
"""Without sight of the hidden cards, one deal says little."""

Loss = Callable[[Position, object], float]
"""Of a position, with a family's settings."""


def dozen_effort(per_move: float, position: Position, settings: object) -> float:
    budget = solver.Budget(None, positions=40_000)
    answer = ask(dozen.FAMILY, dozen.solve, position, budget, settings=settings)
    # A root rather than a logarithm, so that the hard deals count for more.
    return 4 * math.pow(answer.positions + 20, 0.25) + per_move * (len(answer.line) or 100)


def dozen_length(position: Position, settings: object) -> float:
    budget = solver.Budget(None, positions=12_000)
    answer = ask(
        dozen.FAMILY, dozen.solve, position, budget, shorten_for=math.inf, settings=settings
    )
    return len(answer.line) or 95


def freecell_effort(
    entry: Callable[..., int], most: int, per_move: float, position: Position, settings: object
) -> float:
    budget = solver.Budget(None, positions=most)
    answer = ask(freecell.FAMILY, entry, position, budget, settings=settings)
    return math.sqrt(answer.positions + 50) + per_move * (len(answer.line) or 100)


def hard_freecell_deal(variant: Variant, number: int) -> Position:
    """The first deal from this number on that the quick search does not win."""
    deals = (deal(variant, later) for later in itertools.count(number))
    budget = solver.Budget(None, positions=800)
    return next(it for it in deals if not ask(freecell.FAMILY, freecell.solve, it, budget).line)


def freecell_length(position: Position, settings: object) -> float:
    budget = solver.Budget(None, megabytes=16, positions=6000)
    answer = ask(
        freecell.FAMILY, freecell.solve, position, budget, shorten_for=math.inf, settings=settings
    )
    return len(answer.line) or 95


def klondike_length(
    width: int, is_short: bool, failure: int, position: Position, settings: object
) -> float:
    """Moves of one beam's line, where no line counts as `failure` moves."""
    budget, beam = solver.Budget(3600), (width, is_short)
    answer = ask(klondike.FAMILY, klondike.run_beam, position, budget, *beam, settings=settings)
    return len(answer.line) or failure


def spider_loss(
    aim: str, width: int, failure: int, per_effort: float, position: Position, settings: object
) -> float:
    """Moves of one beam's line, where no line counts as `failure` moves, plus its effort."""
    budget, beam = solver.Budget(3600), (width, AIMS.index(aim), 0, False)
    answer = ask(spider.FAMILY, spider.run_beam, position, budget, *beam, settings=settings)
    return (len(answer.line) or failure) + per_effort * math.log(answer.positions)


LOSSES: Final[dict[tuple[str, str], Loss]] = {
    ("spanish-patience", "sure"): partial(dozen_effort, 0.04),
    ("spanish-patience", "short"): dozen_length,
    ("bakers-dozen", "sure"): partial(dozen_effort, 0.03),
    ("bakers-dozen", "short"): dozen_length,
    ("freecell", "quick"): partial(freecell_effort, freecell.solve, 1200, 0.1),
    ("freecell", "sure"): partial(freecell_effort, freecell.solve, 8000, 0.05),
    ("freecell", "short"): freecell_length,
    ("klondike-1", "sure"): partial(klondike_length, 8, False, 200),
    ("klondike-1", "short"): partial(klondike_length, 32, True, 145),
    ("klondike-3", "sure"): partial(klondike_length, 8, False, 200),
    ("klondike-3", "short"): partial(klondike_length, 32, True, 130),
    ("spider-1", "sure"): partial(spider_loss, "sure", 6, 200, 8),
    ("spider-1", "quick"): partial(spider_loss, "quick", 64, 115, 2),
    ("spider-1", "short"): partial(spider_loss, "short", 250, 100, 2),
    ("spider-2", "sure"): partial(spider_loss, "sure", 16, 240, 12),
    ("spider-2", "quick"): partial(spider_loss, "quick", 64, 150, 4),
    ("spider-2", "short"): partial(spider_loss, "short", 250, 122, 3),
    ("spider-4", "sure"): partial(spider_loss, "sure", 40, 600, 40),
    ("spider-4", "quick"): partial(spider_loss, "quick", 128, 200, 8),
    ("spider-4", "short"): partial(spider_loss, "short", 250, 155, 5),
    ("klondike-1", "fair"): blind_klondike.loss,
    ("klondike-3", "fair"): blind_klondike.loss,
    ("spider-1", "fair"): blind_spider.loss,
    ("spider-2", "fair"): blind_spider.loss,
    ("spider-4", "fair"): blind_spider.loss,
}


def _makers(variant_id: str, aim: str) -> list[Callable[[Variant, int], Position]]:
    """What makes the positions to fit on, in turn."""
    if LOSSES[variant_id, aim] is blind_spider.loss:
        return [partial(blind_spider.position_met, FIRST_DEAL)]
    if aim != "sure":
        return [deal]
    return [hard_freecell_deal] if variant_id == "freecell" else [deal, badly_played]


def _family(variant_id: str) -> Family:
    family = find_family(VARIANTS[variant_id].rules.family)
    assert family, "Only games with a solver have a loss to fit."
    return family


def fit(variant_id: str, aim: str, seconds: float) -> Iterator[tuple[float, dict[str, float]]]:
    """The mean loss and the new weights after each generation."""
    variant = VARIANTS[variant_id]
    family = _family(variant_id)
    loss, start = LOSSES[variant_id, aim], family.fitted(variant)
    names = list(start[aim])
    mean = np.array([start[aim][name] for name in names], dtype=float)
    generator, deals = np.random.default_rng(), random.Random()
    momentum = np.zeros_like(mean)
    makers = itertools.cycle(_makers(variant_id, aim))
    count = BLIND_DEALS_PER_PAIR if aim == "fair" else DEALS_PER_PAIR
    began = time.process_time()
    while (spent := (time.process_time() - began) / seconds) < 1:
        spread = 1.5 + 0.15 * np.abs(mean)
        spread *= [0.4 if name.endswith("_per_deal") else 1 for name in names]
        nudges = generator.standard_normal((PAIRS, len(names)))
        losses = np.zeros((PAIRS, 2))
        for pair, nudge in enumerate(nudges):
            numbers = [FIRST_DEAL + deals.randrange(FIRST_DEAL) for _ in range(count)]
            boards = [make(variant, n) for make, n in zip(makers, numbers, strict=False)]
            for side, sign in enumerate((1, -1)):
                weights = dict(zip(names, mean + sign * spread * nudge, strict=True))
                trial = make_settings(family, variant, {**start, aim: weights})
                losses[pair, side] = np.mean([loss(board, trial) for board in boards])
        gains = losses[:, 1] - losses[:, 0]
        slope = gains @ nudges / (np.linalg.norm(gains) + 1e-9)
        momentum = 0.5 * momentum + 0.5 * slope
        mean += spread * momentum * (0.3 * (1 - spent) + 0.03)
        yield float(losses.mean()), dict(zip(names, mean.round(1).tolist(), strict=True))


@click.command()
@click.argument("variant", type=click.Choice(list(VARIANTS)))
@click.argument("aim", type=click.Choice(sorted({aim for _, aim in LOSSES})))
@click.option("--seconds", default=300.0, show_default=True, help="CPU time to spend.")
def main(variant: str, aim: str, seconds: float) -> None:
    if (variant, aim) not in LOSSES:
        raise click.UsageError(f"{variant} has no weights for {aim} lines.")
    solver.prepare(VARIANTS[variant])
    losses, weights = zip(*fit(variant, aim, seconds), strict=True)
    tenths = np.array_split(losses, min(10, len(losses)))
    click.echo(f"{variant} {aim}, {len(losses)} generations. Loss as it went:")
    click.echo(" ".join(f"{tenth.mean():.2f}" for tenth in tenths))
    file = _family(variant).weights_file
    everything = json.loads(file.read_text(encoding="utf-8"))
    everything[variant][aim] = weights[-1]
    file.write_text(json.dumps(everything, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
