"""Another checkout's solver as a peer: `baseline.py CHECKOUT`, then as `peers.py` describes."""

import itertools
import sys
from pathlib import Path


def main(checkout: str, variant_id: str, _peer: str, seconds: str, shorten_for: str) -> None:
    sys.path[0] = str(Path(checkout, "src").resolve())
    from paciencia import notation, rules, solver

    if not Path(solver.__file__).is_relative_to(sys.path[0]):
        sys.exit(f"{checkout} is not a checkout of Paciencia.")
    while board := "".join(itertools.takewhile(str.strip, sys.stdin)):
        position = notation.read_board(rules.VARIANTS[variant_id], board)
        found = solver.solve(
            position, solver.Budget(float(seconds)), shorten_for=float(shorten_for)
        )
        print(found.verdict, found.seconds, len(found.moves), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
