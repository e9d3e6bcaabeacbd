"""The solver: a verdict on any position, and a winning line where there is one.

The functions load LLVM, so they are imported only when first asked for. A web process
can then name a `Verdict` or a `Budget` without it.
"""

from typing import TYPE_CHECKING

from paciencia.solver.verdicts import Budget, Solution, Verdict

if TYPE_CHECKING:
    from paciencia.solver.solving import plan_fairly, prepare, solve

__all__ = ["Budget", "Solution", "Verdict", "plan_fairly", "prepare", "solve"]


def __getattr__(name: str) -> object:
    if name not in ("plan_fairly", "prepare", "solve"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from paciencia.solver import solving

    return getattr(solving, name)
