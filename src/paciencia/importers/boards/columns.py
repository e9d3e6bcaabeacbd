"""The lines of the table as its columns, whether they were written as columns or as rows."""

from collections.abc import Sequence
from typing import Final

from paciencia.errors import NotationError
from paciencia.importers.boards.lines import Entry, Line, never_rise
from paciencia.importers.boards.reading import Context, Question
from paciencia.importers.boards.rows import aligned, from_rows
from paciencia.importers.locations import abridged, line_error
from paciencia.messages import Message, Plural
from paciencia.rules.flaws import wrong_column_count

NO_BOARD: Final = Message(
    "no-board", "There is no board here: write a line of cards for each column."
)
_COLUMNS_OR_ROWS: Final = Question(
    Message("ask-lines", "What is each line?"),
    {
        "columns": Message("line-is-column", "A column"),
        "rows": Message("line-is-row", "A row across the table"),
    },
    note=Message(
        "columns-or-rows",
        "These lines could be columns or rows. Start each column with a colon, "
        "or put the columns' numbers in a line above the rows.",
    ),
)


def arrange(lines: Sequence[Line], context: Context) -> list[list[Entry]]:
    count = context.column_count
    written = [line for line in lines if line.cells]
    if not written:
        raise NotationError(NO_BOARD)
    if not any(line.is_column for line in written):
        ruler = next((line for line in lines if len(line.ruler) == count), None)
        rows = aligned(written, ruler)
        if ruler:
            numbered = dict(zip(ruler.ruler, from_rows(rows, context), strict=True))
            return [numbered[number] for number in sorted(numbered)]
        if _are_rows(rows, lines, context):
            return from_rows(rows, context)
    if len(written) > count:
        fault = wrong_column_count(context.variant, len(written))
        if context.new_deal.stock:
            advice = Message("label-stock", 'If a line is the stock, begin it with "Stock:".')
            fault = fault.followed_by(advice)
        raise line_error(written[count].origin, fault)
    if any(line.number is not None for line in written):
        return _by_number(written, context)
    if len(written) < count:
        written = _with_blanks(lines, written, context)
    return [line.entries for line in written]


def _are_rows(rows: Sequence[Line], lines: Sequence[Line], context: Context) -> bool:
    count = context.column_count
    widths = [len(row.entries) for row in rows]
    # PySolFC writes an empty column as an empty line.
    if count not in (len(rows), sum(not line.ruler for line in lines)):
        # One row is mistyped sooner than all, and then the complaint should be about that row.
        are_full = 2 * sum(count in (len(row.entries), len(row.cells)) for row in rows) > len(rows)
        return are_full or (widths[0] == count and (len(rows) < count or never_rise(widths)))
    # There are as many lines as columns, which they are unless they have the shape of rows too.
    in_grid = all(len(row.cells) == len(rows[0].cells) for row in rows)
    has_holes = any(row.has_hole or row.indent != rows[0].indent for row in rows)
    # The first row is short where a column is empty, and then only a long taper gives rows away.
    tapers = widths[0] < count and len(set(widths)) > 3 and widths[-1] <= 2
    narrows = never_rise(widths) and (widths[0] == count or tapers)
    if not all(widths) or not (narrows or (in_grid and has_holes)):
        return False
    if any(entry.is_down for row in rows for entry in row.entries):
        return not all(_could_be_column(row.entries) for row in rows)
    if has_holes and widths[0] == count:
        return True
    if widths == context.widths and len(set(widths)) > 1:
        return context.ask(_COLUMNS_OR_ROWS._replace(chosen="rows", note=None)) == "rows"
    return context.ask(_COLUMNS_OR_ROWS) == "rows"


def _could_be_column(entries: Sequence[Entry]) -> bool:
    downs = [entry.is_down for entry in entries]
    return never_rise(downs) and not downs[-1]


def _by_number(written: Sequence[Line], context: Context) -> list[list[Entry]]:
    count = context.column_count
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
        context.note(
            Message("from-zero", "The columns are numbered from 0, but moves count them from 1.")
        )
    return [columns[number] for number in numbers]


def _with_blanks(lines: Sequence[Line], written: list[Line], context: Context) -> list[Line]:
    """Blank lines make up the number, if there is just one way in which they can."""
    count = context.column_count
    lines = [line for line in lines if not line.ruler]
    first, last = lines.index(written[0]), lines.index(written[-1])
    starts = range(max(0, last + 1 - count), min(first, len(lines) - count) + 1)
    if len(starts) != 1 or any(line.is_column for line in written):
        advice = [Message("write-colon", "Write a bare colon for an empty column.")]
        if not written[0].is_column:
            advice.append(
                Message(
                    "if-rows",
                    "If the lines are rows, each needs %(count)s cards or dashes.",
                    count=count,
                )
            )
        raise NotationError(wrong_column_count(context.variant, len(written)).followed_by(*advice))
    columns = lines[starts[0] : starts[0] + count]
    empty = [number for number, line in enumerate(columns, 1) if line.is_blank]
    context.note(
        Plural(
            "blank-lines",
            "A blank line is taken for an empty column: column %(columns)s.",
            "A blank line is taken for an empty column: columns %(columns)s.",
            len(empty),
            columns=abridged(empty),
        )
    )
    return columns
