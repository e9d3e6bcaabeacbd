"""`paciencia survey`."""

import json
import os
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TextIO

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


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.option("--deals", "numbers", type=DEALS, required=True, help="For example 1-1000.")
@seconds_option
@shortest_option
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=lambda: os.cpu_count() or 1,
    show_default="one for each core",
    help="Processes to solve in.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one line of JSON for each deal to this new file.",
)
def survey(
    variant: Variant, numbers: range, seconds: float, shortest: bool, jobs: int, out: Path | None
) -> None:
    """Solve a range of deals, and count the verdicts."""
    question = surveys.Question(variant, solver.Budget(seconds), shortest)
    total = numbers.stop - numbers.start
    verdicts: Counter[str] = Counter()
    console = Console(stderr=True)
    with (
        _open(out) as file,
        closing(surveys.survey(question, numbers, min(jobs, total))) as results,
    ):
        prepare_solver(variant)
        for result in track(
            results, variant.name, total, console=console, disable=not console.is_terminal
        ):
            file.write(json.dumps(result) + "\n")
            verdicts[result["verdict"]] += 1
    counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in solver.Verdict)
    click.echo(f"{variant.name}, deals {numbers.start}-{numbers.stop - 1}: {counts}")


def _open(out: Path | None) -> TextIO:
    try:
        if out and out.is_file() and out.stat().st_size:
            raise BadInput(f"{out} already holds something. Remove it, or choose another name.")
        return (out or Path(os.devnull)).open("w", encoding="utf-8", buffering=1)
    except OSError as error:
        raise BadInput(f"{out}: {error.strerror}.") from error
