"""A survey of the user's own policy."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from paciencia.errors import PacienciaError
from paciencia.library.boards import deal, variant_of
from paciencia.library.searches import Policy, prepare

POLICY_SECONDS: Final = 60
"""For one answer. A policy's first may have to compile the solver or load a model."""


@dataclass(frozen=True, slots=True, repr=False)
class PolicySurvey:
    """How a policy did. Its `str` is a summary."""

    played: int
    won: int
    interval: tuple[float, float]
    """Wilson's, at 95%, for the share of all deals that it wins."""
    endings: dict[str, int]
    """How many games were `won`, `stuck`, `resigned` and `looped`."""
    baseline_won: int | None
    """How many of the same deals `advise` won, if it was asked to play."""
    _summary: str = field(compare=False)

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        return f"<PolicySurvey, won {self.won} of {self.played}>"


def survey_policy(
    variant: str,
    deals: range,
    policy: Policy,
    *,
    baseline: bool = False,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    seconds: float = POLICY_SECONDS,
) -> PolicySurvey:
    """Have a policy play a range of deals without undo, on every core or in `jobs` processes.

    With `baseline`, `advise` plays them too. `out` gets a line of JSON for each deal, and a survey
    goes on from where it ends. `scheduler` is the address of a Dask cluster. Raises `PolicyError`
    if the policy raises, plays an illegal move, or takes over `seconds` of CPU time to answer.
    """
    from paciencia.library.policies import PolicyQuestion
    from paciencia.survey import executors, files, running
    from paciencia.survey.tally import GameEnd

    _check(variant, deals, jobs, scheduler)
    question = PolicyQuestion(variant_of(variant), policy, baseline, seconds)
    tally = question.new_tally()
    with files.resume(Path(out or os.devnull), question, deals, tally) as file:
        if left := deals[tally.total :]:
            if scheduler:
                executor = executors.cluster(scheduler, _tell_of_waiting)
            else:
                if question.needs_solver:
                    prepare(question.variant)
                # The policy travels whole, so a script needs no guard against its own import.
                executor = executors.local(executors.job_count(jobs, left), imports_main=False)
            with executor as workers:
                running.record(running.run(question, left, workers), file, tally)
    return PolicySurvey(
        tally.total,
        tally.counts[GameEnd.WON],
        tally.winnable_share(),
        {end.value: tally.counts[end] for end in GameEnd},
        tally.baseline_won if baseline else None,
        question.summary(deals.start, tally),
    )


def _check(variant: str, deals: range, jobs: int | None, scheduler: str | None) -> None:
    if not isinstance(deals, range):
        raise TypeError(f"Deals are a range such as range(1, 1001), not {type(deals).__name__}.")
    if not deals or deals.step != 1:
        raise PacienciaError("A survey needs at least one deal, and takes them in steps of 1.")
    for number in deals[0], deals[-1]:
        deal(variant, number)
    if jobs is not None and (jobs < 1 or scheduler):
        raise PacienciaError("Give one job or more, or else a scheduler.")


def _tell_of_waiting() -> None:
    print("Waiting for a worker.", file=sys.stderr)
