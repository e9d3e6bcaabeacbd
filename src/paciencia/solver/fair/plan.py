"""From a Spider position to a fair line. Only `_in_view` reads the position."""

from collections.abc import Callable
from functools import cache
from typing import Final

from paciencia.rules import Position
from paciencia.solver.codes import Line, decode_line
from paciencia.solver.fair import search
from paciencia.solver.fair.scoring import Outlook, tables
from paciencia.solver.family import Aim, tuning
from paciencia.solver.records import Array
from paciencia.solver.spider.board import BLANK, COLUMNS, DOWN
from paciencia.solver.spider.plan import FACE_OF
from paciencia.solver.spider.scoring import Scoring

POSITIONS: Final = {1: 2000, 2: 6000, 4: 20_000}
"""How many a search looks at, by the number of suits. A time would make a hint vary."""


def next_line(position: Position) -> Line:
    """The best moves as far as the next card that they bring into view, or none."""
    size = POSITIONS[len(set(position.variant.rules.suits))]
    workspace = search.workspace(size, *_tables(position.variant.id))
    return decode_line(workspace.moves, search.plan_for(workspace, _in_view(position)))


def _in_view(position: Position) -> bytes:
    faces = [BLANK] * len(position.stock) + [0]
    for column, down in zip(position.columns, position.face_down, strict=True):
        faces += [*[BLANK | DOWN] * down, *(FACE_OF[card] for card in column[down:]), 0]
    return bytes(faces)


@cache
def _tables(variant_id: str) -> tuple[Array[Scoring], Array[Outlook]]:
    return tables(tuning(variant_id).weights[Aim.FAIR])


def warm_ups() -> list[Callable[[], object]]:
    workspace = search.workspace(1, Scoring.array(1), Outlook.array(1))
    return [lambda: search.plan_for(workspace, bytes(1 + COLUMNS))]
