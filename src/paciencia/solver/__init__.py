"""The solver: a verdict on any position, and a winning line where there is one."""

from paciencia.solver.verdicts import Budget, Solution, Verdict

__all__ = ["Budget", "Solution", "Verdict"]
