"""Why a move is good, in a few words that the line it begins bears out.

The browser has a twin of this module, and a test holds the two equal.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from paciencia.cards import card_name
from paciencia.messages import Message, Plural
from paciencia.rules import CELLS, DEAL, FOUNDATION, WASTE, Move, Position

LOOKAHEAD: Final = 6
"""A use that comes more moves later than this is too far off to count as the reason."""


def explain(position: Position, line: Sequence[Move]) -> Message | None:
    """What the first move of a line is for, to follow "It": "frees the Ace of hearts".

    None if the line shows nothing, though a winning line always does. Given one move alone,
    it names no card that the player cannot see.
    """
    positions = list(accumulate(line, Position.play, initial=position))
    draws = next((at for at, move in enumerate(line) if move != DEAL), 0)
    if draws and line[draws].source == WASTE:
        return Plural(
            "draw",
            "brings up the %(card)s in %(count)s draw",
            "brings up the %(card)s in %(count)s draws",
            draws,
            card=_moved(positions[draws], line[draws]),
        )
    for at, move in enumerate(line):
        if gain := _gain(positions[at], move, positions[at + 1]):
            return _later(gain, at + 1) if at else gain
        if at == 0 and move != DEAL and (use := _use(positions, line)):
            return use
    return None


def _gain(before: Position, move: Move, after: Position) -> Message | None:
    """What a move achieves by itself."""
    if after.is_won:
        return Message("win", "wins the game")
    if move.target == FOUNDATION:
        return Message("home", "sends the %(card)s home", card=_moved(before, move))
    if sum(after.foundations) > sum(before.foundations):
        return Message("suit", "completes a suit")
    if after.face_down != before.face_down:
        return Message("turn", "turns up a card")
    if before.variant.rules.refill_columns and after.columns.count(()) > before.columns.count(()):
        return Message("empty", "empties column %(column)s", column=move.source + 1)
    return None


def _later(gain: Message, moves: int) -> Message:
    return {
        "win": Plural(
            "win-later",
            "starts a line that wins the game in %(count)s move",
            "starts a line that wins the game in %(count)s moves",
            moves,
        ),
        "home": Plural(
            "home-later",
            "starts a line that sends the %(card)s home in %(count)s move",
            "starts a line that sends the %(card)s home in %(count)s moves",
            moves,
            **gain.params,
        ),
        "suit": Plural(
            "suit-later",
            "starts a line that completes a suit in %(count)s move",
            "starts a line that completes a suit in %(count)s moves",
            moves,
        ),
        "turn": Plural(
            "turn-later",
            "starts a line that turns up a card in %(count)s move",
            "starts a line that turns up a card in %(count)s moves",
            moves,
        ),
        "empty": Plural(
            "empty-later",
            "starts a line that empties column %(column)s in %(count)s move",
            "starts a line that empties column %(column)s in %(count)s moves",
            moves,
            **gain.params,
        ),
    }[gain.code]


def _use(positions: Sequence[Position], line: Sequence[Move]) -> Message | None:
    """What the line soon does with the card that its first move uncovers, or the moved ones."""
    first = line[0]
    left = positions[1].piles[first.source]
    touched: set[int] = set()
    for position, move in zip(positions[1:], line[1 : 1 + LOOKAHEAD], strict=False):
        if move == DEAL:
            if WASTE not in position.variant.rules.numbers:
                break
            touched.add(WASTE)
            continue
        arriving = _moved(position, move)
        if left and first.source not in touched:
            card = card_name(left[-1])
            # A card that only goes to a cell is being dug through, for something beneath it.
            if move.source == first.source and move.target not in CELLS:
                return Message("free", "frees the %(card)s", card=card)
            if move.target == first.source:
                return Message(
                    "uncover",
                    "uncovers the %(card)s for the %(arriving)s",
                    card=card,
                    arriving=arriving,
                )
        if move.target == first.target and first.target not in touched:
            return Message("place", "makes a place for the %(arriving)s", arriving=arriving)
        touched |= {move.source, move.target}
    if first.target < 0:
        return None
    if first.source in CELLS:
        return Message("cell", "empties a cell")
    run = positions[1].variant.rules.run_length(positions[1], first.target)
    return Message("run", "builds a run of %(run)s", run=run) if run > max(first.count, 2) else None


def _moved(position: Position, move: Move) -> Message:
    return card_name(position.piles[move.source][-move.count])
