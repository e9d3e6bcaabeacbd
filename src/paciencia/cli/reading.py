"""Boards and moves from files, where - is standard input. Bad ones exit with status 2."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from paciencia.cli.parameters import BadInput
from paciencia.deals import deal
from paciencia.errors import Note, PacienciaError
from paciencia.importers import MAX_BOARD_SIZE, MAX_MOVES_SIZE, import_legal_moves, read_any_board
from paciencia.rules import Move, Position, Variant

T = TypeVar("T")


def board_in(variant: Variant, name: str, *, as_json: bool) -> Position:
    """A person is answered in the suits that the file has, and a program always in ours."""

    def read(data: bytes, note: Note) -> Position:
        reading = read_any_board(variant, data)
        reading = reading if as_json else reading.in_writers_suits()
        for each in reading.notes:
            note(each)
        return reading.position

    if name.isdecimal() and not Path(name).exists():
        raise BadInput(f"{name}: No such file. For the deal of that number, give --deal {name}.")
    return _read(name, MAX_BOARD_SIZE, read)


def moves_in(start: Position, name: str) -> list[Move]:
    """Moves that can all be played from `start`."""
    return _read(name, MAX_MOVES_SIZE, partial(import_legal_moves, start))


def game_in(
    variant: Variant, files: tuple[str, ...], number: int | None, *, as_json: bool
) -> tuple[Position, list[Move]]:
    """A board from a file or a deal number, and the moves that were played from it."""
    if len(files) != (1 if number else 2):
        raise click.UsageError("Give a board's file or --deal N, and then the file of moves.")
    check_one_standard_input(*files)
    start = deal(variant, number) if number else board_in(variant, files[0], as_json=as_json)
    return start, moves_in(start, files[-1])


def check_one_standard_input(*names: str) -> None:
    if names.count("-") > 1:
        raise BadInput("Standard input can stand for only one of the files.")


def _read(name: str, limit: int, read: Callable[[bytes, Note], T]) -> T:
    shown = "standard input" if name == "-" else click.format_filename(name)
    if name == "-" and sys.stdin is None:
        raise BadInput("Standard input is closed.")
    if name == "-" and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Type or paste, then press {end} on a new line.", err=True)
    try:
        with click.open_file(name, "rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{shown}: {error.strerror}.") from error
    try:
        return read(data, lambda note: click.echo(f"{shown}: {note}", err=True))
    except PacienciaError as error:
        raise BadInput(f"{shown}: {error}") from error
