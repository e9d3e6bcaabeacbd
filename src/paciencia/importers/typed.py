"""A board as lines of text: ours, fc-solve's, PySolFC's, or whatever a person made of them."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Final

from paciencia.cards import Card
from paciencia.errors import NotationError, Note, quote
from paciencia.importers.arranging import Line, arrange
from paciencia.importers.locations import abridged, line_error, locating, on_lines
from paciencia.importers.text import (
    RANK,
    find_card,
    in_letters,
    read_card,
)
from paciencia.importers.written import Entry, WrittenBoard
from paciencia.messages import Message, Plural
from paciencia.rules import CELLS, Kind, Variant

_PILES: Final = {
    **dict.fromkeys(("FOUNDATIONS", "FOUNDATION", "FOUNDS", "FOUND", "HOME"), "Foundations"),
    **dict.fromkeys(("STOCK", "TALON"), "Stock"),
    "WASTE": "Waste",
    **dict.fromkeys(("FREECELLS", "FREECELL", "FREE CELLS", "CELLS", "FC"), "Freecells"),
}
_GAP: Final = r"[\s,;|]"
_HEADING: Final = re.compile(
    rf"{_GAP}*+(?:({'|'.join(_PILES)}){_GAP}*+[:=]|(FOUNDATIONS|STOCK|FREECELLS)\b)"
)
_LABEL: Final = re.compile(
    rf"{_GAP}*+(?:(?P<colon>:)"
    r"|(?:(?P<column>COLUMN|COL\.?|PILE|STACK) *+|ROW *+)?[#(]?(?P<number>[0-9]{1,2})"
    # In `7 H`, the number is a rank.
    rf"(?: *+[.):]++| +-(?= )|(?={_GAP}|$)(?! [CDHS]\b))[,;|\t]?"
    r"|[*•] (?=\S))"
)
_SPACED_CARD: Final = re.compile(rf"\b({RANK}) ([CDHS])\b")
_CARD: Final = re.compile(rf"<?{RANK}[CDHS]>?")
_NOTHING: Final = re.compile(r"[-_.]+|EMPTY|NONE")
_FOUNDATION: Final = re.compile(rf"\b([CDHS]) ?[-:=] ?(0|{RANK})\b")


def read_typed(variant: Variant, text: str, note: Note) -> WrittenBoard:
    board = WrittenBoard()
    lines: list[Line] = []
    titles: list[_Title] = []
    headings: dict[str, int] = {}
    for number, written in enumerate(text.removesuffix("\n").split("\n"), 1):
        line = _without_trimmings(written)
        with locating(on_lines, number):
            heading = _HEADING.match(line)
            # In a game with no waste, that word can only begin a title.
            if heading and (heading[1] != "WASTE" or variant.rules.piles_of(Kind.WASTE)):
                name = _PILES[heading[1] or heading[2]]
                if name in headings:
                    raise NotationError(
                        Message("second-line", "This is the second %(label)s line.", label=name)
                    )
                headings[name] = number
                _read_pile(variant, board, name, line[heading.end() :], number)
            elif not written.strip(' \t,;"'):
                lines.append(Line(number, []))
                continue
            elif parsed := _read_line(line, number, written, titles):
                lines.append(parsed)
                continue
        # Blank lines can be empty columns only where they touch the others.
        if all(it.is_blank for it in lines):
            lines.clear()
    if "Stock" in headings:
        lines = _without_wrapped_stock(variant, lines, headings["Stock"], board)
    used = [line.origin for line in lines if not line.is_blank]
    for title in titles:
        if used and used[0] < title.origin < used[-1]:
            raise line_error(title.origin, title.fault)
    if not used and titles:
        raise line_error(titles[0].origin, titles[0].fault)
    _note_titles(titles, note)
    board.columns = arrange(variant, lines, note)
    return board


@dataclass(frozen=True, slots=True)
class _Title:
    """A line of words, which may stand above the columns or below them."""

    origin: int
    text: str
    fault: Message


def _note_titles(titles: list[_Title], note: Note) -> None:
    if titles:
        note(
            Plural(
                "lines-passed-over",
                "Line %(lines)s, %(text)s, is passed over: it is not part of the board.",
                "Lines %(lines)s are passed over: they are not part of the board.",
                len(titles),
                lines=abridged([title.origin for title in titles]),
                text=quote(titles[0].text.strip()),
            )
        )


def _without_trimmings(written: str) -> str:
    """In letters, with no comment, quotation marks or square brackets."""
    line = re.split(r"(?<![^\s\"])(?:#(?![0-9#])|//)|^#+ +[^\W\d_]{3}", written, maxsplit=1)[0]
    line = re.sub(r"[\"'`\[\]]", "", in_letters(line.replace("[]", " - ")))
    return re.sub(r"\((EMPTY|NONE)\)", r"\1", line)


def _read_pile(variant: Variant, board: WrittenBoard, name: str, rest: str, origin: int) -> None:
    if name == "Foundations":
        words = _words(_FOUNDATION.sub(r" \1\2 ", rest))
        board.foundations = [Entry(_read_foundation(word), origin) for word in words if word]
    elif name == "Stock":
        board.stock = [_read_entry(word, origin) for word in _words(rest) if word]
    elif name == "Waste":
        board.waste = [_read_entry(word, origin) for word in _words(rest) if word]
    elif variant.rules.piles_of(Kind.CELL):
        board.cells = [[_read_entry(word, origin)] if word else [] for word in _words(rest)]
        if len(board.cells) > len(CELLS):
            raise NotationError(Message("too-many-cells", "There are too many cells."))
    elif any(_words(rest)):
        raise NotationError(Message("no-cells", "%(game)s has no free cells.", game=variant.title))


def _without_wrapped_stock(
    variant: Variant, lines: list[Line], origin: int, board: WrittenBoard
) -> list[Line]:
    """Mail wraps the long Stock line. That is beyond doubt only if every column has its label."""
    if sum(line.has_label for line in lines) != variant.rules.column_count:
        return lines
    following = (line for line in lines if line.origin > origin)
    wrapped = list(takewhile(lambda line: not line.has_label, following))
    board.stock += [entry for line in wrapped for entry in line.entries]
    return [line for line in lines if line not in wrapped]


def _read_foundation(word: str) -> Card:
    if re.fullmatch("[CDHS]0", word):
        return Card(0, word[0])
    if card := find_card(word):
        return card
    raise NotationError(
        Message(
            "not-a-foundation",
            "%(text)s is not a foundation. They look like H-5 or C-0.",
            text=quote(word),
        )
    )


def _read_line(line: str, origin: int, written: str, titles: list[_Title]) -> Line | None:
    """None for a line that holds no cards. If it has words, it joins the titles."""
    if numbers := _ruler(line):
        return Line(origin, [], ruler=numbers)
    # A rule drawn across the page. A dash or two stand for an empty column.
    if not re.search(r"[\w:?<]", line) and not re.fullmatch(r"[\s,;|]*+--?[\s,;|]*+", line):
        return None
    label = _LABEL.match(line)
    words = _words(line[label.end() if label else 0 :])
    is_column = bool(label and (label["colon"] or label["column"]))
    try:
        cells = [_read_entry(word, origin) if word else None for word in words]
    except NotationError as fault:
        if (label and label["colon"]) or not _are_prose(words):
            raise
        titles.append(_Title(origin, written, fault.message))
        return None
    number = int(label["number"]) if label and label["number"] else None
    return Line(origin, cells or [None], number, is_column)


def _ruler(line: str) -> int:
    """How many columns a line such as `1 2 3 4` numbers, if it is one."""
    words = re.sub(r"COLUMN|COL|PILE|[,;|:.#]", " ", line).split()
    counts = ([str(first + index) for index in range(len(words))] for first in (0, 1))
    return len(words) if len(words) > 4 and words in counts else 0


def _words(text: str) -> list[str]:
    """The words, with an empty one for each dash, and for each empty cell of a spreadsheet."""
    cells = []
    for cell in re.split(r"[,;|\t]", _SPACED_CARD.sub(r"\1\2", text)):
        for word in re.sub(r"<\s*+([^\s<>]*+)\s*+>", r" <\1> ", cell).split() or [""]:
            cards = _CARD.findall(word)
            if "".join(cards) == word.removesuffix(".") and cards:
                cells += cards
            else:
                cells.append("" if _NOTHING.fullmatch(word) else word)
    return cells


def _read_entry(word: str, origin: int) -> Entry:
    is_down = word.startswith("<") and word.endswith(">")
    return Entry(read_card(word[1:-1] if is_down else word), origin, is_down)


def _are_prose(cells: list[str]) -> bool:
    """Rather than cards with a slip among them."""
    words = [word for word in cells if word]
    others = [word for word in words if not find_card(word.strip("<>"))]
    is_wordy = any(re.search(r"[^\W\d_]{3}|[0-9]{3}|#[0-9]|[^\W\x00-\x7f]", it) for it in others)
    return is_wordy and 2 * len(others) >= len(words)
