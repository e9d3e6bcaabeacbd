"""How far a long job has come, and how long the rest will take, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

import click

_LOG_EVERY_SECONDS: Final = 10


@contextmanager
def progress(title: str, done: int, total: int, bar: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell the count to. A terminal gets a bar, and a log a line at times."""
    started = logged = time.monotonic()

    def status(count: int) -> str:
        seconds = (time.monotonic() - started) / (count - done) * (total - count)
        return f"{count:,} of {total:,}, {_time_left(seconds)} left"

    def log(count: int) -> None:
        nonlocal logged
        if time.monotonic() - logged >= _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            click.echo(f"{title}: {status(count)}", err=True)

    if not (bar and sys.stderr.isatty()):
        yield log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = (title, BarColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as shown:
        task = shown.add_task("starting", total=total, completed=done)
        yield lambda count: shown.update(task, completed=count, description=status(count))


def _time_left(seconds: float) -> str:
    if seconds > timedelta(days=365).total_seconds():
        return "over a year"
    return str(timedelta(seconds=round(seconds)))
