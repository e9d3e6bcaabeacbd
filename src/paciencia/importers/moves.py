"""Lists of moves, as people type them and as we and fc-solve print them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Final

from paciencia.errors import NotationError, Note, quote
from paciencia.importers.locations import abridged, line_error
from paciencia.importers.loose_json import no_list, read_object
from paciencia.importers.text import plain_text
from paciencia.messages import Message, Plural
from paciencia.notation.moves import PILES_BY_NAME, not_a_move
from paciencia.rules import DEAL, FOUNDATION, Move, Position
from paciencia.rules.replay import replay

MAX_MOVES: Final = 100_000
MAX_MOVES_SIZE: Final = 8 * 1024 * 1024

_pattern = partial(re.compile, flags=re.IGNORECASE)

_COLUMN: Final = "0?[1-9][0-9]?"
_STEP: Final = (
    rf"(?P<source>{_COLUMN}|w|c[1-4]|f[cdhs]) *(?:-{{1,2}}>?|=?>|[→⇒⟶➔➜➡]|to) *"
    rf"(?:f(?:oundations?)?|home|(?P<target>{_COLUMN}|c[1-4])(?: *[x*\xd7] *(?P<count>{_COLUMN}))?)"
)
_MOVE: Final = rf"(?P<move>{_STEP}|deal)(?![\w>-])"
_GAP: Final = r"""(?:[\s,;|/.()\[\]"'`*•]|-\s|then\b|and\b)*+"""
_ORDINAL: Final = r"(?:move *)?(?:#[0-9]++[.):]?|[0-9]++ *[.):])"
_NEXT: Final = _pattern(rf"{_GAP}(?:(?:{_ORDINAL}{_GAP})?{_MOVE}|$)")
_BARE_ORDINAL: Final = _pattern(r'[\s"]*+([0-9]{1,6})[\s,;"]++(?=[0-9]|deal)')
_LABEL: Final = _pattern(r"\s*+(?:moves|solution|line) *:")
_OUR_HEADING: Final = _pattern(r"winnable in [0-9,]+ moves?\.\s*")
_IN_WORDS: Final = (
    _pattern(rf"\s*+(?:{_ORDINAL}|[0-9]++\s)?\s*+{_MOVE}(?:\s\s|\t|:| -)(?P<words>.*)"),
    _pattern(rf"\s*+{_ORDINAL}\s*+{_MOVE}(?P<words>.*)"),
    _pattern(rf"(?P<words>[^(\[]*+)[(\[]{_MOVE}[)\]][\s.]*"),
)
_LIKE_A_MOVE: Final = _pattern(r"(?<![\w-])[0-9]{1,2} ?(?:->?|[>→]) ?(?:[0-9]{1,2}|f)(?![0-9-])")
_WORD: Final = _pattern(r"[^\W\d_]{3}|^#[0-9]+$")
# fc-solve counts its stacks from 0.
_FC_SOLVE: Final = _pattern(
    r"move (?:a card|(?P<count>[1-9][0-9]?) cards) from stack (?P<source>[0-9]{1,2}) "
    r"to (?:the foundations|stack (?P<target>[0-9]{1,2}))"
)


def import_moves(text: str | bytes, on_note: Note | None = None) -> list[Move]:
    """The moves of a text, whether or not they are legal."""
    return [move for move, _ in _read(text, on_note)]


def import_legal_moves(
    start: Position, text: str | bytes, on_note: Note | None = None
) -> list[Move]:
    """Also raises `IllegalMoveError` for the first move that cannot be played from `start`."""
    entries = _read(text, on_note)
    moves = [move for move, _ in entries]
    for _ in replay(start, moves, [line for _, line in entries]):
        pass
    return moves


def _read(text: str | bytes, on_note: Note | None) -> list[tuple[Move, int]]:
    """Each move with its line, or with 0 where it comes from JSON."""
    if len(text) > MAX_MOVES_SIZE:
        raise NotationError(f"This is too long for moves: the limit is {MAX_MOVES_SIZE >> 20} MB.")
    plain, note = plain_text(text), on_note or (lambda _: None)
    if plain.lstrip().startswith("{"):
        found = _from_json(plain)
    elif "from stack" in plain:
        found = _from_fc_solve(plain)
    else:
        found = _from_lines(plain, note)
    entries = list(islice(found, MAX_MOVES + 1))
    if len(entries) > MAX_MOVES:
        raise NotationError(f"There are too many moves: the limit is {MAX_MOVES:,}.")
    return entries


def _from_json(text: str) -> Iterator[tuple[Move, int]]:
    words = read_object(text).get("moves")
    if not isinstance(words, list):
        raise NotationError(no_list("moves"))
    for number, word in enumerate(words, 1):
        if not (match := isinstance(word, str) and re.fullmatch(_MOVE, word.strip(), re.I)):
            raise NotationError(f"Move {number}: {not_a_move(str(word))}")
        yield _move(match), 0


def _from_fc_solve(text: str) -> Iterator[tuple[Move, int]]:
    """Between its moves it prints boards, rules and totals."""
    for number, line in enumerate(text.split("\n"), 1):
        if match := _FC_SOLVE.fullmatch(" ".join(line.split())):
            yield _move(match, first_column=0), number
        elif "stack" in line or _LIKE_A_MOVE.search(line):
            raise line_error(number, not_a_move(line.strip()))


def _from_lines(text: str, note: Note) -> Iterator[tuple[Move, int]]:
    titles: dict[int, str] = {}
    footnote: NotationError | None = None
    count = 0
    for number, written in enumerate(text.split("\n"), 1):
        line = re.split(r"#(?![0-9])", written, maxsplit=1)[0] if "#" in written else written
        if not line.strip(" \t,;") or _OUR_HEADING.fullmatch(line):
            continue
        moves, rest = _moves_on(line, count)
        if rest:
            fault = line_error(number, not_a_move(re.split(r"[ ,;]", rest)[0]))
            if _LIKE_A_MOVE.search(line) or not _is_title(line) or len(titles) > 100:
                raise fault
            titles[number] = line
            footnote = footnote or (fault if count else None)
            continue
        # Words may stand above the moves and below them, but among them they may be a slip.
        if footnote and moves:
            raise footnote
        count += len(moves)
        yield from ((move, number) for move in moves)
    if titles and not count:
        number, line = next(iter(titles.items()))
        raise line_error(number, not_a_move(line.strip()))
    if titles:
        note(_passed_over(titles))


def _passed_over(titles: dict[int, str]) -> Message:
    return Plural(
        "not-moves",
        "Line %(lines)s, %(text)s, is passed over: it is not moves.",
        "Lines %(lines)s are passed over: they are not moves.",
        len(titles),
        lines=abridged(list(titles)),
        text=quote(next(iter(titles.values())).strip()),
    )


def _moves_on(line: str, before: int) -> tuple[list[Move], str]:
    """The moves of one line, and whatever is left of it that could not be read."""
    ordinal, label = _BARE_ORDINAL.match(line), _LABEL.match(line)
    # A number with no full stop could be half of a move, unless it is the very one that is due.
    start = label or (ordinal if ordinal and int(ordinal[1]) in (before, before + 1) else None)
    at = start.end() if start else 0
    moves: list[Move] = []
    while match := _NEXT.match(line, at):
        if not match["move"] or len(moves) > MAX_MOVES:
            return moves, ""
        moves.append(_move(match))
        at = match.end()
    for pattern in _IN_WORDS:
        match = pattern.fullmatch(line)
        if match and _describes(match["words"], _move(match)):
            return [_move(match)], ""
    return [], re.sub(rf"(?i)^{_GAP}(?:{_ORDINAL}\s++)?", "", line[at:].replace("\t", " "))


def _describes(words: str, move: Move) -> bool:
    """Whether words that stand beside a move are a sentence, with no other move hidden in it."""
    names = re.findall(r"[a-z]{2,}", words.lower())
    return (
        len(names) > 1 and not _LIKE_A_MOVE.search(words) and (move == DEAL or "deal" not in names)
    )


def _is_title(line: str) -> bool:
    is_rule = not any(letter.isalnum() for letter in line)
    return is_rule or bool(_WORD.search(line) and not re.match(rf"(?i)\s*+{_ORDINAL}\s", line))


def _move(match: re.Match[str], first_column: int = 1) -> Move:
    source, target, count = match.group("source", "target", "count")
    if source is None:
        return DEAL
    to = FOUNDATION if target is None else _pile(target, first_column)
    return Move(_pile(source, first_column), to, int(count or 1))


def _pile(name: str, first_column: int) -> int:
    return int(name) - first_column if name.isdecimal() else PILES_BY_NAME[name.lower()]
