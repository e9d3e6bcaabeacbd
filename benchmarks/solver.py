"""Measure the solver beside its peers: `python -m benchmarks.solver [PART]...`, on a quiet machine.

Prints the tables of docs/solver.md. Times are CPU seconds as the solver reports them.
"""

import math
import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Final

import click
import numpy as np

from benchmarks import peers
from benchmarks.careless import badly_played
from benchmarks.peers import Run
from benchmarks.plot import plot_decided
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Position, Variant
from paciencia.solver import Budget, prepare, solve


@dataclass(frozen=True)
class Trial:
    variant: Variant
    deals: int
    seconds: float
    quick: float
    """A shorter time, within which most deals should be decided."""
    peer: str
    short_deals: int
    short_seconds: float
    short_peer: str


TRIALS: Final = (
    Trial(
        VARIANTS["spanish-patience"], 10_000, 1, 0.005, "fc-solve -l as", 300, 0.1, "fc-solve -l ve"
    ),
    Trial(VARIANTS["bakers-dozen"], 1000, 10, 0.1, "fc-solve -l te", 300, 0.1, "fc-solve -l te"),
    Trial(VARIANTS["spider-1"], 1000, 1, 0.1, "KPat 2026", 50, 1.5, "KPat 2026"),
    Trial(VARIANTS["spider-2"], 1000, 20, 1, "KPat 2026", 50, 1.5, "KPat 2026"),
    Trial(VARIANTS["spider-4"], 1000, 20, 1, "KPat 2026", 50, 1.5, "KPat 2026"),
)

Row = Sequence[object]


@dataclass(frozen=True)
class Settings:
    trials: Sequence[Trial]
    first: int
    fc_solve: Path | None
    plot: Path | None

    def peer_runs(self, variant: Variant, peer: str, count: int) -> tuple[str, dict[int, Run]]:
        if self.fc_solve and peer.startswith("fc-solve"):
            numbers = range(self.first, self.first + min(count, 1000))
            return f"{peer}, run here", peers.run_fc_solve(self.fc_solve, variant, peer, numbers)
        return f"{peer}, recorded", peers.recorded(variant, peer)

    def our_runs(
        self, variant: Variant, count: int, seconds: float, shorten: float
    ) -> dict[int, Run]:
        numbers = range(self.first, self.first + count)
        return {number: attempt(deal(variant, number), seconds, shorten) for number in numbers}


def attempt(position: Position, seconds: float, shorten_for: float = 0) -> Run:
    solution = solve(position, Budget(seconds), shorten_for=shorten_for)
    return Run(solution.verdict, solution.seconds, len(solution.moves) or None)


def rounded(value: float) -> str:
    """To two significant figures, which is as far as a single run can be trusted."""
    return f"{float(f'{value:.2g}'):,g}"


def ms(seconds: float) -> str:
    return f"{rounded(1000 * seconds)} ms"


def verdicts(runs: Iterable[Run]) -> str:
    counts = Counter(run.verdict for run in runs)
    return f"{counts['winnable']} / {counts['unwinnable']} / {counts['unknown']}"


def first_lines(settings: Settings) -> Iterator[Row]:
    yield ("Game", "Won / lost / unknown", "Decided quickly", "Median", "99.9%", "Slowest",
           "Moves", "Peer", "Peer won", "Peer's median", "Times faster", "Not won")  # fmt: skip
    curves = {}
    for trial in settings.trials:
        ours = settings.our_runs(trial.variant, trial.deals, trial.seconds, 0)
        peer, theirs = settings.peer_runs(trial.variant, trial.peer, trial.deals)
        curves[trial.variant.name] = {"Paciencia": [*ours.values()], peer: [*theirs.values()]}
        times = [run.seconds for run in ours.values()]
        quick = sum(r.verdict != "unknown" and r.seconds <= trial.quick for r in ours.values())
        their_wins = [run.seconds for run in theirs.values() if run.moves]
        yield (
            trial.variant.name,
            f"{verdicts(ours.values())} in {trial.seconds:g} s",
            f"{quick} in {trial.quick:g} s",
            *(ms(float(np.percentile(times, share))) for share in (50, 99.9, 100)),
            f"{median(run.moves for run in ours.values() if run.moves):g}",
            peer,
            f"{len(their_wins)} of {len(theirs)}",
            ms(median(their_wins)),
            rounded(median(their_wins) / median(times)),
            " ".join(
                f"{n}{'?' * (r.verdict == 'unknown')}" for n, r in ours.items() if not r.moves
            ),
        )
    if settings.plot:
        plot_decided(curves, settings.plot)


def short_lines(settings: Settings) -> Iterator[Row]:
    yield (
        "Game",
        "Deals",
        "Time",
        "Median moves",
        "Peer",
        "Its median",
        "Deal for deal",
        "Shorter on",
    )
    for trial in settings.trials:
        ours = settings.our_runs(trial.variant, trial.short_deals, trial.short_seconds, math.inf)
        peer, theirs = settings.peer_runs(trial.variant, trial.short_peer, trial.short_deals)
        pairs = [
            (a, b) for n in ours.keys() & theirs if (a := ours[n].moves) and (b := theirs[n].moves)
        ]
        yield (
            trial.variant.name,
            trial.short_deals,
            f"{trial.short_seconds:g} s",
            f"{median(run.moves for run in ours.values() if run.moves):g}",
            peer,
            f"{median(run.moves for run in theirs.values() if run.moves):g}",
            f"{median(a / b - 1 for a, b in pairs):+.1%}" if pairs else "no deal in common",
            f"{sum(a < b for a, b in pairs)} of {len(pairs)}",
        )


def mid_game(settings: Settings) -> Iterator[Row]:
    yield "Game", "Won / lost / unknown in 2 s", "Median", "90%"
    for trial in settings.trials:
        numbers = range(settings.first, settings.first + 200)
        runs = [attempt(badly_played(trial.variant, number), 2) for number in numbers]
        times = np.percentile([run.seconds for run in runs], [50, 90])
        yield trial.variant.name, verdicts(runs), *map(ms, times)


def _megabytes(field: str) -> float:
    """Linux only. `getrusage` will not do, as a child inherits its parent's peak."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024


def _overrun(variant_id: str, number: int, seconds: float) -> tuple[float, float]:
    """Seconds past the budget, and megabytes gained, in a process that has done nothing else."""
    prepare(VARIANTS[variant_id])
    before = _megabytes("VmRSS")
    run = attempt(deal(VARIANTS[variant_id], number), seconds, math.inf)
    return run.seconds - seconds, _megabytes("VmHWM") - before


def budgets(settings: Settings) -> Iterator[Row]:
    yield "Deal", "Budget", "Ended past it by", "Memory, of 256 MB"
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for variant_id, number in (("bakers-dozen", 417), ("bakers-dozen", 1), ("spider-4", 14934)):
            for seconds in (0.01, 0.1, 1, 15):
                over, megabytes = pool.apply(_overrun, (variant_id, number, seconds))
                late = ms(over) if over > 0 else "ended early"
                yield f"{variant_id} {number}", f"{seconds:g} s", late, f"{megabytes:.0f} MB"


PARTS: Final[dict[str, Callable[[Settings], Iterator[Row]]]] = {
    "first": first_lines,
    "short": short_lines,
    "mid-game": mid_game,
    "budgets": budgets,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--only", multiple=True, type=click.Choice(list(VARIANTS)), help="Just this game.")
@click.option("--first", default=1, show_default=True, help="The first deal of each range.")
@click.option(
    "--fc-solve",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A binary that can play 13 columns, to run in place of its recorded results.",
)
@click.option("--plot", type=click.Path(path_type=Path), help="Draw deals decided against time.")
def main(
    parts: tuple[str, ...],
    only: tuple[str, ...],
    first: int,
    fc_solve: Path | None,
    plot: Path | None,
) -> None:
    prepare()
    trials = [trial for trial in TRIALS if not only or trial.variant.id in only]
    for part in parts or PARTS:
        for index, row in enumerate(PARTS[part](Settings(trials, first, fc_solve, plot))):
            click.echo("| " + " | ".join(map(str, row)) + " |")
            if index == 0:
                click.echo("|" + "---|" * len(row))
        click.echo()


if __name__ == "__main__":
    main()
