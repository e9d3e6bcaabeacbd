"""A table that is written as it looks, in rows: to which column each card belongs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.importers.boards.lines import Entry, Line
from paciencia.importers.boards.reading import Context, Question
from paciencia.importers.locations import line_error
from paciencia.messages import Message, Plural

_WIDEST_TABLE: Final = 13


def aligned(rows: list[Line], ruler: Line | None) -> list[Line]:
    """With gaps where spaces leave them, if the cards stand squarely below one another.

    Rows that are all flush left prove nothing, since a forum may have closed up their gaps.
    """
    if any(None in row.cells for row in rows):
        return rows
    for guide in (ruler, max(rows, key=lambda row: len(row.cells))):
        if not guide or len(guide.spans) > _WIDEST_TABLE:
            continue
        places = [_places(row, guide) for row in rows]
        if None not in places and any(it != [*range(len(it))] for it in places if it):
            return [_spread(row, it or [], guide) for row, it in zip(rows, places, strict=True)]
    return rows


def _spread(row: Line, places: list[int], guide: Line) -> Line:
    cards = dict(zip(places, row.cells, strict=True))
    return replace(row, cells=[cards.get(at) for at in range(len(guide.spans))])


def _places(row: Line, guide: Line) -> list[int] | None:
    """For each card, the one word of the guide that it stands below."""
    places: list[int] = []
    for start, end in row.spans:
        above = [at for at, (left, right) in enumerate(guide.spans) if left < end and start < right]
        if len(above) != 1 or above[0] in places:
            return None
        places += above
    return places


def with_hidden_rows(table: list[Line], context: Context) -> list[Line]:
    """One row is all that the player of a new deal can see, so the rest is put beneath it."""
    written, (count, *widths) = [line for line in table if line.cells], context.widths
    is_all_hidden = sum(context.new_deal.face_down) == sum(widths)
    if not is_all_hidden or [len(line.entries) for line in written] != [count]:
        return table
    context.note(Message("only-tops", "These are taken for the face-up cards of a new deal."))
    hidden = Entry(UNKNOWN, written[0].origin, is_down=True)
    ruler = Line(0, ruler=range(count))
    return [*(Line(hidden.origin, [hidden] * width) for width in widths), *table, ruler]


def from_rows(rows: Sequence[Line], context: Context) -> list[list[Entry]]:
    context.note(
        Message("rows", "The lines are read as rows across the table, the most buried first.")
    )
    is_new = sorted(len(row.entries) for row in rows) == sorted(context.widths)
    # Those who deal face down may lay the odd cards first, or square the columns at their ends.
    may_have_gaps = is_new and any(context.new_deal.face_down)
    columns: list[list[Entry]] = [[] for _ in context.heights]
    # Cells to the left of every row, as in a spreadsheet or a table with borders.
    margin = min(*(row.indent for row in rows), max(0, len(rows[0].cells) - len(columns)))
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


def _certain_columns(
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
