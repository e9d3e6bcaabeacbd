"""Measure the solver beside its peers: `python -m benchmarks.solver [PART]...`, on a quiet machine.

Times are CPU seconds as each solver reports them. A ratio is given only between solvers that took
turns in this run. `benchmarks.browser` measures the same solver in a browser.
"""

import math
import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Final

import click
import numpy as np

from benchmarks import peers
from benchmarks.careless import badly_played
from benchmarks.peers import Run
from benchmarks.plot import plot_decided
from benchmarks.trials import BASELINE, OURS, TRIALS, Settings, attempt
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Variant
from paciencia.solver import prepare

Row = Sequence[object]


def rounded(value: float) -> str:
    """To two significant figures, which is as far as a single run can be trusted."""
    return f"{float(f'{value:.2g}'):,g}"


def ms(seconds: float) -> str:
    return f"{rounded(1000 * seconds)} ms"


def print_table(rows: Iterable[Row]) -> None:
    for index, row in enumerate(rows):
        click.echo("| " + " | ".join(map(str, row)) + " |")
        if index == 0:
            click.echo("|" + "---|" * len(row))
    click.echo()


def verdicts(runs: Iterable[Run]) -> str:
    counts = Counter(run.verdict for run in runs)
    return f"{counts['winnable']} / {counts['unwinnable']} / {counts['unknown']}"


def with_recorded(
    runs: dict[str, dict[int, Run]], variant: Variant, peer: str
) -> dict[str, dict[int, Run]]:
    """Adds a peer that was not run here, under a name that says so."""
    return (
        runs
        if peer in runs
        else runs | {f"{peer}, recorded elsewhere": peers.recorded(variant, peer)}
    )


def times_as_long(theirs: dict[int, Run], ours: dict[int, Run]) -> str:
    """Their median over the deals that they decided, to ours over all."""
    decided = [run.seconds for run in theirs.values() if run.verdict != "unknown"]
    return f"{median(decided) / median(run.seconds for run in ours.values()):.2f}"


def total(runs: dict[int, Run]) -> float:
    """With the time spent on deals that stayed unknown."""
    return sum(run.seconds for run in runs.values())


def first_lines(settings: Settings) -> Iterator[Row]:
    yield ("Game", "Solver", "Won / lost / unknown", "Decided quickly", "Median", "Mean", "99.9%",
           "Slowest", "Total", "Moves", "Median, times ours", "Total, times ours",
           "Not won")  # fmt: skip
    curves = {}
    for trial in settings.trials:
        deals = {number: deal(trial.variant, number) for number in settings.numbers(trial.deals)}
        here = settings.side_by_side(deals, trial.peer, trial.seconds)
        everyone = with_recorded(here, trial.variant, trial.peer)
        curves[trial.variant.name] = {
            name: [*runs.values()] for name, runs in everyone.items() if name != BASELINE
        }
        for name, runs in everyone.items():
            times = [run.seconds for run in runs.values() if run.verdict != "unknown"]
            not_won = (
                f"{n}{'?' * (r.verdict == 'unknown')}" for n, r in runs.items() if not r.moves
            )
            yield (
                trial.variant.name,
                name,
                verdicts(runs.values()),
                f"{sum(time <= trial.quick for time in times)} in {trial.quick:g} s",
                *map(ms, [median(times), fmean(times), *np.percentile(times, [99.9, 100])]),
                f"{rounded(total(runs))} s",
                f"{median(run.moves for run in runs.values() if run.moves):g}",
                times_as_long(runs, here[OURS]) if name in here else "",
                f"{total(runs) / total(here[OURS]):.2f}" if name in here else "",
                " ".join(not_won) if name == OURS else "",
            )
    if settings.plot:
        plot_decided(curves, settings.plot)


def short_lines(settings: Settings) -> Iterator[Row]:
    yield (
        "Game",
        "Median time",
        "Solver",
        "Median moves",
        "Ours, deal for deal",
        "Ours shorter on",
        "Longer on",
    )
    for trial in settings.trials:
        deals = {n: deal(trial.variant, n) for n in settings.numbers(trial.short_deals)}
        here = settings.side_by_side(
            deals,
            trial.short_peer,
            trial.short_seconds,
            math.inf,
            trial.short_length,
            trial.short_peer_seconds,
        )
        ours = here[OURS]
        for name, runs in with_recorded(here, trial.variant, trial.short_peer).items():
            both = ours.keys() & runs if name != OURS else ()
            pairs = [(a, b) for n in both if (a := ours[n].moves) and (b := runs[n].moves)]
            yield (
                trial.variant.name,
                ms(median(run.seconds for run in runs.values())),
                name,
                f"{median(run.moves for run in runs.values() if run.moves):g}",
                f"{median(a / b - 1 for a, b in pairs):+.1%}" if pairs else "",
                f"{sum(a < b for a, b in pairs)} of {len(pairs)}" if pairs else "",
                sum(a > b for a, b in pairs) if pairs else "",
            )


def proofs(settings: Settings) -> Iterator[Row]:
    yield "Game", "Deal", "Solver", "Verdict", "Time", "Times ours"
    for trial in settings.trials:
        for number in trial.lost_deals:
            position = deal(trial.variant, number)
            here = settings.side_by_side(dict.fromkeys(range(5), position), trial.proof_peer, 10)
            times = {name: median(it.seconds for it in here[name].values()) for name in here}
            for name, time in times.items():
                ratio = f"{time / times[OURS]:.1f}"
                yield trial.variant.name, number, name, here[name][0].verdict, ms(time), ratio


def mid_game(settings: Settings) -> Iterator[Row]:
    yield "Game", "Solver", "Won / lost / unknown in 2 s", "Median", "90%", "Median, times ours"
    for trial in settings.trials:
        positions = {n: badly_played(trial.variant, n) for n in settings.numbers(200)}
        here = settings.side_by_side(positions, "none", 2)
        medians = {
            name: median(run.seconds for run in runs.values()) for name, runs in here.items()
        }
        for name, runs in here.items():
            slow = np.percentile([run.seconds for run in runs.values()], 90)
            times = ms(medians[name]), ms(float(slow)), f"{medians[name] / medians[OURS]:.2f}"
            yield trial.variant.name, name, verdicts(runs.values()), *times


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
    "proofs": proofs,
    "mid-game": mid_game,
    "budgets": budgets,
}


_PROGRAM: Final = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--only", multiple=True, type=click.Choice(list(VARIANTS)), help="Just this game.")
@click.option("--first", default=1, show_default=True, help="The first deal of each range.")
@click.option("--deals", type=click.IntRange(1), help="At most this many of each game.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, whose solver takes turns with this one.",
)
@click.option(
    "--peer",
    "programs",
    type=(str, _PROGRAM),
    multiple=True,
    metavar="NAME PROGRAM",
    help="Run the peer whose name starts with this word, as benchmarks/peers.py describes.",
)
@click.option("--fc-solve", type=_PROGRAM, help="Short for --peer fc-solve PROGRAM.")
@click.option("--plot", type=click.Path(path_type=Path), help="Draw deals decided against time.")
def main(
    parts: tuple[str, ...],
    only: tuple[str, ...],
    first: int,
    deals: int | None,
    baseline: Path | None,
    programs: tuple[tuple[str, Path], ...],
    fc_solve: Path | None,
    plot: Path | None,
) -> None:
    trials = [trial for trial in TRIALS if not only or trial.variant.id in only]
    for trial in trials:
        prepare(trial.variant)
    by_name = dict(programs) | ({"fc-solve": fc_solve} if fc_solve else {})
    for part in parts or PARTS:
        print_table(PARTS[part](Settings(trials, first, deals, by_name, baseline, plot)))


if __name__ == "__main__":
    main()
