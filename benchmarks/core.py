"""The library's rules beside another checkout's: `python -m benchmarks.core CHECKOUT`.

Both are timed through the public names alone, on the positions along the same winning lines. They
take turns, and the best of the rounds counts.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

ROUNDS = 5
DEALS = range(1, 11)
VARIANTS = ("spanish-patience", "bakers-dozen", "spider-1", "spider-2", "spider-4")


def microseconds(call: Callable[[Any], object], cases: Sequence[Any]) -> float:
    began = time.process_time()
    for case in cases:
        call(case)
    return 1e6 * (time.process_time() - began) / len(cases)


def measure(variant: str, lines: dict[str, str]) -> dict[str, float]:
    import paciencia

    boards: list[paciencia.Board] = []
    steps: list[tuple[paciencia.Board, paciencia.Move]] = []
    for number, text in lines.items():
        start, line = paciencia.deal(variant, int(number)), paciencia.read_moves(text)
        along = list(accumulate(line, paciencia.Board.play, initial=start))[:-1]
        boards += along
        steps += zip(along, line, strict=True)
    widest = max(boards, key=lambda board: len(board.legal_moves()))
    return {
        "legal_moves()": microseconds(paciencia.Board.legal_moves, boards),
        "legal_moves(), widest board": microseconds(paciencia.Board.legal_moves, [widest] * 50),
        "play(move)": microseconds(lambda step: step[0].play(step[1]), steps),
        "deal()": microseconds(lambda it: paciencia.deal(variant, it), range(31_900, 32_100)),
    }


def measure_in(checkout: str, games: dict[str, dict[str, str]]) -> dict[str, dict[str, float]]:
    command = [sys.executable, __file__, "--measure", checkout]
    answer = subprocess.check_output(command, input=json.dumps(games), text=True)
    times: dict[str, dict[str, float]] = json.loads(answer)
    return times


def compare(checkout: str) -> None:
    import paciencia

    def line(variant: str, number: int) -> str:
        found = paciencia.solve(paciencia.deal(variant, number), seconds=None, positions=300_000)
        return " ".join(map(str, found.moves))

    games = {variant: {str(n): line(variant, n) for n in DEALS} for variant in VARIANTS}
    here = str(Path(__file__).parent.parent)
    rounds = [[measure_in(it, games) for it in (checkout, here)] for _ in range(ROUNDS)]
    print("| Game | Call | Theirs, µs | Ours, µs | Times as fast |\n|---|---|---|---|---|")
    for variant, calls in rounds[0][0].items():
        for call in calls:
            theirs, ours = (min(it[side][variant][call] for it in rounds) for side in (0, 1))
            print(f"| {variant} | {call} | {theirs:.1f} | {ours:.1f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--measure", root]:
            sys.path[0] = str(Path(root, "src").resolve())
            print(
                json.dumps({name: measure(name, it) for name, it in json.load(sys.stdin).items()})
            )
        case [root] if Path(root, "src", "paciencia").is_dir():
            compare(root)
        case _:
            sys.exit("Name another checkout of Paciencia.")
