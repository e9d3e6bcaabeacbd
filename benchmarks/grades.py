"""Do deal grades mean anything to another player? `python -m benchmarks.grades [VARIANT]...`

Prints the table of docs/figures.md. Nothing here depends on the clock but the time of grading.
"""

from collections import defaultdict
from statistics import fmean, median, quantiles, stdev
from time import thread_time
from typing import Final

import click

from benchmarks.simple import play_simply
from paciencia.coach.families import casual_player
from paciencia.coach.grades import Grade, ease_of, grade_of, progress
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, Variant
from paciencia.solver import Budget, Verdict, solve
from paciencia.survey.tally import wilson

FIRST_FOR_FITTING: Final = 10**9
"""Far from the deals that are measured."""
PROOF: Final = Budget(None, positions=5_000_000)


@click.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--deals", default=600, show_default=True, help="How many, from deal 1.")
@click.option("--fit", is_flag=True, help="Print the bounds for coach/families instead.")
def main(variants: tuple[str, ...], deals: int, fit: bool) -> None:
    if not fit:
        click.echo("| Game | Grade | Deals | Won | Progress |\n|---|---|---|---|---|")
    for name in variants or VARIANTS:
        (_fit if fit else _measure)(VARIANTS[name], deals)


def _winnable(variant: Variant, first: int, deals: int) -> list[Position]:
    """Only these are ever graded."""
    starts = (deal(variant, number) for number in range(first, first + deals))
    return [start for start in starts if solve(start, PROOF).verdict is Verdict.WINNABLE]


def _fit(variant: Variant, deals: int) -> None:
    player = casual_player(variant.rules.family)
    if player is None:
        raise click.ClickException(f"{variant.name} has no casual player.")
    eases = [ease_of(start, player) for start in _winnable(variant, FIRST_FOR_FITTING, deals)]
    low, _, _, high = quantiles(eases, n=5)
    click.echo(f'"{variant.id}": ({low:.3f}, {high:.3f}),')


def _measure(variant: Variant, deals: int) -> None:
    reached: dict[Grade, list[float]] = defaultdict(list)
    seconds = []
    for start in _winnable(variant, 1, deals):
        began = thread_time()
        grade = grade_of(start)
        seconds.append(thread_time() - began)
        reached[grade].append(progress(start, play_simply(start)))
    for grade in Grade:
        click.echo(f"| {variant.name} | {grade.title()} | {_cells(reached[grade])} |")
    click.echo(f"{variant.name}: graded in {1000 * median(seconds):.0f} ms, median.", err=True)


def _cells(reached: list[float]) -> str:
    """With 95% intervals."""
    if len(reached) < 2:
        raise click.ClickException("That is too few deals to measure every grade.")
    count, wins = len(reached), reached.count(1)
    low, high = (100 * share for share in wilson(wins, count))
    mean, margin = 100 * fmean(reached), 196 * stdev(reached) / count**0.5
    won = f"{wins / count:.0%} ({low:.0f}\N{EN DASH}{high:.0f})"
    return f"{count} | {won} | {mean:.1f}% ± {margin:.1f}"


if __name__ == "__main__":
    main()
