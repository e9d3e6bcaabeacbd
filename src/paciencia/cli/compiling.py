"""Showing the solver's first compile on standard error."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Final

import click

from paciencia import solver
from paciencia.cli.parameters import INTERRUPTED
from paciencia.rules import Variant

_TITLE: Final = "Compiling the solver, this once"


def prepare_solver(variant: Variant) -> None:
    """Get one game's solver ready. Prints nothing when its kernels are in the cache."""
    with ExitStack() as screen, _ending_at_ctrl_c(screen.close):
        bar = cache(lambda: screen.enter_context(_bar()))

        def show(done: int, total: int) -> None:
            if sys.stderr.isatty():
                bar()(done, total)
            else:
                click.echo(f"{_TITLE}: {done} of {total}", err=True)

        solver.prepare(variant, show)


@contextmanager
def _bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (_TITLE, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(_TITLE)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def _ending_at_ctrl_c(tidy: Callable[[], None]) -> Iterator[None]:
    """Numba calls back into Python from C, where a KeyboardInterrupt is printed and then lost."""

    def end(*_: object) -> None:
        try:
            tidy()
        finally:
            os._exit(INTERRUPTED)

    with ExitStack() as restore:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, end))
        yield
