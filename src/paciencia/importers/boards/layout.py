"""The second step: which lines are titles, which are other piles, and which are the columns."""

import re
from itertools import takewhile
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.errors import NotationError, quote
from paciencia.importers.boards.reading import Columns, Context, Piles, Question
from paciencia.importers.boards.rows import as_rows, under_tops
from paciencia.importers.boards.tokens import Line
from paciencia.importers.locations import abridged, line_error
from paciencia.messages import Message, Plural
from paciencia.rules import Kind
from paciencia.rules.flaws import wrong_column_count

NO_BOARD: Final = Message(
    "no-board", "There is no board here: write a line of cards for each column."
)
_EMPTY_COLUMN: Final = re.compile(r"[\s,;|]*+(?::[^:]*+|(?:--?|\[\])[\s,;|]*+)")


def lay_out(lines: list[Line], context: Context) -> tuple[Columns, Piles]:
    piles, lines = _named_piles(_without_titles(lines, context), context)
    table = [line for line in lines if line.cells]
    if Kind.STOCK not in piles and (stock := _bare_stock(table, context)):
        piles |= _in_dealing_order(stock, context)
        lines, table = _without(lines, stock), _without(table, stock)
    if not table:
        raise NotationError(NO_BOARD)
    are_all_hidden = all(it.card == UNKNOWN for cells in piles.values() for it in cells if it)
    if are_all_hidden and (columns := under_tops(table, context)):
        return columns, piles
    return as_rows(table, lines, context) or _as_columns(table, lines, context), piles


def not_a_card(word: str) -> Message:
    return Message(
        "not-a-card", "%(text)s is not a card. Cards look like AS, 7H, TD or 10D.", text=quote(word)
    )


def _without_titles(lines: list[Line], context: Context) -> list[Line]:
    """Words may stand above the columns or below them. Among them they are a fault."""
    lines = [line for line in lines if not _is_ornament(line)]
    if slip := next((it for it in lines if it.strays and not _may_be_title(it)), None):
        raise _not_understood(slip)
    titles = [line for line in lines if line.strays]
    kept = [line for line in lines if not line.strays]
    table = [it.origin for it in kept if it.ruler or (it.cells and not it.heading)]
    if amid := next((it for it in titles if not table or table[0] < it.origin < table[-1]), None):
        raise _not_understood(amid)
    if titles:
        context.note(
            Plural(
                "lines-passed-over",
                "Line %(lines)s, %(text)s, is passed over: it is not part of the board.",
                "Lines %(lines)s are passed over: they are not part of the board.",
                len(titles),
                lines=abridged([title.origin for title in titles]),
                text=quote(titles[0].text.strip()),
            )
        )
    return kept


def _is_ornament(line: Line) -> bool:
    """A comment, or a rule across the page. A dash or two stand for an empty column."""
    if line.entries or not line.text:
        return False
    is_comment = not (line.cells or line.strays or line.heading or line.ruler)
    return is_comment or not (re.search(r"\w", line.text) or _EMPTY_COLUMN.fullmatch(line.text))


def _may_be_title(line: Line) -> bool:
    return line.is_prose and not line.heading and not line.text.lstrip().startswith(":")


def _not_understood(line: Line) -> NotationError:
    word = max(line.strays, key=len)
    not_a_foundation = Message(
        "not-a-foundation",
        "%(text)s is not a foundation. They look like H-5 or C-0.",
        text=quote(word),
    )
    is_home = line.heading is Kind.FOUNDATION
    return line_error(line.origin, not_a_foundation if is_home else not_a_card(word))


def _named_piles(lines: list[Line], context: Context) -> tuple[Piles, list[Line]]:
    """Those that a heading names, and the lines that are left."""
    piles: Piles = {}
    latest: dict[Kind, Line] = {}
    for kind, heading in [(it.heading, it) for it in lines if it.heading]:
        earlier = piles[kind] if any(piles.get(kind, [])) else []
        # The title "FreeCell" looks like the heading of empty cells, so an empty one may recur.
        if kind is Kind.COLUMN or (kind in piles and not earlier and not heading.entries):
            continue
        if earlier and (heading.number or 0) - 1 != latest[kind].number:
            fault = Message(
                "second-line",
                "This pile has been given already, on line %(line)s.",
                line=latest[kind].origin,
            )
            raise line_error(heading.origin, fault)
        more = _continuation(heading, lines, context)
        piles[kind] = earlier + [cell for line in (heading, *more) for cell in line.cells]
        latest[kind], lines = heading, _without(lines, more)
    # Blank lines can be empty columns only where nothing stands between them and the others.
    rest: list[Line] = []
    for line in (it for it in lines if not it.heading):
        if rest and rest[-1].origin < line.origin - 1 and not any(it.text for it in rest):
            rest.clear()
        rest.append(line)
    return piles, rest


def _continuation(heading: Line, lines: list[Line], context: Context) -> list[Line]:
    """The lines below a heading that are its pile's too, where they cannot be the table's."""
    below = lines[lines.index(heading) + 1 :] if heading.number is None else []
    section = list(takewhile(lambda it: not (it.heading or it.has_label or it.ruler), below))
    table = [line for line in lines if line.cells and not line.heading]
    is_table_elsewhere = (
        sum(line.has_label for line in table) == context.column_count
        or any(line.heading is Kind.COLUMN or line.ruler for line in below)
        or (table and table[0].origin < heading.origin and len(table) != context.column_count)
    )
    if is_table_elsewhere:
        return [line for line in section if line.cells]
    block = list(takewhile(lambda line: line.cells, section))
    is_stock = _is_whole_stock(block, context) and len(block) < len(table)
    return block if is_stock and not heading.entries else []


def _bare_stock(table: list[Line], context: Context) -> list[Line]:
    """The line or lines at one end that can only be the stock."""
    count = context.column_count
    if not context.new_deal.stock or len(table) in (0, 1, count):
        return []
    for end, rest in ((table[-1], table[:-1]), (table[0], table[1:])):
        is_beside_columns = sum(line.has_label for line in rest) == count
        is_beside_rows = 2 * sum(len(line.entries) == count for line in rest) > len(rest)
        is_long = is_beside_rows and len(end.entries) > count + 1
        is_stock = is_beside_columns or is_long or _is_whole_stock([end], context)
        if is_stock and end.entries and not end.has_label:
            return [end]
    # A stock of several lines is beyond doubt only below a table that has a new deal's shape.
    for shape in (context.widths, context.heights):
        head, tail = table[: len(shape)], table[len(shape) :]
        is_new = sorted(len(line.entries) for line in head) == sorted(shape)
        is_plain = not any(line.has_label or " " in line.shape.strip() for line in tail)
        if is_new and is_plain and _is_whole_stock(tail, context):
            return tail
    return []


def _is_whole_stock(lines: list[Line], context: Context) -> bool:
    return sum(len(line.entries) for line in lines) == len(context.new_deal.stock) > 0


def _in_dealing_order(stock: list[Line], context: Context) -> Piles:
    question = Question(
        Message("stock-order", "Which card of the stock is dealt first?"),
        {
            "stock-forwards": Message("stock-forwards", "The first that is written"),
            "stock-backwards": Message("stock-backwards", "The last that is written"),
        },
        "stock-forwards",
        Plural(
            "taken-as-stock",
            "Line %(lines)s is taken for the stock, in the order in which it is dealt.",
            "Lines %(lines)s are taken for the stock, in the order in which it is dealt.",
            len(stock),
            lines=abridged([line.origin for line in stock]),
        ),
    )
    cells = [cell for line in stock for cell in line.cells]
    return {Kind.STOCK: cells if context.ask(question) == "stock-forwards" else cells[::-1]}


def _as_columns(table: list[Line], lines: list[Line], context: Context) -> Columns:
    count = context.column_count
    if len(table) > count:
        fault = wrong_column_count(context.variant, len(table))
        if context.new_deal.stock:
            advice = Message("label-stock", 'If a line is the stock, begin it with "Stock:".')
            fault = fault.followed_by(advice)
        raise line_error(table[count].origin, fault)
    if any(line.number is not None for line in table):
        table = _by_number(table, context)
    elif len(table) < count:
        table = _with_blanks(table, lines, context)
    return [line.entries for line in table]


def _by_number(table: list[Line], context: Context) -> list[Line]:
    first = 0 if any(line.number == 0 for line in table) else 1
    numbers = range(first, first + context.column_count)
    columns: dict[int, Line] = {}
    for line in table:
        if line.number is None:
            fault = Message("unnumbered", "This column has no number, and others have.")
        elif line.number in columns:
            fault = Message("column-twice", "Column %(column)s is given twice.", column=line.number)
        elif line.number not in numbers:
            fault = Message("no-column", "There is no column %(column)s.", column=line.number)
        else:
            columns[line.number] = line
            continue
        raise line_error(line.origin, fault)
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


def _with_blanks(table: list[Line], lines: list[Line], context: Context) -> list[Line]:
    """Blank lines make up the number, if there is just one way in which they can."""
    count = context.column_count
    lines = [line for line in lines if not line.ruler]
    first, last = lines.index(table[0]), lines.index(table[-1])
    starts = range(max(0, last + 1 - count), min(first, len(lines) - count) + 1)
    if len(starts) != 1 or any(line.is_column for line in table):
        advice = [Message("write-colon", "Write a bare colon for an empty column.")]
        if not table[0].is_column:
            advice.append(
                Message(
                    "if-rows",
                    "If the lines are rows, each needs %(count)s cards or dashes.",
                    count=count,
                )
            )
        raise NotationError(wrong_column_count(context.variant, len(table)).followed_by(*advice))
    columns = lines[starts[0] :][:count]
    empty = [number for number, line in enumerate(columns, 1) if not line.cells]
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


def _without(lines: list[Line], taken: list[Line]) -> list[Line]:
    return [line for line in lines if line not in taken]
