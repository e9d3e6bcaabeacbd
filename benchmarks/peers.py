"""Other solvers' results: recorded in `peers.tsv`, or from an fc-solve binary run here."""

import csv
import re
import resource
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import DozenRules, Variant

_RULES: Final = (
    "--freecells-num 0 --stacks-num 13 --decks-num 1 --sequences-are-built-by rank "
    "--sequence-move limited"
)
_WON_BOARD: Final = "Foundations: C-K D-K H-K S-Q\n: KS\n" + ":\n" * 12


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


def run_fc_solve(binary: Path, variant: Variant, peer: str, numbers: range) -> dict[int, Run]:
    """Run fc-solve with the preset in `peer`. What it takes to start and stop is left out."""
    assert isinstance(variant.rules, DozenRules)
    filled_by = "any" if variant.rules.refill_columns else "none"
    options = f"{peer.removeprefix('fc-solve')} {_RULES} --empty-stacks-filled-by {filled_by}"
    command = [str(binary), *options.split(), "--max-iters", "50000", "-m", "-sel"]
    if _attempt(command, _WON_BOARD).verdict != "winnable":
        raise ValueError(f"{binary} cannot play 13 columns, or lacks the preset of {peer}.")
    overhead = statistics.median(_attempt(command, _WON_BOARD).seconds for _ in range(200))
    runs = {number: _attempt(command, write_board(deal(variant, number))) for number in numbers}
    return {n: Run(r.verdict, max(r.seconds - overhead, 1e-6), r.moves) for n, r in runs.items()}


def _attempt(command: list[str], board: str) -> Run:
    before = _children_seconds()
    output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
    seconds = _children_seconds() - before
    if "This game is solveable" not in output:
        # Its "unsolvable" rests on pruning that is not sound, so it is no proof.
        return Run("unknown", seconds, None)
    return Run("winnable", seconds, len(re.findall(r"^Move ", output, re.MULTILINE)))


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
