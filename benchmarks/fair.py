"""Fair hints as a player with no undo: `python -m benchmarks.fair [--deals N]`.

The baseline is the coach's guess, which looks two moves ahead (and does see a card that it would
turn up). Both know Klondike's stock from the start.
"""

import time
from collections.abc import Callable, Sequence
from functools import reduce

import click

from paciencia import solver
from paciencia.coach.fair import fair_line
from paciencia.coach.guesses import guess_move
from paciencia.deals import deal
from paciencia.rules import VARIANTS, Move, Position

Player = Callable[[Position], Sequence[Move]]


def guesser(position: Position) -> Sequence[Move]:
    return [move] if (move := guess_move(position)) else []


def measure(player: Player, starts: Sequence[Position]) -> str:
    wins = moves = 0
    slowest, began = 0.0, time.process_time()
    for position in starts:
        while True:
            asked = time.process_time()
            line = player(position)
            slowest = max(slowest, time.process_time() - asked)
            if not line:
                break
            position, moves = reduce(Position.play, line, position), moves + len(line)
        wins += position.is_won
    per_move = (time.process_time() - began) / moves
    return f"{wins} of {len(starts)} | {1000 * per_move:.1f} ms | {1000 * slowest:.0f} ms"


@click.command()
@click.option("--deals", default=200, show_default=True, help="Of each level.")
@click.option("--first", default=1, show_default=True, help="The first deal's number.")
def main(deals: int, first: int) -> None:
    solver.prepare()
    click.echo("| Game | Player | Won | CPU time a move | Slowest answer |\n|---|---|---|---|---|")
    for variant in VARIANTS.values():
        if variant.rules.hides_cards:
            starts = [deal(variant, number) for number in range(first, first + deals)]
            for name, player in (("fair hints", fair_line), ("guesses", guesser)):
                click.echo(f"| {variant.name} | {name} | {measure(player, starts)} |")


if __name__ == "__main__":
    main()
