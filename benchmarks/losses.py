"""How often is Spider left unknown? `python -m benchmarks.losses [PART]...`

Prints the table of docs/figures.md. `spider-games.jsonl` has 40 games a level by a greedy player.
With `--first N` every part takes other games, from that deal on, and plays the greedy ones anew.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from time import thread_time
from typing import Final

import click

from benchmarks.careless import badly_played, greedy_game
from benchmarks.review import lost_games
from paciencia.coach import take_back
from paciencia.deals import deal
from paciencia.notation import read_moves
from paciencia.rules import VARIANTS, Position, Variant, positions_along
from paciencia.solver import Budget, Verdict, prepare, solve

BUDGET: Final = Budget(seconds=2)
_GAMES: Final = Path(__file__).with_name("spider-games.jsonl")
_LEVELS: Final = ("spider-2", "spider-4")
_PARTS: Final = ("greedy", "random", "losing-move")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--only", multiple=True, type=click.Choice(_LEVELS), help="Just this game.")
@click.option("--first", type=int, help="The first deal of other games.")
@click.option("--longer", type=float, help="Seconds for a second search of what is left unknown.")
def main(
    parts: tuple[str, ...], only: tuple[str, ...], first: int | None, longer: float | None
) -> None:
    click.echo("| Game | Positions | Result |\n|---|---|---|")
    for part in parts or _PARTS:
        for variant in (VARIANTS[name] for name in only or _LEVELS):
            prepare(variant)
            if part == "greedy":
                row = "After each deal of a greedy player", _settle(_dealt(variant, first), longer)
            elif part == "random":
                numbers = range(first or 1, (first or 1) + 200)
                positions = (badly_played(variant, number) for number in numbers)
                row = "After random moves", _settle(positions, longer)
            else:
                row = "Take me back in lost games", _take_back(variant, first or 1)
            click.echo(f"| {variant.name} | {' | '.join(row)} |")


def _dealt(variant: Variant, first: int | None) -> Iterator[Position]:
    if first:
        games = {number: greedy_game(variant, number) for number in range(first, first + 40)}
    else:
        rows = map(json.loads, _GAMES.read_text(encoding="utf-8").splitlines())
        games = {
            row["deal"]: list(read_moves(row["moves"]))
            for row in rows
            if row["variant"] == variant.id
        }
    for number, moves in games.items():
        after = positions_along(deal(variant, number), moves)[1:]
        yield from (position for move, position in zip(moves, after, strict=True) if move.is_deal)


def _settle(positions: Iterable[Position], longer: float | None) -> str:
    solved = [(position, solve(position, BUDGET)) for position in positions]
    reasons = sum(it.verdict is Verdict.UNWINNABLE and bool(it.reason) for _, it in solved)
    result = f"{_counted(it.verdict for _, it in solved)}; {reasons} losses have a reason"
    if longer:
        unknown = [position for position, it in solved if it.verdict is Verdict.UNKNOWN]
        again = _counted(solve(position, Budget(longer)).verdict for position in unknown)
        result += f". The unknown in {longer:g} s: {again}"
    return result


def _counted(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdicts)
    return "{} won, {} lost, {} unknown".format(*(counts[verdict] for verdict in Verdict))


def _take_back(variant: Variant, first: int, games: int = 30) -> str:
    """Some games with no win in sight prove to have one after all. They have no losing move."""
    times: list[float] = []
    proved = in_time = not_lost = 0
    candidates = lost_games(variant, first)
    while len(times) < games:
        start, moves = next(candidates)
        began = thread_time()
        found = take_back(start, moves)
        if found.verdict is Verdict.WINNABLE:
            not_lost += 1
            continue
        times.append(thread_time() - began)
        proved += found.losing_move is not None
        in_time += found.losing_move is not None and times[-1] <= (BUDGET.seconds or 0)
    return (
        f"Losing move proved in {proved} of {games}, {in_time} of them within 2 s;"
        f" median {median(times):.2f} s. {not_lost} more could still be won"
    )


if __name__ == "__main__":
    main()
