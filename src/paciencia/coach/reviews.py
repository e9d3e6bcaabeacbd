"""A game looked back on: where it could be won, in how many moves, and where it turned."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Final, NamedTuple

from paciencia import solver
from paciencia.coach.allowance import Allowance
from paciencia.coach.detours import Detour, find_detours
from paciencia.coach.findings import Place, trace
from paciencia.coach.losses import settle
from paciencia.coach.reasons import explain
from paciencia.game import Game
from paciencia.notation import read_move
from paciencia.rules import Move, Position, positions_along, wins
from paciencia.solver.verdicts import Budget, Verdict

REVIEW_BUDGET: Final = Budget(seconds=10)
COSTLY: Final = 4
"""Moves added to the best known win. A move that is simply put back again adds two."""
MOST_COSTLY_MOVES: Final = 5
MOST_LOSSES: Final = 20
"""The latest so many. Only a game with undos can have more than one."""

_COUNTING_SHARE: Final = 0.15
"""Of the budget, for the numbers of moves left. Verdicts matter more, and may have the rest."""
_LEAST_EFFORT: Final = 8_000
_FARTHEST_REASON: Final = 100
"""The best known win may be the player's own, of thousands of moves."""


class Moment(NamedTuple):
    verdict: Verdict
    moves_left: int | None
    """In the best known win. There may be a shorter one."""


class Slip(StrEnum):
    LOSING = "losing"
    """The game could be won before the move, and could not after it."""
    DOUBTFUL = "doubtful"
    """The game could be won before the move. After it, no search could tell."""
    COSTLY = "costly"
    """The best known win grew much longer."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    at: int
    """Where in the timeline the move was played: the number of moves before it."""
    slip: Slip
    move: Move
    line: tuple[Move, ...]
    """The best known win from there. Its first move is the better one."""
    reason: str | None
    """What the better move is for, as `explain` puts it."""
    cost: int | None = None
    """How many moves a costly move added."""


@dataclass(frozen=True, slots=True)
class Review:
    timeline: tuple[Moment, ...]
    """The start, and then the game after each move."""
    turning_points: tuple[TurningPoint, ...]
    detours: tuple[Detour, ...] = ()
    """In the order of play. In a won game their costs add up to the moves over par."""

    @property
    def verdict(self) -> Verdict:
        """On the position at the end."""
        return self.timeline[-1].verdict

    @property
    def par(self) -> int | None:
        """The shortest known win from the start."""
        return self.timeline[0].moves_left

    @property
    def last_winnable(self) -> int | None:
        """The number of moves played at the last position proved winnable."""
        return max(self._all(Verdict.WINNABLE), default=None)

    @property
    def first_lost(self) -> int | None:
        """The same of the first position proved lost: 0 if the game never could be won."""
        return min(self._all(Verdict.UNWINNABLE), default=None)

    def _all(self, verdict: Verdict) -> Iterator[int]:
        return (at for at, moment in enumerate(self.timeline) if moment.verdict is verdict)


def review(start: Position, moves: Sequence[Move], budget: Budget = REVIEW_BUDGET) -> Review:
    """Judge a line of play. The budget is for all the searches together, and is seldom spent.

    Raises `IllegalMoveError`, naming the move.
    """
    places = trace(positions_along(start, moves), moves)
    return _judge(places, moves, budget, range(len(moves)))


def review_log(
    start: Position,
    actions: Sequence[str],
    budget: Budget,
    known: Sequence[Move] = (),
    *,
    is_ranked: bool = False,
) -> Review:
    """The same for a game's whole log, with a moment for every action: undos and all.

    `known` is a line that wins from the start, if there is one. A ranked game is measured
    against that line, and not against a shorter one that turns up now.
    """
    game, positions = Game(start), [start]
    moves: list[Move | None] = []
    for action in actions:
        game.act(action)
        positions.append(game.position)
        # A redo shows nothing new, as its move was played from the same position before.
        is_move = action not in ("undo", "redo", "restart", "hint")
        moves.append(read_move(action) if is_move else None)
    places = trace(positions, moves)
    if wins(start, known):
        places[0].learn_win(known)
    won_at = next((at for at, position in enumerate(positions) if position.is_won), len(actions))
    counted = _counted_actions(actions[:won_at], is_ranked=is_ranked)
    return _judge(places, moves, budget, counted, len(known) if is_ranked else None)


def _counted_actions(actions: Sequence[str], *, is_ranked: bool) -> list[int]:
    """Which actions count as moves. A restart clears the count, unless the game is ranked."""
    restarts = [at for at, action in enumerate(actions) if action == "restart"]
    first = restarts[-1] + 1 if restarts and not is_ranked else 0
    return [at for at in range(first, len(actions)) if actions[at] != "hint"]


def _judge(
    places: Sequence[Place],
    moves: Sequence[Move | None],
    budget: Budget,
    counted: Sequence[int],
    par: int | None = None,
) -> Review:
    solver.prepare(places[0].position.variant)
    settle(_stretches(places)[::-1], Allowance(budget, 1 - _COUNTING_SHARE))
    # A move that was undone and played again is one turning point, at its first playing.
    firsts = {(places[at], move): at for at, move in reversed(list(enumerate(moves))) if move}
    played = {at: move for (_, move), at in firsts.items()}
    checked = _count_moves(places, played, Allowance(budget, _COUNTING_SHARE))
    losses = [
        at
        for at in sorted(played)
        if places[at].verdict is Verdict.WINNABLE and places[at + 1].verdict is not Verdict.WINNABLE
    ]
    costly = [at for at in checked if _cost(places, at) >= COSTLY]
    return Review(
        tuple(Moment(place.verdict, place.moves_left) for place in places),
        tuple(
            _turning_point(places, at, played[at]) for at in sorted(losses[-MOST_LOSSES:] + costly)
        ),
        tuple(_detours(places, counted, par)),
    )


def _stretches(places: Sequence[Place]) -> list[list[Place]]:
    """The game cut at each undo and restart."""
    stretches = [[places[0]]]
    for before, after in pairwise(places):
        if after in before.onward.values():
            stretches[-1].append(after)
        elif after is not before:
            stretches.append([after])
    return stretches


def _count_moves(
    places: Sequence[Place], played: dict[int, Move], allowance: Allowance
) -> list[int]:
    """Look for short wins everywhere, and return the moves whose cost was put to the test.

    A move may seem costly only because the search before it was lucky. So the position after it
    gets a far longer search, and the move is blamed only if that does not clear it.
    """
    winnable = [place for place in dict.fromkeys(places) if place.moves_left]
    evenly = allowance.size // 2
    sample = winnable[:: 1 + len(winnable) * _LEAST_EFFORT // (evenly + 1)]
    for place in reversed(sample):
        place.learn(allowance.solve(place.position, evenly // len(sample), shorten=True))
    _carry_forward(winnable, allowance)

    thorough = evenly // (MOST_COSTLY_MOVES + 1)
    dearest = sorted(played, key=lambda at: (-_cost(places, at), at))[:MOST_COSTLY_MOVES]
    checked = []
    for at in dearest:
        if _cost(places, at) >= COSTLY:
            after = places[at + 1]
            after.learn(allowance.solve(after.position, thorough, shorten=True))
            checked += [] if allowance.is_spent else [at]
    if places[0].moves_left:
        places[0].learn(allowance.solve(places[0].position, thorough, shorten=True))
    _carry_forward(winnable, allowance)
    return checked


def _carry_forward(places: Sequence[Place], allowance: Allowance) -> None:
    """Most moves spoil no line: it had the move later, or never needed those cards, or the move
    can be put back. Trying each line so costs far less than finding it again."""
    for place in places:
        for move, after in place.onward.items():
            if allowance.is_spent:
                return
            line, to_beat = place.line, math.inf if after.moves_left is None else after.moves_left
            if after.is_lost or to_beat < len(line):
                continue
            early = line.index(move) if move in line else len(line)
            back = Move(move.target, move.source, move.count)
            for trial in line[:early] + line[early + 1 :], line, (back, *line):
                if len(trial) < to_beat and wins(after.position, trial):
                    after.learn_win(trial)
                    break


def _cost(places: Sequence[Place], at: int) -> int:
    before, after = places[at].moves_left, places[at + 1].moves_left
    return 0 if before is None or after is None else 1 + after - before


def _turning_point(places: Sequence[Place], at: int, move: Move) -> TurningPoint:
    slip = {
        Verdict.UNWINNABLE: Slip.LOSING,
        Verdict.UNKNOWN: Slip.DOUBTFUL,
        Verdict.WINNABLE: Slip.COSTLY,
    }[places[at + 1].verdict]
    return TurningPoint(at, slip, move, *_better_way(places[at]), _cost(places, at) or None)


def _detours(places: Sequence[Place], counted: Sequence[int], par: int | None) -> Iterator[Detour]:
    moves_left = [place.moves_left for place in places]
    if moves_left[0] is not None:
        for at, until, cost in find_detours(moves_left, counted, par or moves_left[0]):
            yield Detour(at, until, cost, *_better_way(places[at]))


def _better_way(place: Place) -> tuple[tuple[Move, ...], str | None]:
    line = place.line
    return line, explain(place.position, line[:_FARTHEST_REASON])
