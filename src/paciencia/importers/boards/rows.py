"""A table that is written as it looks, in rows: to which column each card belongs."""

from dataclasses import replace
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.importers.boards.reading import (
    Columns,
    Context,
    Entry,
    Question,
    could_be_column,
    never_rise,
)
from paciencia.importers.boards.tokens import Line
from paciencia.importers.locations import line_error
from paciencia.messages import Message, Plural

_WIDEST_TABLE: Final = 13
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


def under_tops(table: list[Line], context: Context) -> Columns | None:
    """One row is all that the player of a new deal can see, so the rest is put beneath it."""
    count, *widths = context.widths
    is_all_hidden = sum(context.new_deal.face_down) == sum(widths)
    if not is_all_hidden or [len(it.entries) for it in table] != [count] or table[0].is_column:
        return None
    context.note(Message("only-tops", "These are taken for the face-up cards of a new deal."))
    hidden = Entry(UNKNOWN, table[0].origin, is_down=True)
    return _stacked([*(Line(0, cells=[hidden] * width) for width in widths), *table], context)


def as_rows(table: list[Line], lines: list[Line], context: Context) -> Columns | None:
    """None unless the table is written in rows. The `lines` include any blank ones, and a ruler."""
    if any(line.is_column for line in table):
        return None
    ruler = next((line for line in lines if len(line.ruler) == context.column_count), None)
    rows = _aligned(table, ruler)
    if not ruler and not _are_rows(rows, lines, context):
        return None
    context.note(
        Message("rows", "The lines are read as rows across the table, the most buried first.")
    )
    columns = _stacked(rows, context)
    return [columns[ruler.ruler.index(it)] for it in sorted(ruler.ruler)] if ruler else columns


def _aligned(rows: list[Line], ruler: Line | None) -> list[Line]:
    """With gaps where spaces leave them, if the cards stand squarely below one another.

    Rows that are all flush left prove nothing, since a forum may have closed up their gaps.
    """
    if any(None in row.cells for row in rows):
        return rows
    for guide in (ruler, max(rows, key=lambda row: len(row.cells))):
        if guide and len(guide.spans) <= _WIDEST_TABLE:
            spread = [*filter(None, (_spread(row, guide) for row in rows))]
            if len(spread) == len(rows) and any(" X" in row.shape for row in spread):
                return spread
    return rows


def _spread(row: Line, guide: Line) -> Line | None:
    """With each card in the place of the one word of the guide that it stands below."""
    cells: list[Entry | None] = [None] * len(guide.spans)
    for entry, (start, end) in zip(row.entries, row.spans, strict=True):
        above = [at for at, (left, right) in enumerate(guide.spans) if left < end and start < right]
        if len(above) != 1 or cells[above[0]]:
            return None
        cells[above[0]] = entry
    return replace(row, cells=cells)


def _are_rows(rows: list[Line], lines: list[Line], context: Context) -> bool:
    count = context.column_count
    widths = [len(row.entries) for row in rows]
    # PySolFC writes an empty column as an empty line.
    if count not in (len(rows), sum(not line.ruler for line in lines)):
        # One row is mistyped sooner than all, and then the complaint should be about that row.
        are_full = 2 * sum(count in (len(row.entries), len(row.cells)) for row in rows) > len(rows)
        return are_full or (widths[0] == count and (len(rows) < count or never_rise(widths)))
    # There are as many lines as columns, which they are unless they have the shape of rows too.
    in_grid = all(len(row.cells) == len(rows[0].cells) for row in rows)
    has_holes = any(" X" in row.shape[_indent(rows) :] for row in rows)
    # The first row is short where a column is empty, and then only a long taper gives rows away.
    tapers = widths[0] < count and len(set(widths)) > 3 and widths[-1] <= 2
    narrows = never_rise(widths) and (widths[0] == count or tapers)
    if not all(widths) or not (narrows or (in_grid and has_holes)):
        return False
    if any(entry.is_down for row in rows for entry in row.entries):
        return not all(could_be_column(row.entries) for row in rows)
    if has_holes and widths[0] == count:
        return True
    if widths == context.widths and len(set(widths)) > 1:
        return context.ask(_COLUMNS_OR_ROWS._replace(chosen="rows", note=None)) == "rows"
    return context.ask(_COLUMNS_OR_ROWS) == "rows"


def _indent(rows: list[Line]) -> int:
    """How many gaps lie to the left of every row, as in a spreadsheet or a table with borders."""
    return min(len(row.shape) - len(row.shape.lstrip()) for row in rows)


def _stacked(rows: list[Line], context: Context) -> Columns:
    is_new = sorted(len(row.entries) for row in rows) == sorted(context.widths)
    # Those who deal face down may lay the odd cards first, or square the columns at their ends.
    may_have_gaps = is_new and any(context.new_deal.face_down)
    columns: Columns = [[] for _ in context.heights]
    margin = min(_indent(rows), max(0, len(rows[0].cells) - len(columns)))
    for depth, row in enumerate(rows):
        targets = _certain_columns(row.cells[margin:], columns, depth)
        if targets is None and is_new:
            targets = _long_columns(len(row.entries), context)
            others = [cards for index, cards in enumerate(columns) if index not in targets]
            # A column that would be left face down shows that this is no new deal after all.
            if row is rows[-1] and any(cards and cards[-1].is_down for cards in others):
                targets = None
        if targets is None:
            raise line_error(row.origin, _uneven_row(row, len(columns)))
        for index, entry in zip(targets, row.entries, strict=True):
            if len(columns[index]) < depth and not may_have_gaps:
                fault = Message("below-gap", "%(card)s lies below a gap.", card=entry.card)
                raise line_error(row.origin, fault)
            columns[index].append(entry)
    return columns


def _certain_columns(cells: list[Entry | None], columns: Columns, depth: int) -> list[int] | None:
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


def _long_columns(count: int, context: Context) -> list[int]:
    """Where a new deal's short row goes. Most apps deal one such from the left, and we may not."""
    heights = context.heights
    ours = sorted(sorted(range(len(heights)), key=lambda index: -heights[index])[:count])
    usual = [*range(count)] if max(heights) - min(heights) == 1 else ours
    if usual == ours:
        return ours
    numbers = [[index + 1 for index in it] for it in (usual, ours)]
    question = Question(
        Message("ask-long-columns", "Which columns are the long ones?"),
        {
            "long-left": Message("as-in-apps", "%(columns)s, as in most apps", columns=numbers[0]),
            "long-spread": Message("as-here", "%(columns)s, as in a deal here", columns=numbers[1]),
        },
        "long-left",
        Message(
            "short-row",
            "The long columns are taken to be %(columns)s, as in most apps. "
            "If they are others, write every row, with a dash where a column has no card.",
            columns=numbers[0],
        ),
    )
    return usual if context.ask(question) == "long-left" else ours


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
