"""How long does it take to find the move that lost? `python -m benchmarks.review [VARIANT]...`

Times are CPU seconds, without loading the solver.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from statistics import median
from time import thread_time
from typing import Final, TypeVar

import click

from paciencia.coach import review, take_back
from paciencia.deals import deal
from paciencia.rules import DEAL, VARIANTS, Move, Position, Variant, positions_along
from paciencia.solver import Budget, Verdict, prepare, solve

T = TypeVar("T")

LENGTH: Final = 100
_GLANCE: Final = Budget(None, positions=100_000)
_BASELINE: Final = Budget(seconds=1)


@click.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--games", default=20, show_default=True, help="How many of each variant.")
def main(variants: tuple[str, ...], games: int) -> None:
    prepare()
    click.echo("| Game | Losing move proved | `take_back` | Slowest | `review` | In turn |")
    click.echo("|---|---|---|---|---|---|")
    for name in variants or VARIANTS:
        rows = [_measure(*game) for game in islice(lost_games(VARIANTS[name]), games)]
        proved, bisecting, reviewing, in_turn = zip(*rows, strict=True)
        times = median(bisecting), max(bisecting), median(reviewing), median(in_turn)
        cells = " | ".join(f"{seconds:.2f} s" for seconds in times)
        click.echo(f"| {VARIANTS[name].name} | {sum(proved)} of {games} | {cells} |")


def _measure(start: Position, moves: list[Move]) -> tuple[bool, float, float, float]:
    found, bisecting = _timed(partial(take_back, start, moves))
    reviewed, reviewing = _timed(partial(review, start, moves))
    first_lost, in_turn = _timed(partial(_solve_in_turn, start, moves))
    # A search that cannot tell may find a loss later than another, but never before a win.
    for lost in found.first_lost, reviewed.first_lost, first_lost:
        for won in found.last_winnable, reviewed.last_winnable:
            if lost is not None and won is not None and lost <= won:
                raise click.ClickException("The searches contradict one another.")
    return found.losing_move is not None, bisecting, reviewing, in_turn


def _solve_in_turn(start: Position, moves: list[Move]) -> int | None:
    """The baseline: every position from the deal, until one is lost."""
    verdicts = (solve(position, _BASELINE).verdict for position in positions_along(start, moves))
    return next((at for at, verdict in enumerate(verdicts) if verdict is Verdict.UNWINNABLE), None)


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    began = thread_time()
    return job(), thread_time() - began


def lost_games(variant: Variant, first: int = 1) -> Iterator[tuple[Position, list[Move]]]:
    """Winnable deals, played well for a while and then at random, that end with no win in sight."""
    for number in count(first):
        chance, start = random.Random(number), deal(variant, number)
        line = solve(start, _GLANCE).moves
        moves = list(line[: chance.randint(0, len(line) // 2)])
        position = positions_along(start, moves)[-1]
        while line and len(moves) < LENGTH and (choices := position.legal_moves()):
            if DEAL in choices and len(choices) > 1 and chance.random() < 0.7:
                choices.remove(DEAL)
            moves.append(chance.choice(choices))
            position = position.play(moves[-1])
        if len(moves) == LENGTH and solve(position, _GLANCE).verdict is not Verdict.WINNABLE:
            yield start, moves


if __name__ == "__main__":
    main()
