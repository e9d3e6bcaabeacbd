"""A board as lines of text: which lines are titles, which are other piles, and which the table."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.errors import quote
from paciencia.importers.boards.columns import arrange
from paciencia.importers.boards.lines import Entry, Line, count_cards
from paciencia.importers.boards.reading import Context, Question, Reading
from paciencia.importers.boards.rows import with_hidden_rows
from paciencia.importers.boards.scanning import Scanner
from paciencia.importers.boards.written import Piles, WrittenBoard
from paciencia.importers.locations import abridged, line_error
from paciencia.messages import Message, Plural
from paciencia.rules import Kind

_EMPTY_COLUMN: Final = re.compile(r"[\s,;|]*+(?::[^:]*+|(?:--?|\[\])[\s,;|]*+)")


def read_typed(text: str, scanner: Scanner, context: Context) -> Reading:
    piles, lines = _headed_piles(_without_titles(text, scanner, context), context)
    table = _table(lines)
    if Kind.STOCK not in piles and (bare := _unlabelled_stock(table, context)):
        piles[Kind.STOCK] = [*_in_dealing_order(bare, context)]
        table = _without(table, bare)
    if all(cell.card == UNKNOWN for cells in piles.values() for cell in cells if cell):
        table = with_hidden_rows(table, context)
    return WrittenBoard(context, arrange(table, context), piles).read()


def _headed_piles(lines: list[Line], context: Context) -> tuple[Piles, list[Line]]:
    """Those that a heading names, and the lines that have not gone to continue one."""
    piles: Piles = {}
    last: dict[Kind, Line] = {}
    for kind, heading in [(it.heading, it) for it in lines if it.heading]:
        # The title "FreeCell" looks like the heading of empty cells, so an empty one may recur.
        if kind is Kind.COLUMN or (kind in piles and not any([*piles[kind], *heading.cells])):
            continue
        earlier = piles[kind] if any(piles.get(kind, [])) else []
        if earlier and (heading.number or 0) - 1 != last[kind].number:
            fault = Message(
                "second-line",
                "This pile has been given already, on line %(line)s.",
                line=last[kind].origin,
            )
            raise line_error(heading.origin, fault)
        more = _continuation(heading, lines, context)
        piles[kind] = earlier + [cell for line in (heading, *more) for cell in line.cells]
        last[kind] = heading
        lines = _without(lines, more)
    return piles, lines


def _without_titles(text: str, scanner: Scanner, context: Context) -> list[Line]:
    """Words may stand above the columns or below them. Among them they are a fault."""
    written = text.removesuffix("\n").split("\n")
    # In our own form, a bare ?? is a card that has turned up and is yet to be named.
    up = "??" if re.search(r"<\?\?>|^: .*\?\?$", text, re.MULTILINE) else ""
    lines: list[Line] = []
    titles: list[Line] = []
    for number, words in enumerate(written, 1):
        line = scanner.line(words, number, up=up)
        if not words.strip(' \t,;"'):
            lines.append(Line(number))
        elif line.is_blank or _is_rule(line, words):
            continue
        elif not line.strays:
            lines.append(line)
        elif line.is_prose and not line.heading and not words.lstrip().startswith(":"):
            titles.append(line)
        else:
            raise line_error(number, line.fault)
    table = [line.origin for line in lines if not line.is_blank and not line.heading]
    for title in titles:
        if not table or table[0] < title.origin < table[-1]:
            raise line_error(title.origin, title.fault)
    if titles:
        context.note(
            Plural(
                "lines-passed-over",
                "Line %(lines)s, %(text)s, is passed over: it is not part of the board.",
                "Lines %(lines)s are passed over: they are not part of the board.",
                len(titles),
                lines=abridged([title.origin for title in titles]),
                text=quote(written[titles[0].origin - 1].strip()),
            )
        )
    return lines


def _is_rule(line: Line, words: str) -> bool:
    """One that is drawn across the page. A dash or two stand for an empty column."""
    return not (line.entries or re.search(r"\w", words) or _EMPTY_COLUMN.fullmatch(words))


def _table(lines: Sequence[Line]) -> list[Line]:
    """Blank lines can be empty columns only where nothing stands between them and the others."""
    table: list[Line] = []
    for line in lines:
        if not line.heading:
            is_apart = table and table[-1].origin < line.origin - 1
            table = [] if is_apart and all(it.is_blank for it in table) else table
            table.append(line)
    return table


def _continuation(heading: Line, lines: Sequence[Line], context: Context) -> list[Line]:
    """The lines below a heading that are its pile's too, where they cannot be the table's."""
    below = [line for line in lines if line.origin > heading.origin]
    section = list(takewhile(lambda it: not (it.heading or it.has_label or it.ruler), below))
    table = [line for line in lines if line.cells and not line.heading]
    count = context.column_count
    if heading.number is not None:
        return []
    if (
        sum(line.has_label for line in table) == count
        or any(line.heading is Kind.COLUMN or line.ruler for line in below)
        or (table and table[0].origin < heading.origin and len(table) != count)
    ):
        return [line for line in section if line.cells]
    block = list(takewhile(lambda line: line.cells, section))
    is_whole_stock = count_cards(block) == len(context.new_deal.stock) > 0
    is_apart = len(block) < len(table)
    return block if not heading.entries and is_whole_stock and is_apart else []


def _unlabelled_stock(table: Sequence[Line], context: Context) -> list[Line]:
    """The line or lines at one end that can only be the stock."""
    written = [line for line in table if line.cells]
    count, whole = context.column_count, len(context.new_deal.stock)
    if not whole or len(written) < 2:
        return []
    may_be_columns = len(written) == count
    for end, rest in ((written[-1], written[:-1]), (written[0], written[1:])):
        is_beside_columns = sum(line.has_label for line in rest) == count
        is_beside_rows = 2 * sum(len(line.entries) == count for line in rest) > len(rest)
        is_long = len(end.entries) == whole or (len(end.entries) > count + 1 and is_beside_rows)
        if not end.has_label and (is_beside_columns or (is_long and not may_be_columns)):
            return [end] if end.entries else []
    # A stock of several lines is beyond doubt only below a table that has a new deal's shape.
    sizes = [len(line.entries) for line in written]
    for shape in (context.widths, context.heights):
        tail = written[len(shape) :]
        is_new = sorted(sizes[: len(shape)]) == sorted(shape) and count_cards(tail) == whole
        if is_new and not may_be_columns and not any(it.has_label or it.has_hole for it in tail):
            return tail
    return []


def _in_dealing_order(stock: Sequence[Line], context: Context) -> list[Entry]:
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
    entries = [entry for line in stock for entry in line.entries]
    return entries if context.ask(question) == "stock-forwards" else entries[::-1]


def _without(lines: Sequence[Line], taken: Sequence[Line]) -> list[Line]:
    origins = {line.origin for line in taken}
    return [line for line in lines if line.origin not in origins]
