"""Why a move is good, in a few words that the line it begins bears out.

The browser has a twin of this module, and a test holds the two equal.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from paciencia.rules import DEAL, FOUNDATION, Move, Position

FORESIGHT: Final = 6
"""A use that comes more moves later than this is too far off to count as the reason."""


def explain(position: Position, line: Sequence[Move]) -> str | None:
    """What the first move of a line is for, to follow "It": "frees the Ace of hearts".

    None if the line shows nothing, which a winning line always does. Given one move alone,
    it names no card that the player cannot see.
    """
    if not line:
        return None
    positions = list(accumulate(line, Position.play, initial=position))
    if gain := _gain(position, line[0], positions[1]):
        return gain
    if line[0] != DEAL and (use := _use(positions, line)):
        return use
    for at in range(1, len(line)):
        if gain := _gain(positions[at], line[at], positions[at + 1]):
            return f"starts a line that {gain} in {at + 1} moves"
    return None


def _gain(before: Position, move: Move, after: Position) -> str | None:
    """What a move achieves by itself."""
    if after.is_won:
        return "wins the game"
    if move.target == FOUNDATION:
        return f"sends the {before.columns[move.source][-1].name} home"
    if after.foundations != before.foundations:
        return "completes a suit"
    if after.face_down != before.face_down:
        return "turns up a card"
    is_worth_emptying = before.variant.declaration().get("refillColumns", True)
    if is_worth_emptying and after.columns.count(()) > before.columns.count(()):
        return f"empties column {move.source + 1}"
    return None


def _use(positions: Sequence[Position], line: Sequence[Move]) -> str | None:
    """What the line soon does with the card that its first move bares, or with the moved ones."""
    first = line[0]
    bared = positions[1].columns[first.source][-1:]
    touched: set[int] = set()
    for position, move in zip(positions[1:], line[1 : 1 + FORESIGHT], strict=False):
        if move == DEAL:
            break
        if bared and first.source not in touched:
            if move.source == first.source:
                return f"frees the {bared[0].name}"
            if move.target == first.source:
                arriving = position.columns[move.source][-move.count]
                return f"uncovers the {bared[0].name} for the {arriving.name}"
        if move.target == first.target and first.target not in touched:
            return f"makes a place for the {position.columns[move.source][-move.count].name}"
        touched |= {move.source, move.target}
    run = positions[1].variant.rules.run_length(positions[1], first.target)
    return f"builds a run of {run}" if run > max(first.count, 2) else None
