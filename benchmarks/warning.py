"""Does the table warn of losing moves in time? `python -m benchmarks.warning [VARIANT]...`

The positions are the last winnable ones of carelessly played games, where moves that lose are
common. A move counts if the native solver proves it lost within a Hint's budget. The browser then
judges all the position's moves, as it does while a player thinks, and is stopped after 3 s.
"""

import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import median
from typing import Final

import click
from playwright.sync_api import Page, sync_playwright

from paciencia.coach.hints import HINT_BUDGET
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, Variant
from paciencia.solver import Budget, Verdict, solve
from tests.support import chromium, modules
from tests.support.device import ask_device

THINKING_SECONDS: Final = 3
_LONGEST_GAME: Final = 200
_QUICK: Final = Budget(None, positions=300_000)


@click.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--games", default=40, show_default=True, help="How many of each variant.")
def main(variants: tuple[str, ...], games: int) -> None:
    click.echo("| Game | Provably losing moves | Warned of | Hint's search, median |")
    click.echo("|---|---|---|---|")
    with sync_playwright() as playwright:
        page = modules.open_blank(chromium.launch(playwright).new_page())
        for name in variants or VARIANTS:
            _measure(page, VARIANTS[name], games)


def _measure(page: Page, variant: Variant, games: int) -> None:
    losing = caught = 0
    hint_ms = []
    for position in islice(_last_chances(variant), games):
        moves = position.legal_moves()
        native = {str(move): solve(position.play(move), HINT_BUDGET).verdict for move in moves}
        hint_ms.append(ask_device(page, "solve", position)["ms"])
        judged = ask_device(page, "judge", position, moves, THINKING_SECONDS)
        for move, verdict in native.items():
            if {verdict, judged[move]} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
                raise click.ClickException(f"The two solvers disagree about {move}.")
            losing += verdict is Verdict.UNWINNABLE
            caught += verdict is Verdict.UNWINNABLE and judged[move] == verdict
    share = f"{caught} ({caught / losing:.0%})" if losing else "none"
    click.echo(f"| {variant.name} | {losing} | {share} | {median(hint_ms):.0f} ms |")


def _last_chances(variant: Variant) -> Iterator[Position]:
    """From each deal: some good moves, then random ones, up to the last that leaves a quick win."""
    for number in count(1):
        chance, position = random.Random(number), deal(variant, number)
        line = solve(position, _QUICK).moves
        for move in line[: chance.randint(0, len(line) // 2)]:
            position = position.play(move)
        for _ in range(_LONGEST_GAME if line else 0):
            after = position.play(chance.choice(position.legal_moves()))
            if not solve(after, _QUICK).moves:
                yield position
                break
            position = after


if __name__ == "__main__":
    main()
