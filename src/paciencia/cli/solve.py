"""`paciencia solve`."""

import json

import click

from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    FILE,
    VARIANT_HELP,
    deal_option,
    examples,
    seconds_option,
    shortest_option,
    variant_argument,
)
from paciencia.cli.reading import board_in, check_one_standard_input
from paciencia.cli.terminal import in_colour, show_board
from paciencia.deals import deal
from paciencia.display import describe_line
from paciencia.messages import ENGLISH
from paciencia.rules import Position, Variant
from paciencia.solver import Solution, Verdict
from paciencia.survey.questions import Question, answer


@click.command(
    epilog=examples(
        "solve spider-4 --deal 10957",
        "solve bakers-dozen board.txt --shortest --seconds 2",
        "solve spanish-patience boards/*.txt --json",
    )
    + VARIANT_HELP
)
@variant_argument
@click.argument("files", nargs=-1, type=FILE)
@deal_option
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
    check_one_standard_input(*files)
    # Every board is read first, so that a typing slip in the last is not found an hour later.
    positions = [deal(variant, number)] if number else [board_in(variant, name) for name in files]
    prepare_solver(variant)
    question = Question(variant, seconds, shortest)
    for index, position in enumerate(positions):
        if as_json:
            click.echo(json.dumps(_as_json(variant, question.ask(position))))
            continue
        if in_colour():
            show_board(position)
            click.echo()
        name = f"{click.format_filename(files[index])}: " if len(files) > 1 else ""
        click.echo(name + _in_words(position, question.ask(position), seconds))


def _as_json(variant: Variant, solution: Solution) -> dict[str, object]:
    reason = {"reason": solution.reason.as_json(ENGLISH)} if solution.reason else {}
    return {"variant": variant.id} | answer(solution) | reason


def _in_words(position: Position, solution: Solution, budget: float) -> str:
    match solution.verdict:
        case Verdict.WINNABLE:
            count = len(solution.moves)
            heading = f"Winnable in {count} move{'' if count == 1 else 's'}."
            return "\n".join([heading, *describe_line(position, solution.moves)])
        case Verdict.UNWINNABLE if solution.reason:
            return f"Cannot be won. {solution.reason}"
        case Verdict.UNWINNABLE:
            return "Cannot be won: a complete search found no line."
        case _ if solution.seconds < budget:
            return "Could not tell: the search outgrew its memory."
        case _ if solution.reason:
            return f"Could not tell in {budget:g} s. {solution.reason}"
        case _:
            return f"Could not tell in {budget:g} s. A larger --seconds may settle it."
