"""`paciencia check`."""

import json
from functools import reduce
from typing import Final

import click

from paciencia.cli.parameters import FILE, VARIANT_HELP, deal_option, examples, variant_argument
from paciencia.cli.reading import game_in
from paciencia.cli.terminal import show_board
from paciencia.notation import write_board
from paciencia.rules import Ending, Position, Variant

_ENDINGS: Final[dict[Ending | None, str]] = {
    Ending.STUCK: ", and no move is left",
    Ending.DEAD: ", and the moves that are left lead nowhere",
}


@click.command(
    epilog=examples("check bakers-dozen board.txt moves.txt", "check spider-2 --deal 7 moves.txt")
    + VARIANT_HELP
)
@variant_argument
@click.argument("files", nargs=-1, type=FILE, metavar="[BOARD_FILE] MOVES_FILE")
@deal_option
@click.option("--json", "as_json", is_flag=True, help="Print the answer as one line of JSON.")
def check(variant: Variant, files: tuple[str, ...], number: int | None, as_json: bool) -> None:
    """Replay moves, and say whether they are legal and win.

    Either file may be - for standard input. The first illegal move is reported with its number
    and the reason, and the exit status is then 2.
    """
    start, moves = game_in(variant, files, number, as_json=as_json)
    end = reduce(Position.play, moves, start)
    if as_json:
        click.echo(json.dumps({"played": len(moves), "won": end.is_won, "board": write_board(end)}))
        return
    played = f"{len(moves):,} legal move{'' if len(moves) == 1 else 's'}"
    if end.is_won:
        click.echo(f"Won in {played}.")
    else:
        stuck = _ENDINGS.get(end.ending, "")
        click.echo(f"Not won after {played}{stuck}.")
        show_board(end)
