"""What fc-solve prints, rewritten in the forms that the other readers know.

Every line keeps its number, so that a fault is still named where it stands.
"""

import re
from typing import Final

from paciencia.errors import NotationError
from paciencia.importers.locations import line_error
from paciencia.notation.moves import not_a_move

BANNER: Final = re.compile(r"\s*+-=-=-=-=")
_CELLS: Final = re.compile(r"^Freecells:((?: {4}|  \w\w| 10\w){1,8})$", re.MULTILINE)
_DISPLAY: Final = re.compile(
    r"^(?P<cells>[ \w]{0,40}?)(?P<home>(?:[CDHS]-\w\w? ?){4})\n(?:--- ?)*+(?P<blank>\n++)"
    r"(?P<rule>(?: -- ?)++)\n(?P<rows>(?:.++\n?)*+)",
    re.MULTILINE,
)
_PILE: Final = r"(stack|freecell) ([0-9]{1,2})"
_SENTENCE: Final = re.compile(
    rf"move (?:a card|([1-9][0-9]?) cards) from {_PILE} to (?:the foundations|{_PILE})", re.I
)
_STANDARD: Final = re.compile(r"(?:Move: )?([0-9a-d][0-9a-dh]{1,3}(?:[ v].*)?)")


def plain_board(text: str) -> str:
    """Its cells and rows are told apart by their places, four characters to each."""
    text = _CELLS.sub(lambda it: f"Freecells: {_with_dashes(it[1])}", text, count=1)
    return _DISPLAY.sub(_labelled, text, count=1)


def _labelled(display: re.Match[str]) -> str:
    count = display["rule"].count("--")
    rows = [_with_dashes(row.ljust(4 * count)) for row in display["rows"].splitlines()]
    table = [" ".join(map(str, range(1, count + 1))), *rows] if rows else [":"] * count
    cells, home = _with_dashes(display["cells"]), display["home"]
    return f"Freecells: {cells}\nFoundations: {home}{display['blank']}" + "\n".join([*table, ""])


def _with_dashes(row: str) -> str:
    return " ".join(row[at : at + 4].strip() or "-" for at in range(0, len(row), 4))


def plain_moves(text: str) -> str:
    """Between its moves it prints boards, rules and totals."""
    in_sentences = "from stack" in text or "from freecell" in text
    if not in_sentences and not BANNER.match(text):
        return text
    lines = [" ".join(line.split()) for line in text.split("\n")]
    if in_sentences:
        return "\n".join(_from_sentence(line, number) for number, line in enumerate(lines, 1))
    moves = [match[1] if (match := _STANDARD.fullmatch(line)) else "" for line in lines]
    if not any(moves):
        raise NotationError("fc-solve has printed no moves here. Run it with -m.")
    return "\n".join(moves)


def _from_sentence(line: str, number: int) -> str:
    if match := _SENTENCE.fullmatch(line):
        count, *piles = match.groups()
        move = f"{_pile(*piles[:2])}-{_pile(*piles[2:])}"
        return f"{move}x{count}" if count else move
    if re.search(r"stack|freecell [0-9]|(?<![\w-])[0-9]{1,2} ?[->→]+ ?[0-9f]", line):
        raise line_error(number, not_a_move(line))
    return ""


def _pile(kind: str | None, number: str | None) -> str:
    """It counts from 0."""
    if kind is None or number is None:
        return "f"
    return f"{'c' if kind.lower() == 'freecell' else ''}{int(number) + 1}"
