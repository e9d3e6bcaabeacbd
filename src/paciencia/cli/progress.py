"""How far a long job has come, and how long the rest will take, on standard error."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

import click

_LOG_EVERY_SECONDS: Final = 10
_PACE_MARKS: Final = 120
"""The pace is taken over so many marks, a second or more apart: machines' loads change."""


@contextmanager
def progress(title: str, done: int, total: int, bar: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell the count to. A terminal gets a bar, and a log a line at times."""
    logged = time.monotonic()
    marks = deque([(logged, done)], maxlen=_PACE_MARKS)

    def status(count: int) -> str:
        now, (then, count_then) = time.monotonic(), marks[0]
        if now >= marks[-1][0] + 1:
            marks.append((now, count))
        seconds = (now - then) / (count - count_then) * (total - count)
        return f"{count:,} of {total:,}, {_time_left(seconds)} left"

    def log(count: int) -> None:
        nonlocal logged
        line = f"{title}: {status(count)}"
        if time.monotonic() - logged >= _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            click.echo(line, err=True)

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
