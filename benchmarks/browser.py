"""The solver in Chromium: `python -m benchmarks.browser [PART]...`, on a quiet machine.

A browser tells only the wall clock, so any other work on the machine counts against it.
"""

import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Final

import brotli
import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.careless import badly_played
from benchmarks.solver import Row, ms, print_table
from benchmarks.table import STOPWATCH
from paciencia.deals import deal
from paciencia.rules import VARIANTS
from paciencia.solver import Budget, solve
from paciencia.web.release import STATIC
from tests.solver.in_browser import with_solver
from tests.support import chromium, modules
from tests.support.site import Site
from tests.table.player import AT_REST, Player

_MOST_POSITIONS: Final = 300_000
_TIME_SEARCHES: Final = f"""
  const times = [];
  for (const position of positions) {{
    times.push((await solver.solve(position, {{ positions: {_MOST_POSITIONS} }})).seconds);
  }}
  return [solver.MEGABYTES, times];"""
# The key is pressed from the page, in the frame after a move, so that nothing is found ahead.
_TIME_A_HINT: Final = """() => {
  const old = moves.textContent;
  window.timing = undefined;
  untilShown(() => moves.textContent !== old).then(async () => {
    const asked = performance.now();
    const key = { key: "h", code: "KeyH", bubbles: true };
    document.body.dispatchEvent(new KeyboardEvent("keydown", key));
    const isAnswered = () =>
      document.querySelector(".mark.hint-from") || performance.now() > asked + 3000;
    window.timing = ((await untilShown(isAnswered)).shown - asked) / 1000;
  });
}"""


def searches(browser: Browser) -> Iterator[Row]:
    """The same searches, position for position, in turns. The browser's clock has steps of 0.1 ms,
    so totals are compared."""
    yield "Game", "Positions asked", "Native", "Browser", "Times as long"
    page = modules.open_blank(browser.new_page())
    for variant in VARIANTS.values():
        count = 20 if variant.rules.hides_cards else 200
        here, there = [], []
        for turn in range(6):
            numbers = range(1 + turn * count, 1 + (turn + 1) * count)
            positions = [make(variant, n) for n in numbers for make in (deal, badly_played)]
            megabytes, times = with_solver(page, variant, positions, _TIME_SEARCHES)
            native = [
                solve(it, Budget(None, megabytes, _MOST_POSITIONS)).seconds for it in positions
            ]
            if turn:  # The first lets the browser optimise the code, and loads ours.
                here += native
                there += times
        yield (
            variant.name,
            len(here),
            ms(sum(here)),
            ms(sum(there)),
            f"{sum(there) / sum(here):.2f}",
        )
    page.close()


def sizes(browser: Browser) -> Iterator[Row]:
    yield "File", "Bytes", "With Brotli"
    folder = STATIC / "paciencia"
    for file in (folder / "dist/solver-worker.js", *sorted(folder.glob("solver/*.wasm"))):
        content = file.read_bytes()
        yield file.name, f"{len(content):,}", f"{len(brotli.compress(content)):,}"


def hints(browser: Browser) -> Iterator[Row]:
    """From the key to the frame that shows the move, after a move that was not the hinted one."""
    yield "Game", "Hints", "Median", "90%"
    with tempfile.TemporaryDirectory() as directory, Site(Path(directory)) as site:
        for variant in VARIANTS.values():
            times = []
            for number in range(1, 4):
                with browser.new_context(base_url=site.url) as context:
                    context.add_init_script(STOPWATCH)
                    position, chance = deal(variant, number), random.Random(number)
                    player = Player(context.new_page(), site).sit_at(position)
                    player.set(sendHome=False)  # FreeCell would add moves of its own.
                    for _ in range(6):
                        hinted = player.hint()
                        others = [
                            move
                            for move in position.legal_moves()
                            if move != hinted and solve(position.play(move), Budget(1)).moves
                        ]
                        if not others:
                            break
                        move = chance.choice(others)
                        player.press("Escape")
                        player.page.evaluate(AT_REST)
                        player.page.evaluate(_TIME_A_HINT)
                        player.drag(move)
                        times.append(
                            player.page.wait_for_function("() => window.timing").json_value()
                        )
                        position = position.play(move)
            yield (
                variant.name,
                len(times),
                ms(median(times)),
                ms(quantiles(times, n=10, method="inclusive")[-1]),
            )


PARTS: Final[dict[str, Callable[[Browser], Iterator[Row]]]] = {
    "searches": searches,
    "sizes": sizes,
    "hints": hints,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for part in parts or PARTS:
            print_table(PARTS[part](browser))


if __name__ == "__main__":
    main()
