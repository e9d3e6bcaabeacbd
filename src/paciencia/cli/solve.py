"""`paciencia solve`."""

import json
from dataclasses import asdict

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
from paciencia.coach.arrangements import solve_arrangements
from paciencia.deals import deal
from paciencia.display import describe_line
from paciencia.messages import ENGLISH
from paciencia.rules import Position, Variant
from paciencia.rules.unknown import count_unknown
from paciencia.solver import Budget, Solution, Verdict
from paciencia.survey.questions import Question, answer


@click.command(
    epilog=examples(
        "solve spider-4 --deal 10957",
        "solve freecell board.txt --shortest --seconds 2",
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
    card from column 3 to column 7, 3-7x4 moves four, 3-f sends one home, and deal deals. The
    waste is w, the cells are c1 to c4, and fh is the foundation of hearts.

    A board with unknown cards, ?? or <??>, gets a verdict over the ways in which they may lie, and
    no moves: ask `paciencia advise` for those.
    """
    if bool(files) == (number is not None):
        raise click.UsageError("Give either board files (- for standard input) or --deal N.")
    check_one_standard_input(*files)
    # Every board is read first, so that a typing slip in the last is not found an hour later.
    boards = [board_in(variant, name, as_json=as_json) for name in files]
    positions = [deal(variant, number)] if number else boards
    prepare_solver(variant)
    question = Question(variant, seconds, shortest)
    for index, position in enumerate(positions):
        if in_colour() and not as_json:
            show_board(position)
            click.echo()
        solution = _solve(question, position)
        # A board in a file may come from an app with other rules, and a deal of ours does not.
        is_lost_here = files and solution.verdict is Verdict.UNWINNABLE
        relaxed = variant.rules.relaxed_elsewhere if is_lost_here else None
        if as_json:
            rules = {"rules": relaxed.as_json(ENGLISH)} if relaxed else {}
            click.echo(json.dumps(_as_json(variant, solution) | rules))
            continue
        name = f"{click.format_filename(files[index])}: " if len(files) > 1 else ""
        click.echo(name + _in_words(position, solution, seconds))
        if relaxed:
            click.echo(str(relaxed))


def _solve(question: Question, position: Position) -> Solution:
    if count_unknown(position):
        return solve_arrangements(position, Budget(question.seconds))
    return question.ask(position)


def _as_json(variant: Variant, solution: Solution) -> dict[str, object]:
    reason = {"reason": solution.reason.as_json(ENGLISH)} if solution.reason else {}
    ways = {"arrangements": asdict(solution.arrangements)} if solution.arrangements else {}
    return {"variant": variant.id} | answer(solution) | ways | reason


def _in_words(position: Position, solution: Solution, budget: float) -> str:
    match solution.verdict:
        case Verdict.WINNABLE if solution.arrangements:
            return f"Winnable, however the unknown cards lie. {solution.reason}"
        case Verdict.UNKNOWN if solution.arrangements:
            return str(solution.reason)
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
