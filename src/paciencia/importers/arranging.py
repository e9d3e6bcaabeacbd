"""Whether the lines of a text are columns or rows, and which of them are empty columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from paciencia.errors import NotationError, Note
from paciencia.importers.locations import abridged, line_error
from paciencia.importers.written import Entry, fresh_layout
from paciencia.messages import Message, Plural
from paciencia.rules import Variant
from paciencia.rules.flaws import wrong_column_count

NO_BOARD: Final = Message(
    "no-board", "There is no board here: write a line of cards for each column."
)
_EITHER_WAY: Final = Message(
    "columns-or-rows",
    "These lines could be columns or rows. Start each column with a colon, "
    "or put the columns' numbers in a line above the rows.",
)
_TAKEN_AS_DOWN: Final = Message(
    "taken-as-face-down",
    "All but the top card of each column are taken to be face down, as in a new deal.",
)


@dataclass(frozen=True, slots=True)
class Line:
    origin: int
    """Its number in the text."""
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
        raise NotationError(NO_BOARD)
    if _are_rows(lines, written, count):
        note(Message("rows", "The lines are read as rows across the table, the most buried first."))
        return _from_rows(variant, written, note)
    if len(written) > count:
        raise line_error(written[count].origin, wrong_column_count(variant, len(written)))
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
            fault = Message("unnumbered", "This column has no number, and others have.")
            raise line_error(line.origin, fault)
        if line.number in columns:
            fault = Message("column-twice", "Column %(column)s is given twice.", column=line.number)
            raise line_error(line.origin, fault)
        if line.number >= first + count:
            fault = Message("no-column", "There is no column %(column)s.", column=line.number)
            raise line_error(line.origin, fault)
        columns[line.number] = line.entries
    numbers = range(first, first + count)
    if absent := [number for number in numbers if number not in columns]:
        raise NotationError(
            Plural(
                "columns-absent",
                'Column %(columns)s is not given. Write "%(first)s:" for an empty column.',
                'Columns %(columns)s are not given. Write "%(first)s:" for an empty column.',
                len(absent),
                columns=abridged(absent),
                first=absent[0],
            )
        )
    if first == 0:
        note(Message("from-zero", "The columns are numbered from 0, but moves count them from 1."))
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
        advice = [Message("write-colon", "Write a bare colon for an empty column.")]
        if len(written) < count * 2 / 3 and not written[0].is_column:
            advice.append(
                Message(
                    "if-rows",
                    "If the lines are rows, each needs %(count)s cards or dashes.",
                    count=count,
                )
            )
        raise NotationError(wrong_column_count(variant, len(written)).followed_by(*advice))
    columns = lines[starts[0] : starts[0] + count]
    empty = [number for number, line in enumerate(columns, 1) if line.is_blank]
    note(
        Plural(
            "blank-lines",
            "A blank line is taken for an empty column: column %(columns)s.",
            "A blank line is taken for an empty column: columns %(columns)s.",
            len(empty),
            columns=abridged(empty),
        )
    )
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
        targets = _columns_for(cells, columns, depth)
        if targets is None and is_fresh and depth >= lowest - 1:
            targets = [index for index, it in enumerate(fresh.columns) if len(it) > lowest]
            if len(targets) == len(row.entries):
                note(_short_row(row, targets))
        if targets is None or len(targets) != len(row.entries):
            raise line_error(row.origin, _uneven_row(row, len(columns)))
        for index, entry in zip(targets, row.entries, strict=True):
            if len(columns[index]) < depth and not (is_fresh and any(fresh.face_down)):
                fault = Message("below-gap", "%(card)s lies below a gap.", card=entry.card)
                raise line_error(row.origin, fault)
            columns[index].append(entry)
    if is_fresh and any(fresh.face_down) and not any(it.is_down for c in columns for it in c):
        note(_TAKEN_AS_DOWN)
        return [[it._replace(is_down=True) for it in cards[:-1]] + cards[-1:] for cards in columns]
    return columns


def _short_row(row: Line, targets: list[int]) -> Message:
    return Message(
        "short-row",
        "The cards of line %(line)s go on columns %(columns)s, as in a deal here.",
        line=row.origin,
        columns=[index + 1 for index in targets],
    )


def _uneven_row(row: Line, columns: int) -> Message:
    return Plural(
        "uneven-row",
        "This row has %(count)s card for %(columns)s columns. "
        "Write a dash where a column has none.",
        "This row has %(count)s cards for %(columns)s columns. "
        "Write a dash where a column has none.",
        len(row.entries),
        columns=columns,
    )


def _columns_for(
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
