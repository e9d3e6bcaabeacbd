"""`paciencia advise`."""

import json
from functools import reduce

import click

from paciencia.cli.compiling import prepare_solver
from paciencia.cli.parameters import (
    FILE,
    VARIANT_HELP,
    BadInput,
    deal_option,
    examples,
    variant_argument,
)
from paciencia.cli.reading import board_in
from paciencia.cli.terminal import show_board
from paciencia.coach.advice import Line, advised_line
from paciencia.deals import deal
from paciencia.display import describe_line
from paciencia.errors import PacienciaError
from paciencia.importers import import_cards
from paciencia.messages import listed
from paciencia.notation import write_board
from paciencia.rules import WASTE, Position, Variant, unknown


@click.command(
    epilog=examples(
        "advise spider-4 board.txt",
        "advise klondike-3 board.txt --along",
        "advise spider-2 --deal 7 --json",
    )
    + VARIANT_HELP
)
@variant_argument
@click.argument("file", required=False, type=FILE)
@deal_option
@click.option("--along", is_flag=True, help="Ask which cards turn up, and go on to the end.")
@click.option("--json", "as_json", is_flag=True, help="Print the advice as one line of JSON.")
def advise(
    variant: Variant, file: str | None, number: int | None, along: bool, as_json: bool
) -> None:
    """Say what to play now, from the cards in view.

    Write ?? for a card of the stock that you do not know, and <??> for one that is face down. The
    moves end with the first that shows such a card, or with the win. A board that names every
    card is taken as a player would see it.
    """
    if (file is None) == (number is None):
        raise click.UsageError("Give either a board's file (- for standard input) or --deal N.")
    if along and (as_json or file == "-"):
        raise click.UsageError("--along reads your answers, so it takes neither - nor --json.")
    given = deal(variant, number) if number else board_in(variant, str(file), as_json=as_json)
    position = unknown.as_known(given, unknown.presumed_known(given))
    prepare_solver(variant)
    if along:
        _play_along(position)
        return
    try:
        line = advised_line(position)
    except PacienciaError as error:
        raise BadInput(str(error)) from error
    if as_json:
        end = reduce(Position.play, line, given)
        answer = {"moves": list(map(str, line)), "won": end.is_won, "board": write_board(end)}
        click.echo(json.dumps({"variant": variant.id} | answer))
    elif places := _places(_show(position, line)):
        click.echo(f"Then see what has turned up {places}, and ask again.", err=True)


def _play_along(position: Position) -> None:
    before_answers: list[Position] = []
    if not _places(position):
        position = _show(position, advised_line(position))
    while places := _places(position):
        answer = _ask(places, position)
        if answer == "undo" and before_answers:
            position = before_answers.pop()
            click.echo("Take back any moves since that answer. The board was:", err=True)
        if answer in ("undo", "board"):
            show_board(position)
            continue
        try:
            named = unknown.reveal(position, import_cards(position.variant, answer))
            # Some of the cards may be named at a time. No answer means that the rest are covered.
            line = None if answer and _places(named) else advised_line(named)
        except PacienciaError as error:
            click.echo(error, err=True)
        else:
            before_answers.append(position)
            position = named if line is None else _show(named, line)


def _ask(places: str, position: Position) -> str:
    question = f"What turned up {places}? (Or undo, or board)"
    try:
        return str(click.prompt(question, "", show_default=False, err=True)).strip().lower()
    except click.Abort as abort:
        click.echo("\nTo go on later, save this board:", err=True)
        show_board(position)
        # Click makes one thing of Ctrl-C and the end of input, but their exit statuses differ.
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise


def _show(position: Position, line: Line) -> Position:
    """Print the advice, and give the position after it. Only moves go to standard output."""
    for row in describe_line(position, line):
        click.echo(row)
    position = reduce(Position.play, line, position)
    if position.is_won:
        click.echo("That wins the game." if line else "The game is won.", err=True)
    elif not line:
        click.echo("No move looks of any use.", err=True)
    return position


def _places(position: Position) -> str:
    """Where unknown cards lie face up, in words."""
    piles = [pile for pile, _ in unknown.unknown_in_view(position)]
    columns, places = [pile + 1 for pile in piles if pile != WASTE], []
    if columns:
        places.append(f"in column{'s' * (len(columns) > 1)} {listed(columns)}")
    if count := piles.count(WASTE):
        places.append("on the waste" + f" ({count} cards, the top one last)" * (count > 1))
    return " and ".join(places)
