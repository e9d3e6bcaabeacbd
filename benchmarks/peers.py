"""Other solvers' results: recorded in `peers.tsv`, or from a program that is run here.

Such a program is started once for each game, as `PROGRAM VARIANT PEER SECONDS SHORTEN_FOR`, where
PEER is a name such as "fc-solve -l as". It reads boards in the form that `write_board` gives, each
ended by an empty line. For each it prints one line, `VERDICT SECONDS MOVES`, and flushes it:
`winnable`, `unwinnable` or `unknown`; the CPU time of the search alone, by its own clock; and the
length of its line, or 0. `baseline.py` is an example.
"""

import csv
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from paciencia.notation import write_board
from paciencia.rules import Position, Variant


@dataclass(frozen=True)
class Run:
    """One solver's attempt at one position."""

    verdict: str
    seconds: float
    moves: int | None


def recorded(variant: Variant, peer: str) -> dict[int, Run]:
    with Path(__file__).with_name("peers.tsv").open(encoding="utf-8") as file:
        return {
            int(row["deal"]): Run(
                row["verdict"], float(row["cpu_ms"]) / 1000, int(row["moves"] or 0) or None
            )
            for row in csv.DictReader(file, delimiter="\t")
            if (row["variant"], row["peer"]) == (variant.id, peer)
        }


Solver = Callable[[Position], Run]


@contextmanager
def running(command: Sequence[object]) -> Iterator[Solver]:
    pipe = subprocess.PIPE
    with subprocess.Popen(list(map(str, command)), stdin=pipe, stdout=pipe, text=True) as program:

        def attempt(position: Position) -> Run:
            assert program.stdin
            assert program.stdout
            print(write_board(position).strip() + "\n", file=program.stdin, flush=True)
            match program.stdout.readline().split():
                case verdict, seconds, moves:
                    return Run(verdict, float(seconds), int(moves) or None)
                case words:
                    raise ValueError(f"{command[0]} answered {' '.join(words)!r}.")

        yield attempt
