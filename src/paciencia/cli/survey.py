"""`paciencia survey`."""

import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, Final

import click
from click.core import ParameterSource

from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    DEALS,
    VARIANT_HELP,
    BadInput,
    examples,
    seconds_option,
    shortest_option,
    variant_argument,
)
from paciencia.cli.progress import progress
from paciencia.errors import PolicyError
from paciencia.library.surveys import POLICY_SECONDS
from paciencia.rules import Variant
from paciencia.survey import executors, files
from paciencia.survey.questions import AnyQuestion, Question
from paciencia.survey.running import Workers, record, run
from paciencia.survey.tally import Tally

_STANDARD_OUTPUT: Final = Path("-")
_PICTURES: Final = (".png", ".svg", ".pdf")


@click.command(
    epilog=examples(
        "survey bakers-dozen --deals 1-1000",
        "survey spider-4 --deals 1-2000 --out spider.jsonl --plot spider.png",
        "survey spider-4 --deals 1-100000 --out big.jsonl --scheduler HOST:8786",
        "survey klondike-3 --deals 1-400 --policy bot.py:greedy --baseline",
    )
    + VARIANT_HELP
)
@variant_argument
@click.option("--deals", "numbers", type=DEALS, required=True, help="For example 1-1000.")
@seconds_option
@shortest_option
@click.option(
    "--policy",
    metavar="FILE.py:FUNCTION",
    help="Have this function play the deals, without peeking or undo. Or MODULE:FUNCTION, or fair "
    f"for our own player. --seconds is then the limit on one answer, {POLICY_SECONDS} by default.",
)
@click.option("--baseline", is_flag=True, help="With --policy, have our fair player play too.")
@click.option(
    "--jobs",
    type=click.IntRange(1, executors.MOST_JOBS),
    metavar="N",
    help="Processes to solve in; one for each core by default.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write a line of JSON for each deal here, or to standard output for -.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the verdicts against time, as .png, .svg or .pdf.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Solve on the Dask cluster at this address.")
def survey(
    variant: Variant,
    numbers: range,
    seconds: float,
    shortest: bool,
    policy: str | None,
    baseline: bool,
    jobs: int | None,
    out: Path | None,
    plot: Path | None,
    scheduler: str | None,
) -> None:
    """Solve or play many deals, and say what share is won.

    A survey with --out can be stopped or killed at any time. Give the same command again, and it
    goes on from where the file ends.
    """
    if scheduler is not None:
        _check_scheduler(scheduler, jobs)
    if plot:
        _check_plot(plot, out)
    question = _question(variant, seconds, shortest, policy, baseline)
    tally = question.new_tally()
    with _open(out, question, numbers, tally) as file:
        try:
            if left := numbers[tally.total :]:
                if tally.total:
                    click.echo(f"Going on from deal {left.start}.", err=True)
                jobs = executors.job_count(jobs, left)
                with _workers(question, scheduler, jobs) as workers, _tidy_at_sigterm():
                    _solve(question, left, workers, file, tally)
        except executors.ExecutorError as error:
            raise click.ClickException(str(error)) from error
        except PolicyError as error:
            raise BadInput(str(error)) from error
        finally:
            if tally.total:
                click.echo(question.summary(numbers.start, tally), err=out == _STANDARD_OUTPUT)
            if tally.total and numbers[tally.total :] and out and out.is_file():
                click.echo("Not finished. The same command goes on with it.", err=True)
    if plot:
        from paciencia.survey.plot import draw

        draw(question, tally, plot)


def _question(
    variant: Variant, seconds: float, shortest: bool, policy: str | None, baseline: bool
) -> AnyQuestion:
    if policy is None:
        if baseline:
            raise BadInput("--baseline needs a --policy to compare with.")
        return Question(variant, seconds, shortest)
    if shortest:
        raise BadInput("Leave out --shortest: it is for the solver, and not for a --policy.")
    from paciencia.cli.policies import load_policy
    from paciencia.library.policies import PolicyQuestion

    if click.get_current_context().get_parameter_source("seconds") is ParameterSource.DEFAULT:
        seconds = POLICY_SECONDS
    return PolicyQuestion(variant, load_policy(policy), baseline, seconds)


def _solve(
    question: AnyQuestion, left: range, workers: Workers, file: BinaryIO, tally: Tally
) -> None:
    total = tally.total + left.stop - left.start
    with progress(question.variant.name, tally.total, total, bar=not file.isatty()) as show:
        record(run(question, left, workers), file, tally, show)


def _workers(
    question: AnyQuestion, scheduler: str | None, jobs: int
) -> AbstractContextManager[Workers]:
    if scheduler:
        # Dask logs tracebacks for each failure that an `ExecutorError` reports in a sentence.
        logging.disable(logging.ERROR)
        return executors.cluster(scheduler, lambda: click.echo("Waiting for a worker.", err=True))
    if question.needs_solver:
        prepare_solver(question.variant)
    return executors.local(jobs)


@contextmanager
def _tidy_at_sigterm() -> Iterator[None]:
    """A batch system ends a job so, and that deserves a summary as much as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _check_scheduler(address: str, jobs: int | None) -> None:
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    if jobs:
        raise BadInput("Leave out --jobs: a survey on a cluster uses all of its threads.")
    _require("--scheduler", module="distributed", extra="dask")


def _check_plot(plot: Path, out: Path | None) -> None:
    """Found out now, and not at the end of a night's work."""
    if plot.suffix.lower() not in _PICTURES:
        raise BadInput(f"{plot}: A plot's name must end in one of {', '.join(_PICTURES)}.")
    if not os.access(plot.parent, os.W_OK) or not plot.parent.is_dir():
        raise BadInput(f"{plot}: There is no such directory to write in.")
    if out and plot.resolve() == out.resolve():
        raise BadInput("--plot and --out name the same file.")
    _require("--plot", module="matplotlib", extra="plot")


def _require(option: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise BadInput(
            f"{option} needs the extra paciencia[{extra}]. Add it with: pip install {module}"
        )


@contextmanager
def _open(
    out: Path | None, question: AnyQuestion, numbers: range, tally: Tally
) -> Iterator[BinaryIO]:
    if out == _STANDARD_OUTPUT:
        yield sys.stdout.buffer
        return
    with ExitStack() as stack:
        try:
            path = out or Path(os.devnull)
            file = stack.enter_context(files.resume(path, question, numbers, tally))
        except OSError as error:
            raise BadInput(f"{out}: {error.strerror}.") from error
        except files.SurveyFileError as error:
            message = f"This survey cannot go on in {out}. {error} Choose another name for --out."
            raise BadInput(message) from error
        yield file
