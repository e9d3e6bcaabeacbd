"""Playing along with a game whose hidden cards nobody here knows. `js/boards` does the same."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from random import Random
from typing import Final

from paciencia import solver
from paciencia.cards import UNKNOWN
from paciencia.coach.fair import OPEN_BUDGET, fair_line
from paciencia.errors import PacienciaError
from paciencia.rules import DEAL, WASTE, Move, Position, unknown
from paciencia.solver.verdicts import Budget

Line = tuple[Move, ...]

_GUESSES: Final = 4
_LAST_RESORT: Final = Budget(seconds=None, positions=200_000)
_SHORTENING_POSITIONS: Final = 100_000


def advised_line(position: Position) -> Line:
    """Moves up to and including the first that shows an unknown card, or to the win. Or none.

    Every card that the position names counts as known. Since each line ends in one more known
    card or the win, advice that is asked for again and again cannot go round in a circle.
    """
    if not unknown.count_unknown(position):
        return _winning_line(position, OPEN_BUDGET)
    _require_named(position)
    if WASTE in position.variant.rules.numbers and UNKNOWN in position.stock + position.waste:
        # Looking through a stock that comes round again costs no chance of winning.
        return _until_shown(position, _followed(position, lambda _: (DEAL,)))
    if _is_mostly_known(position):
        return _by_guessing(position, OPEN_BUDGET) or _played_fairly(position)
    return _played_fairly(position) or _by_guessing(position, _LAST_RESORT)


def _require_named(position: Position) -> None:
    for pile, index in unknown.unknown_in_view(position):
        if pile != WASTE:
            raise PacienciaError(f"Name the unknown card that is face up in column {pile + 1}.")
        if index == len(position.waste) - 1:
            raise PacienciaError("Name the unknown card on top of the waste.")


def _is_mostly_known(position: Position) -> bool:
    """Whether a player of the cards in view would throw away more than is left to guess."""
    hidden = zip(position.columns, position.face_down, strict=True)
    named = sum(card != UNKNOWN for column, down in hidden for card in column[:down])
    if named and WASTE not in position.variant.rules.numbers:
        # The player has gone back, and the same fair play would only lead to the same loss.
        named += sum(card != UNKNOWN for card in position.stock)
    return named > unknown.count_unknown(position) or unknown.count_arrangements(position) == 1


def _played_fairly(position: Position) -> Line:
    return _until_shown(position, _followed(position, fair_line))


def _by_guessing(position: Position, budget: Budget) -> Line:
    """The start of a win in some arrangement of the unknown cards."""
    chance = Random(0)
    guesses = dict.fromkeys(unknown.shuffled(position, chance) for _ in range(_GUESSES))
    lines = (_until_shown(position, _winning_line(guess, budget)) for guess in guesses)
    return next(filter(None, lines), ())


def _winning_line(position: Position, budget: Budget) -> Line:
    """Shortened, since a first line wanders, and by a count, so that it is always the same."""
    first = solver.solve(position, budget)
    if not first.moves:
        return ()
    longer = Budget(seconds=None, positions=first.positions + _SHORTENING_POSITIONS)
    return solver.solve(position, longer, shorten_for=math.inf).moves or first.moves


def _followed(position: Position, player: Callable[[Position], Line]) -> Iterator[Move]:
    """A player's lines one after another, until it has none or comes back to a position."""
    asked = set()
    while position not in asked:
        asked.add(position)
        yield from (line := player(position))
        position = reduce(Position.play, line, position)


def _until_shown(position: Position, moves: Iterable[Move]) -> Line:
    """None at all if they show no unknown card, for then they lead nowhere."""
    line = []
    in_view = set(unknown.unknown_in_view(position))
    for move in moves:
        line.append(move)
        position = position.play(move)
        before, in_view = in_view, set(unknown.unknown_in_view(position))
        if in_view - before:
            return tuple(line)
    return ()
