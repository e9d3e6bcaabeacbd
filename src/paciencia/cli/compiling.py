"""Showing the solver's first compile on standard error."""

from typing import Final

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from paciencia import solver
from paciencia.rules import Variant

_TITLE: Final = "Compiling the solver, this once"


def prepare_solver(variant: Variant | None = None) -> None:
    """Get the solver ready. Prints nothing when its kernels are in the cache."""
    console = Console(stderr=True)
    columns = (_TITLE, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=console, disable=not console.is_terminal)
    task = bar.add_task(_TITLE)

    def show(done: int, total: int) -> None:
        if console.is_terminal:
            bar.start()
            bar.update(task, completed=done, total=total)
        else:
            console.print(f"{_TITLE}: {done} of {total}")

    try:
        solver.prepare(variant, show)
    finally:
        bar.stop()
