"""What a survey adds to the searches, how it scales, and how long the library takes to import.

Spanish Patience is the hardest case, since its searches are the quickest.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import click

from paciencia import solver
from paciencia.deals import deal
from paciencia.processes import usable_cores
from paciencia.rules import VARIANTS, Position
from paciencia.survey.questions import Question

_VARIANT = VARIANTS["spanish-patience"]
_IMPORT = "import time; t = time.process_time(); import paciencia; print(time.process_time() - t)"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


@click.command()
@click.option("--deals", default=100_000, show_default=True)
def main(deals: int) -> None:
    imports = (float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(9))
    print(f"import paciencia: {statistics.median(imports) * 1000:.0f} ms of CPU time")
    # Before Numba is loaded here, since a child's peak memory starts from its parent's.
    cores = usable_cores()
    small, alone, together = _survey(deals // 10, 1), _survey(deals, 1), _survey(deals, cores)
    each = (alone.cpu - small.cpu) / (deals - deals // 10)
    print(f"the whole command: {each * 1e6:.0f} µs a deal")
    print(
        f"peak memory: {small.megabytes:.0f} MB, and for ten times the deals {alone.megabytes:.0f}"
    )
    print(
        f"{cores} jobs: {together.wall:.1f} s, {alone.wall / together.wall:.2f} times one's speed"
    )
    _print_stages(range(40_001, 45_001))


def _print_stages(numbers: range) -> None:
    solver.prepare(_VARIANT)
    question = Question(_VARIANT, seconds=10)
    positions = [deal(_VARIANT, number) for number in numbers]
    solutions = [question.ask(position) for position in positions]
    lines = zip(positions, solutions, strict=True)
    stages = {
        "searching": sum(solution.seconds for solution in solutions),
        "dealing": _timed(lambda: all(deal(_VARIANT, number) for number in numbers)),
        "replaying": _timed(lambda: all(reduce(Position.play, s.moves, p) for p, s in lines)),
    }
    for stage, seconds in stages.items():
        print(f"{stage}: {seconds / len(numbers) * 1e6:.0f} µs a deal")


def _timed(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _survey(deals: int, jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as directory:
        command = [sys.executable, "-m", "paciencia", "survey", _VARIANT.id, f"--deals=1-{deals}"]
        command += [f"--jobs={jobs}", f"--out={Path(directory, 'out.jsonl')}"]
        started = time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, used = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException("The survey failed.")
    return Cost(time.monotonic() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


if __name__ == "__main__":
    main()
