"""What `benchmarks.solver` runs for each game, and how solvers take turns at it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Final

from benchmarks import peers
from benchmarks.peers import Run
from paciencia.rules import VARIANTS, Move, Position, Variant
from paciencia.solver import Budget, solve

Length = Callable[[Position, Sequence[Move]], int]
"""Of a line from a position."""


def every_move(_: Position, line: Sequence[Move]) -> int:
    return len(line)


def without_turning_over(position: Position, line: Sequence[Move]) -> int:
    """Turning the waste over is free."""
    positions = accumulate(line, Position.play, initial=position)
    return sum(
        not move.is_deal or bool(it.stock) for move, it in zip(line, positions, strict=False)
    )


@dataclass(frozen=True)
class Trial:
    variant: Variant
    deals: int
    seconds: float
    quick: float
    """A shorter time, within which most deals should be decided."""
    peer: str
    short_deals: int
    short_seconds: float
    short_peer: str
    short_length: Length = every_move
    """As that peer counts."""
    short_peer_seconds: float | None = None
    """If it is given longer than we are."""
    lost_deals: Sequence[int] = ()
    proof_peer: str = "none"


TRIALS: Final = (
    Trial(
        VARIANTS["spanish-patience"], 10_000, 1, 0.005, "fc-solve -l as", 300, 0.1, "fc-solve -l ve"
    ),
    Trial(VARIANTS["bakers-dozen"], 1000, 10, 0.1, "fc-solve -l te", 300, 0.1, "fc-solve -l te"),
    Trial(VARIANTS["spider-1"], 1000, 1, 0.1, "KPat 2026", 50, 1.5, "KPat 2026"),
    Trial(VARIANTS["spider-2"], 1000, 20, 1, "KPat 2026", 50, 1.5, "KPat 2026"),
    Trial(VARIANTS["spider-4"], 1000, 20, 1, "KPat 2026", 50, 1.5, "KPat 2026"),
    Trial(
        VARIANTS["freecell"],
        32_000,
        2,
        0.001,
        "fc-solve -l cm",
        200,
        0.1,
        "macroxue beam 1024",
        lost_deals=(11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948),
        proof_peer="fc-solve -to 01ABCDE -sp r:tf",
    ),
    *(
        Trial(game, 1000, 10, 0.1, "lonelybot", 25, 1, "MinimalKlondike", without_turning_over, 5)
        for game in (VARIANTS["klondike-1"], VARIANTS["klondike-3"])
    ),
)

_TURN: Final = 100
"""Deals that one solver takes before the next has them: enough to keep its caches warm."""
OURS, BASELINE = "Paciencia", "baseline"


@dataclass(frozen=True)
class Settings:
    trials: Sequence[Trial]
    first: int
    most_deals: int | None
    programs: Mapping[str, Path]
    """That run peers, by the first word of a peer's name."""
    baseline: Path | None
    plot: Path | None

    def numbers(self, count: int) -> range:
        return range(self.first, self.first + min(count, self.most_deals or count))

    def side_by_side(
        self,
        positions: dict[int, Position],
        peer: str,
        seconds: float,
        shorten_for: float = 0,
        length: Length = every_move,
        peer_seconds: float | None = None,
    ) -> dict[str, dict[int, Run]]:
        """The runs of our solver, and of the baseline and the peer if they can be run here."""
        game = next(iter(positions.values())).variant.id
        commands: dict[str, list[object]] = {}
        if self.baseline:
            script = Path(__file__).with_name("baseline.py")
            commands[BASELINE] = [sys.executable, script, self.baseline, game, peer, seconds]
        if program := self.programs.get(peer.split()[0]):
            commands[peer] = [program.absolute(), game, peer, peer_seconds or seconds]
        with ExitStack() as programs:
            solvers: dict[str, peers.Solver] = {
                OURS: partial(attempt, seconds=seconds, shorten_for=shorten_for, length=length)
            }
            for name, command in commands.items():
                solvers[name] = programs.enter_context(peers.running([*command, shorten_for]))
            runs: dict[str, dict[int, Run]] = {name: {} for name in solvers}
            numbers = list(positions)
            for start in range(0, len(numbers), _TURN):
                for name, solver in solvers.items():
                    runs[name] |= {n: solver(positions[n]) for n in numbers[start : start + _TURN]}
        return runs


def attempt(
    position: Position, seconds: float, shorten_for: float = 0, length: Length = every_move
) -> Run:
    solution = solve(position, Budget(seconds), shorten_for=shorten_for)
    return Run(solution.verdict, solution.seconds, length(position, solution.moves) or None)
