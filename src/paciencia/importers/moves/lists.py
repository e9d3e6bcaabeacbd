"""Lists of moves, as people type them and as we and fc-solve print them."""

import re
from typing import Final, NamedTuple

from paciencia.errors import NotationError, Note, quote
from paciencia.importers import fc_solve
from paciencia.importers.locations import abridged, line_error
from paciencia.importers.loose_json import no_list, read_object
from paciencia.importers.moves.implied import on_board, without_board
from paciencia.importers.moves.notations import (
    GAP,
    LETTERS,
    ORDINAL,
    OURS,
    STANDARD,
    STANDARD_WITH_ARROWS,
    Notation,
    WrittenMove,
    pattern,
)
from paciencia.importers.text import plain_text
from paciencia.messages import Message, Plural
from paciencia.notation.moves import not_a_move
from paciencia.rules import DEAL, Kind, Move, Position
from paciencia.rules.replay import replay

MAX_MOVES: Final = 100_000
MAX_MOVES_SIZE: Final = 8 * 1024 * 1024

_BARE_ORDINAL: Final = pattern(r'[\s"]*+([0-9]{1,6})[\s,;"]++(?=\w)(?!to\b)')
_BARE_FIRST: Final = re.compile(r'^[ \t"]*+[01][ \t,;"]++\w\w', re.MULTILINE)
_LABEL: Final = pattern(r"\s*+(?:moves?|solution|line) *:")
_OUR_HEADING: Final = pattern(r"winnable in [0-9,]+ moves?\.\s*")
_DEALS_NUMBER: Final = pattern(r"\s*+(?:deal|draw) ++[0-9]++[\s.:]*+")
_LIKE_A_MOVE: Final = pattern(
    r"(?<![\w-])[0-9]{1,2} ?(?:->?|[>→]) ?(?:[0-9]{1,2}|f)(?![0-9-])|\bmove ++[0-9]++ ++[0-9]"
)
_WORD: Final = pattern(r"[^\W\d_]{3}|^#[0-9]+$")


class _Attempt(NamedTuple):
    """What a text comes to in one notation."""

    notation: Notation
    moves: list[WrittenMove]
    titles: dict[int, str]
    fault: NotationError | None = None


def import_moves(
    text: str | bytes, on_note: Note | None = None, start: Position | None = None
) -> list[Move]:
    """The moves of a text, legal or not. Short notations need the `start` to be read in full."""
    return [move for move, _ in _read(text, start, on_note)]


def import_legal_moves(
    start: Position, text: str | bytes, on_note: Note | None = None
) -> list[Move]:
    """Also raises `IllegalMoveError` for the first move that cannot be played from `start`."""
    written = _read(text, start, on_note)
    moves = [move for move, _ in written]
    for _ in replay(start, moves, [line for _, line in written]):
        pass
    return moves


def _read(text: str | bytes, start: Position | None, on_note: Note | None) -> list[WrittenMove]:
    note = on_note or (lambda _: None)
    if len(text) > MAX_MOVES_SIZE:
        raise NotationError(f"This is too long for moves: the limit is {MAX_MOVES_SIZE >> 20} MB.")
    plain = plain_text(text)
    has_cells = start is None or bool(start.variant.rules.piles_of(Kind.CELL))
    if plain.lstrip().startswith("{"):
        best = _Attempt(OURS, _from_json(plain), {})
    else:
        best = _best_attempt(fc_solve.plain_moves(plain), has_cells)
    if len(best.moves) > MAX_MOVES:
        raise NotationError(f"There are too many moves: the limit is {MAX_MOVES:,}.")
    if best.fault:
        raise best.fault
    if best.titles:
        note(_passed_over(best.titles))
    if best.notation is OURS:
        return best.moves
    if start is None:
        return without_board(best.moves, note)
    return on_board(start, best.moves, note, may_omit_safe=has_cells)


def _best_attempt(text: str, has_cells: bool) -> _Attempt:
    """That of the notation in which most is read. In "ab", only the game says what a letter is."""
    ours = _from_lines(text, OURS)
    if not ours.fault and not ours.titles:
        return ours
    standard = (STANDARD, STANDARD_WITH_ARROWS)
    notations = (*standard, LETTERS) if has_cells else (LETTERS, *standard)
    others = (_from_lines(text, notation) for notation in notations)
    return max(ours, *others, key=lambda attempt: len(attempt.moves))


def _from_json(text: str) -> list[WrittenMove]:
    words, move = read_object(text).get("moves"), pattern(OURS.move)
    if not isinstance(words, list):
        raise NotationError(no_list("moves"))
    moves = []
    for number, word in enumerate(words[: MAX_MOVES + 1], 1):
        if not (match := isinstance(word, str) and move.fullmatch(word.strip())):
            raise NotationError(f"Move {number}: {not_a_move(str(word))}")
        moves.append(WrittenMove(OURS.read(match), 0))
    return moves


def _from_lines(text: str, notation: Notation) -> _Attempt:
    attempt = _Attempt(notation, [], {})
    moves, titles = attempt.moves, attempt.titles
    footnote: NotationError | None = None
    # In the standard notation 21 is a move, unless the list is numbered from its start.
    may_be_numbered = notation is not STANDARD or bool(_BARE_FIRST.search(text))
    for number, written in enumerate(text.split("\n"), 1):
        line = re.split(r"#(?![0-9])", written, maxsplit=1)[0] if "#" in written else written
        if not line.strip(" \t,;") or _OUR_HEADING.fullmatch(line):
            continue
        found, rest = _moves_on(line, notation, len(moves) if may_be_numbered else None)
        if rest:
            fault = line_error(number, not_a_move(re.split(r"[ ,;]", rest)[0]))
            has_moves = any(move != DEAL for move in found) or _LIKE_A_MOVE.search(line)
            if has_moves or not _is_title(line) or len(titles) > 100:
                moves += [WrittenMove(move, number) for move in found]
                return attempt._replace(fault=fault)
            titles[number] = line
            footnote = footnote or (fault if moves else None)
            continue
        # Words may stand above the moves and below them, but among them they may be a slip.
        if footnote and found:
            return attempt._replace(fault=footnote)
        moves += [WrittenMove(move, number) for move in found]
        if len(moves) > MAX_MOVES:
            break
    if titles and not moves:
        number, line = next(iter(titles.items()))
        return attempt._replace(fault=line_error(number, not_a_move(line.strip())))
    return attempt


def _passed_over(titles: dict[int, str]) -> Message:
    return Plural(
        "not-moves",
        "Line %(lines)s, %(text)s, is passed over: it is not moves.",
        "Lines %(lines)s are passed over: they are not moves.",
        len(titles),
        lines=abridged(list(titles)),
        text=quote(next(iter(titles.values())).strip()),
    )


def _moves_on(line: str, notation: Notation, before: int | None) -> tuple[list[Move], str]:
    """The moves of one line, and whatever is left of it that could not be read."""
    if _DEALS_NUMBER.fullmatch(line):
        return [], line.strip()
    ordinal = _BARE_ORDINAL.match(line)
    # A number with no full stop could be half of a move, unless it is the very one that is due.
    is_due = ordinal and before is not None and int(ordinal[1]) in (before, before + 1)
    start = _LABEL.match(line) or (ordinal if is_due else None)
    at = start.end() if start else 0
    moves: list[Move] = []
    while match := notation.next.match(line, at):
        if not match["move"] or len(moves) > MAX_MOVES:
            return moves, ""
        moves.append(notation.read(match))
        at = match.end()
    for with_words in notation.with_words:
        match = with_words.fullmatch(line)
        if match and _describes(match["words"], notation.read(match)):
            return [notation.read(match)], ""
    return moves, re.sub(rf"(?i)^{GAP}(?:{ORDINAL}\s++)?", "", line[at:].replace("\t", " "))


def _describes(words: str, move: Move) -> bool:
    """Whether words that stand beside a move are a sentence, with no other move hidden in it."""
    names = re.findall(r"[a-z]{2,}", words.lower())
    return (
        len(names) > 1 and not _LIKE_A_MOVE.search(words) and (move == DEAL or "deal" not in names)
    )


def _is_title(line: str) -> bool:
    is_rule = not any(letter.isalnum() for letter in line)
    return is_rule or bool(_WORD.search(line) and not re.match(rf"(?i)\s*+{ORDINAL}\s", line))
