"""What a short notation leaves to the board: how many cards move, and which go home unsaid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Final, NamedTuple

from paciencia.cards import SUITS
from paciencia.errors import Note
from paciencia.importers.moves.notations import UNSAID, WrittenMove
from paciencia.messages import Message
from paciencia.rules import FOUNDATION, Move, Position

_MOST_READINGS: Final = 100
_OTHER_COLOUR: Final = {"C": "DH", "S": "DH", "D": "CS", "H": "CS"}


class _Step(NamedTuple):
    """The end of one reading of the moves so far."""

    position: Position
    written: WrittenMove | None = None
    before: "_Step | None" = None

    def then(self, move: Move, line: int) -> "_Step":
        return _Step(self.position.play(move), WrittenMove(move, line), self)

    def moves(self) -> list[WrittenMove]:
        step, moves = self, []
        while step.written and step.before:
            moves.append(step.written)
            step = step.before
        return moves[::-1]


def without_board(written: Sequence[WrittenMove], note: Note) -> list[WrittenMove]:
    if any(move.count == UNSAID for move, _ in written):
        note(
            Message(
                "counts-unsaid",
                "These moves do not say how many cards they take, so each takes one. "
                "Give the text to a board to have runs worked out.",
            )
        )
    return [WrittenMove(replace(move, count=move.count or 1), line) for move, line in written]


def on_board(
    start: Position, written: Sequence[WrittenMove], note: Note, *, may_omit_safe: bool
) -> list[WrittenMove]:
    """The reading that gets furthest, or wins. After an illegal move the rest stay as written."""
    done, ends = _readings(start, written, autoplay=False)
    if may_omit_safe and not ends[0].position.is_won:
        further, others = _readings(start, written, autoplay=True)
        if further > done or (further == len(written) and others[0].position.is_won):
            done, ends = further, others
            note(Message("autoplay", "Safe cards are taken to go home by themselves, unwritten."))
    moves = ends[0].moves()
    if done == len(written) and len(ends) > 1 and not ends[0].position.is_won:
        pairs = enumerate(zip(moves, ends[1].moves(), strict=False), 1)
        note(_most_taken(next(number for number, (one, other) in pairs if one != other)))
    if done < len(written):
        move, line = written[done]
        # With the count that its ranks call for, so that the refusal gives the true cause.
        moves.append(WrittenMove(next(_counted(ends[0].position, move), move), line))
    return without_board([*moves, *written[done + 1 :]], lambda _: None)


def _readings(
    start: Position, written: Sequence[WrittenMove], *, autoplay: bool
) -> tuple[int, list[_Step]]:
    """How many of the moves can be played, and each way to play them, a winning one first.

    Only a move into an empty column can be read in several ways, and the later moves tell which.
    """
    ends = [_Step(start)]
    for done, (move, line) in enumerate(written):
        steps = (
            end.then(counted, line)
            for end in ends
            for counted in _counted(end.position, move)
            if not end.position.variant.rules.refusal(end.position, counted)
        )
        found: dict[object, _Step] = {}
        for step in islice(steps, _MOST_READINGS):
            settled = _with_safe_cards_home(step, line) if autoplay else step
            found.setdefault(settled.position.piles, settled)
        if not found:
            return done, ends
        ends = list(found.values())
    return len(written), sorted(ends, key=lambda end: not end.position.is_won)


def _counted(position: Position, move: Move) -> Iterator[Move]:
    """The move with each count that it may have, the largest first."""
    columns = position.columns
    if move.count != UNSAID or max(move.source, move.target) >= len(columns):
        yield replace(move, count=move.count or 1)
        return
    cards, onto = columns[move.source], columns[move.target]
    for count in range(position.variant.rules.run_length(position, move.source), 0, -1):
        if not onto or onto[-1].rank == cards[-count].rank + 1:
            yield replace(move, count=count)


def _with_safe_cards_home(step: _Step, line: int) -> _Step:
    """As Microsoft's FreeCell plays them, which published solutions rely on."""
    while move := next(_safe_moves(step.position), None):
        step = step.then(move, line)
    return step


def _safe_moves(position: Position) -> Iterator[Move]:
    home = dict(zip(SUITS, position.foundations, strict=True))
    for source in position.variant.rules.sources:
        for rank, suit in position.piles[source][-1:]:
            is_needed = rank > 2 and any(home[it] < rank - 1 for it in _OTHER_COLOUR[suit])
            if rank == home[suit] + 1 and not is_needed:
                yield Move(source, FOUNDATION)


def _most_taken(number: int) -> Message:
    return Message(
        "most-taken",
        "Move %(number)s does not say how many cards go into the empty column, "
        "so as many go as can.",
        number=number,
    )
