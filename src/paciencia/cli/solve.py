"""`paciencia solve`."""

import json
import sys
import textwrap

import click

from paciencia import solver
from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    DEAL_NUMBER,
    VARIANT_HELP,
    BadInput,
    seconds_option,
    shortest_option,
    variant_argument,
)
from paciencia.deals import deal
from paciencia.notation import MAX_BOARD_SIZE, NotationError, read_board
from paciencia.rules import Position, Variant
from paciencia.survey import Question, Result


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("--deal", "number", type=DEAL_NUMBER, help="Solve this deal instead of a file.")
@seconds_option
@shortest_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each board.")
def solve(
    variant: Variant,
    files: tuple[str, ...],
    number: int | None,
    seconds: float,
    shortest: bool,
    as_json: bool,
) -> None:
    """Say whether boards can be won, and how.

    Each file holds one board, and - reads one from standard input. In the answer, 3-7 moves a
    card from column 3 to column 7, 3-7x4 moves four, 3-f sends one home, and deal deals.
    """
    if bool(files) == (number is not None):
        raise click.UsageError("Give either board files (- for standard input) or --deal N.")
    # Every board is read first, so that a typing slip in the last is not found an hour later.
    positions = [deal(variant, number)] if number else [_read(variant, name) for name in files]
    prepare_solver(variant)
    question = Question(variant, solver.Budget(seconds), shortest)
    for index, position in enumerate(positions):
        result = question.ask(position)
        if as_json:
            click.echo(json.dumps(result))
        else:
            click.echo((f"{files[index]}: " if len(files) > 1 else "") + _in_words(result, seconds))


def _read(variant: Variant, name: str) -> Position:
    shown = "standard input" if name == "-" else click.format_filename(name)
    if name == "-" and sys.stdin is None:
        raise BadInput("Standard input is closed.")
    try:
        with click.open_file(name, "rb") as file:
            return read_board(variant, file.read(MAX_BOARD_SIZE + 1))
    except OSError as error:
        raise BadInput(f"{shown}: {error.strerror}.") from error
    except NotationError as error:
        raise BadInput(f"{shown}: {error}") from error


def _in_words(result: Result, budget: float) -> str:
    match result["verdict"]:
        case solver.Verdict.WINNABLE:
            moves = textwrap.wrap(" ".join(result["moves"]), 80, break_on_hyphens=False)
            count = len(result["moves"])
            return "\n".join([f"Winnable in {count} move{'' if count == 1 else 's'}.", *moves])
        case solver.Verdict.UNWINNABLE:
            return "Cannot be won: a complete search found no line."
        case _ if result["seconds"] < budget:
            return "Could not tell: the search outgrew its memory."
        case _:
            return f"Could not tell in {budget:g} s. A larger --seconds may settle it."
