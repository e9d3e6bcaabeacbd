"""Whether the lines of a text are columns or rows, and which of them are empty columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from paciencia.errors import NotationError, Note
from paciencia.messages import listed
from paciencia.notation.sheet import Entry, fresh_layout
from paciencia.notation.text import numbered
from paciencia.rules import Variant

_EITHER_WAY: Final = (
    "These lines could be columns or rows. Start each column with a colon, "
    "or put the columns' numbers in a line above the rows."
)


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    cells: list[Entry | None]
    """None is a gap: a dash, or an empty cell of a spreadsheet."""
    number: int | None = None
    is_column: bool = False
    """It says so itself, by a colon or a word."""
    ruler: int = 0
    """How many columns it numbers, if it is a line such as `1 2 3 4` and holds no cards."""

    @property
    def is_blank(self) -> bool:
        return not self.cells and not self.ruler

    @property
    def has_label(self) -> bool:
        return self.is_column or self.number is not None

    @property
    def entries(self) -> list[Entry]:
        return [cell for cell in self.cells if cell]


def arrange(variant: Variant, lines: Sequence[Line], note: Note) -> list[list[Entry]]:
    """The columns. Where there are too few or too many, that is for `find_flaw` to say."""
    count = variant.rules.column_count
    written = [line for line in lines if line.cells]
    if not written:
        raise NotationError("There is no board here: write a line of cards for each column.")
    if _are_rows(lines, written, count):
        note("The lines are read as rows across the table, the most buried first.")
        return _from_rows(variant, written, note)
    if len(written) > count:
        raise NotationError(
            f"Line {written[count].place}: {variant.name} has {count} columns, "
            f"and this board has {len(written)}."
        )
    if any(line.number is not None for line in written):
        return _by_number(written, count, note)
    if len(written) < count:
        written = _with_blanks(variant, lines, written, note)
    return [line.entries for line in written]


def _are_rows(lines: Sequence[Line], written: Sequence[Line], count: int) -> bool:
    if any(line.is_column for line in written):
        return False
    if any(line.ruler == count for line in lines):
        return True
    if len(written) == count:
        # A column has no gaps, so these may be the rows of a board whose tallest column is so high.
        has_gap = any(None in _trimmed(line.cells)[1:] for line in written)
        if has_gap and len(written[0].entries) == count:
            raise NotationError(_EITHER_WAY)
        return False
    # One row is mistyped sooner than all, and then the complaint should be about that row.
    full = sum(count in (len(line.entries), len(line.cells)) for line in written)
    if len(written[0].entries) != count and 2 * full <= len(written):
        return False
    # PySolFC writes an empty column as an empty line.
    if sum(not line.ruler for line in lines) == count:
        if full < len(written):
            return False
        raise NotationError(_EITHER_WAY)
    return len(written) < count or 2 * full > len(written)


def _trimmed(cells: Sequence[Entry | None]) -> Sequence[Entry | None]:
    filled = [index for index, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _by_number(written: Sequence[Line], count: int, note: Note) -> list[list[Entry]]:
    first = 0 if any(line.number == 0 for line in written) else 1
    columns: dict[int, list[Entry]] = {}
    for line in written:
        if line.number is None:
            raise NotationError(f"Line {line.place}: This column has no number, and others have.")
        if line.number in columns:
            raise NotationError(f"Line {line.place}: Column {line.number} is given twice.")
        if line.number >= first + count:
            raise NotationError(f"Line {line.place}: There is no column {line.number}.")
        columns[line.number] = line.entries
    numbers = range(first, first + count)
    if absent := [number for number in numbers if number not in columns]:
        raise NotationError(
            f"{numbered('Column', absent)} {'is' if len(absent) == 1 else 'are'} not given. "
            f'Write "{absent[0]}:" for an empty column.'
        )
    if first == 0:
        note("The columns are numbered from 0, but moves count them from 1.")
    return [columns[number] for number in numbers]


def _with_blanks(
    variant: Variant, lines: Sequence[Line], written: list[Line], note: Note
) -> list[Line]:
    """Blank lines make up the number, if there is just one way in which they can."""
    count = variant.rules.column_count
    lines = [line for line in lines if not line.ruler]
    first, last = lines.index(written[0]), lines.index(written[-1])
    starts = range(max(0, last + 1 - count), min(first, len(lines) - count) + 1)
    if len(starts) != 1 or any(line.is_column for line in written):
        may_be_rows = len(written) < count * 2 / 3 and not written[0].is_column
        raise NotationError(
            f"{variant.name} has {count} columns, and this board has {len(written)}. "
            "Write a bare colon for an empty column."
            + f" If the lines are rows, each needs {count} cards or dashes."
            * may_be_rows
        )
    columns = lines[starts[0] : starts[0] + count]
    empty = [number for number, line in enumerate(columns, 1) if line.is_blank]
    note(f"A blank line is taken for an empty column: {numbered('column', empty)}.")
    return columns


def _from_rows(variant: Variant, rows: Sequence[Line], note: Note) -> list[list[Entry]]:
    fresh = fresh_layout(variant)
    lowest = min(map(len, fresh.columns))
    is_fresh = sum(len(row.entries) for row in rows) == sum(map(len, fresh.columns))
    columns: list[list[Entry]] = [[] for _ in fresh.columns]
    # Cells to the left of every row, as in a spreadsheet or a table with borders.
    margin = min(next((i for i, it in enumerate(row.cells) if it), len(row.cells)) for row in rows)
    margin = min(margin, max(0, len(rows[0].cells) - len(columns)))
    for depth, row in enumerate(rows):
        cells = row.cells[margin:]
        places = _places(cells, columns, depth)
        if places is None and is_fresh and depth >= lowest - 1:
            places = [index for index, it in enumerate(fresh.columns) if len(it) > lowest]
            if len(places) == len(row.entries):
                where = listed(index + 1 for index in places)
                note(f"The cards of line {row.place} go on columns {where}, as in a deal here.")
        if places is None or len(places) != len(row.entries):
            raise NotationError(
                f"Line {row.place}: This row has {len(row.entries)} cards for {len(columns)} "
                "columns. Write a dash where a column has none."
            )
        for index, entry in zip(places, row.entries, strict=True):
            if len(columns[index]) < depth and not (is_fresh and any(fresh.face_down)):
                raise NotationError(f"Line {row.place}: {entry.card} lies below a gap.")
            columns[index].append(entry)
    if is_fresh and any(fresh.face_down) and not any(it.is_down for c in columns for it in c):
        note("All but the top card of each column are taken to be face down, as in a new deal.")
        return [[it._replace(is_down=True) for it in cards[:-1]] + cards[-1:] for cards in columns]
    return columns


def _places(
    cells: Sequence[Entry | None], columns: Sequence[Sequence[Entry]], depth: int
) -> list[int] | None:
    """The column of each card of a row, if only one choice is possible."""
    filled = [index for index, cell in enumerate(cells) if cell]
    everywhere = range(len(columns))
    if len(filled) == len(columns):
        return list(everywhere)
    if len(cells) >= len(columns) and max(filled, default=0) < len(columns):
        return filled
    reaching = [index for index in everywhere if len(columns[index]) == depth]
    uncovered = [index for index in reaching if depth and columns[index][-1].is_down]
    return next((it for it in (reaching, uncovered) if len(it) == len(filled)), None)
