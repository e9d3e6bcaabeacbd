"""The verdict on a board with unknown cards, over the ways in which they may lie."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Final

from paciencia import solver
from paciencia.messages import Message, Plural
from paciencia.rules import Position, unknown
from paciencia.solver.verdicts import Arrangements, Budget, Solution, Verdict

FEW: Final = 120
"""Up to so many arrangements are all tried: those of five different cards."""
SAMPLE: Final = 50


def solve_arrangements(position: Position, budget: Budget) -> Solution:
    """The solver knows every card of each arrangement. The budget is for them all together."""
    is_few = unknown.count_arrangements(position) <= FEW
    chance = Random(0)
    if is_few:
        boards = list(unknown.every_arrangement(position))
    else:
        boards = [unknown.shuffled(position, chance) for _ in range(SAMPLE)]
    verdicts, seconds, positions = _solve_all(boards, budget)
    counts = Counter(verdicts)
    found = Arrangements(
        tried=len(verdicts),
        winnable=counts[Verdict.WINNABLE],
        unwinnable=counts[Verdict.UNWINNABLE],
        complete=is_few and len(verdicts) == len(boards),
    )
    verdict = verdicts[0] if found.complete and len(counts) == 1 else Verdict.UNKNOWN
    return Solution(verdict, (), seconds, positions, _in_words(found), found)


def _solve_all(boards: list[Position], budget: Budget) -> tuple[list[Verdict], float, int]:
    """Each gets an equal share. Then those that are undecided share what the others left."""
    verdicts: dict[int, Verdict] = {}
    seconds, positions, waiting = 0.0, 0, list(range(len(boards)))
    for is_retry in False, True:
        for done, index in enumerate(waiting):
            sharing = len(waiting) - done if is_retry else len(boards)
            share = _share(budget, sharing, *((seconds, positions) if is_retry else (0, 0)))
            if share is None or _share(budget, 1, seconds, positions) is None:
                break
            solution = solver.solve(boards[index], share)
            verdicts[index] = solution.verdict
            seconds, positions = seconds + solution.seconds, positions + solution.positions
        waiting = [index for index, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
    return list(verdicts.values()), seconds, positions


def _share(budget: Budget, sharing: int, seconds: float, positions: int) -> Budget | None:
    """One's share of what is left of a budget after so much was spent, if anything is."""
    if budget.seconds is not None:
        if seconds >= budget.seconds:
            return None
        budget = replace(budget, seconds=(budget.seconds - seconds) / sharing)
    if budget.positions is not None:
        if positions >= budget.positions:
            return None
        budget = replace(budget, positions=max(1, (budget.positions - positions) // sharing))
    return budget


def _in_words(found: Arrangements) -> Message:
    if found.complete:
        won = Plural(
            "arrangements-won",
            "The unknown cards can lie in only %(count)s way, and the solver won %(won)s.",
            "The solver won %(won)s of the %(count)s possible arrangements of the unknown cards.",
            found.tried,
            won=found.winnable,
        )
    else:
        won = Plural(
            "shuffles-won",
            "The solver won %(won)s of %(count)s shuffle of the hidden cards.",
            "The solver won %(won)s of %(count)s shuffles of the hidden cards.",
            found.tried,
            won=found.winnable,
        )
    undecided = found.tried - found.winnable - found.unwinnable
    lost = Plural(
        "arrangements-lost",
        "%(count)s cannot be won.",
        "%(count)s cannot be won.",
        found.unwinnable,
    )
    unsure = Plural(
        "arrangements-undecided",
        "It could not tell about %(count)s.",
        "It could not tell about %(count)s.",
        undecided,
    )
    return won.followed_by(*(it for it in (lost, unsure) if it.params["count"]))
