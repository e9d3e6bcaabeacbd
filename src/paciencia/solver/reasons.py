"""What more can be said of a position with no win. `js/solver/reasons.js` says the same."""

from typing import Final

from paciencia.cards import card_name
from paciencia.messages import Message
from paciencia.rules import Position
from paciencia.solver.spider.obstacles import NO_SUIT, STUCK_CARD, STUCK_COLUMN

FULL_SEARCH: Final = 4_000_000
"""Positions: about two seconds."""
LONGER_SEARCHES: Final = {"spider": {"won": 9, "tried": 18}}
"""Of the positions that a full search left unknown, from `benchmarks.losses --longer 10`."""


def why_lost(position: Position, obstacle: int) -> Message | None:
    kind, index, beneath = obstacle & 15, obstacle >> 4 & 15, obstacle >> 8
    if not kind:
        return None
    if kind == NO_SUIT:
        return Message("no-suit", "No suit can ever be completed from here.")
    if kind == STUCK_COLUMN:
        return Message("stuck-column", "Column %(column)s can never be cleared.", column=index + 1)
    named = {"card": card_name(position.columns[index][beneath]), "column": index + 1}
    if kind == STUCK_CARD:
        return Message("stuck-card", "The %(card)s in column %(column)s can never move.", **named)
    return Message(
        "no-parent",
        "The %(card)s in column %(column)s has nowhere to go: no card one rank higher can ever be"
        " uncovered, and no column emptied.",
        **named,
    )


def how_unlikely(position: Position, searched: int) -> Message | None:
    """For a position that is still unknown after this many were looked at."""
    figures = LONGER_SEARCHES.get(position.variant.rules.family)
    if not figures or searched < FULL_SEARCH:
        return None
    return Message(
        "no-win-found",
        "No win was found. In our tests, a search five times as long then found one in %(won)s of"
        " %(tried)s such positions.",
        **figures,
    )
