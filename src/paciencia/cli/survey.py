"""`paciencia survey`."""

import json
import os
import sys
from collections import Counter
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Final, TextIO

import click
from rich.console import Console
from rich.progress import track

from paciencia import solver
from paciencia import survey as surveys
from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    DEALS,
    VARIANT_HELP,
    BadInput,
    seconds_option,
    shortest_option,
    variant_argument,
)
from paciencia.rules import Variant

_MOST_JOBS: Final = 61 if sys.platform == "win32" else 1024
"""Windows cannot wait on more processes than that."""
_STANDARD_OUTPUT: Final = Path("-")


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.option("--deals", "numbers", type=DEALS, required=True, help="For example 1-1000.")
@seconds_option
@shortest_option
@click.option(
    "--jobs",
    type=click.IntRange(1, _MOST_JOBS),
    default=lambda: min(os.cpu_count() or 1, _MOST_JOBS),
    show_default="one for each core",
    help="Processes to solve in.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one line of JSON for each deal to this new file, or - for standard output.",
)
def survey(
    variant: Variant, numbers: range, seconds: float, shortest: bool, jobs: int, out: Path | None
) -> None:
    """Solve a range of deals, and count the verdicts."""
    question = surveys.Question(variant, solver.Budget(seconds), shortest)
    total = numbers.stop - numbers.start
    verdicts: Counter[str] = Counter()
    console = Console(stderr=True)
    results = surveys.survey(question, numbers, min(jobs, total))
    with _open(out) as file, closing(results):
        prepare_solver(variant)
        try:
            hidden = not console.is_terminal or out == _STANDARD_OUTPUT
            for result in track(results, variant.name, total, console=console, disable=hidden):
                file.write(json.dumps(result) + "\n")
                verdicts[result["verdict"]] += 1
        except BrokenProcessPool as error:
            message = "A worker process was killed. If memory ran short, try fewer --jobs."
            raise click.ClickException(message) from error
        finally:
            # Also after Ctrl-C, so that the rest of the range can be asked for.
            if verdicts:
                done = f"{numbers.start}-{numbers.start + verdicts.total() - 1}"
                counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in solver.Verdict)
                click.echo(f"{variant.name}, deals {done}: {counts}", err=out == _STANDARD_OUTPUT)


def _open(out: Path | None) -> AbstractContextManager[TextIO]:
    if out == _STANDARD_OUTPUT:
        return nullcontext(sys.stdout)
    try:
        if out and out.is_file() and out.stat().st_size:
            raise BadInput(f"{out} already holds something. Remove it, or choose another name.")
        return (out or Path(os.devnull)).open("w", encoding="utf-8", buffering=1)
    except OSError as error:
        raise BadInput(f"{out}: {error.strerror}.") from error
