"""A game looked back on: where it could be won, in how many moves, and where it turned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Final, NamedTuple

from paciencia import solver
from paciencia.coach.detours import Detour, find_detours
from paciencia.coach.graph import Node, nodes_along
from paciencia.coach.losses import settle
from paciencia.coach.reasons import explain
from paciencia.coach.shared_budget import SharedBudget
from paciencia.coach.short_wins import COSTLY, cost_of, find_short_wins
from paciencia.game import Game
from paciencia.notation import read_move
from paciencia.rules import Move, Position, positions_along, wins
from paciencia.solver.verdicts import Budget, Verdict

REVIEW_BUDGET: Final = Budget(seconds=10)
MOST_LOSSES: Final = 20
"""The latest so many. Only a game with undos can have more than one."""

_COUNTING_SHARE: Final = 0.15
"""Of the budget, for the numbers of moves left. Verdicts matter more, and may have the rest."""
_LONGEST_EXPLAINED: Final = 100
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
    """What the better move is for, in English: "frees the Ace of hearts"."""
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
    nodes = nodes_along(positions_along(start, moves), moves)
    return _judge(nodes, moves, budget, range(len(moves)))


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
    nodes = nodes_along(positions, moves)
    if wins(start, known):
        nodes[0].learn_win(known)
    won_at = next((at for at, position in enumerate(positions) if position.is_won), len(actions))
    counted = _counted_actions(actions[:won_at], is_ranked=is_ranked)
    return _judge(nodes, moves, budget, counted, len(known) if is_ranked else None)


def _counted_actions(actions: Sequence[str], *, is_ranked: bool) -> list[int]:
    """Which actions count as moves. A restart clears the count, unless the game is ranked."""
    restarts = [at for at, action in enumerate(actions) if action == "restart"]
    first = restarts[-1] + 1 if restarts and not is_ranked else 0
    return [at for at in range(first, len(actions)) if actions[at] != "hint"]


def _judge(
    nodes: Sequence[Node],
    moves: Sequence[Move | None],
    budget: Budget,
    counted: Sequence[int],
    par: int | None = None,
) -> Review:
    solver.prepare(nodes[0].position.variant)
    settle(_stretches(nodes)[::-1], SharedBudget(budget, 1 - _COUNTING_SHARE))
    # A move that was undone and played again is one turning point, at its first playing.
    firsts = {(nodes[at], move): at for at, move in reversed(list(enumerate(moves))) if move}
    played = {at: move for (_, move), at in firsts.items()}
    checked = find_short_wins(nodes, played, SharedBudget(budget, _COUNTING_SHARE))
    losses = [
        at
        for at in sorted(played)
        if nodes[at].verdict is Verdict.WINNABLE and nodes[at + 1].verdict is not Verdict.WINNABLE
    ]
    costly = [at for at in checked if cost_of(nodes, at) >= COSTLY]
    return Review(
        tuple(Moment(node.verdict, node.moves_left) for node in nodes),
        tuple(
            _turning_point(nodes, at, played[at]) for at in sorted(losses[-MOST_LOSSES:] + costly)
        ),
        tuple(_detours(nodes, counted, par)),
    )


def _stretches(nodes: Sequence[Node]) -> list[list[Node]]:
    """The game cut at each undo and restart."""
    stretches = [[nodes[0]]]
    for before, after in pairwise(nodes):
        if after in before.children.values():
            stretches[-1].append(after)
        elif after is not before:
            stretches.append([after])
    return stretches


def _turning_point(nodes: Sequence[Node], at: int, move: Move) -> TurningPoint:
    slip = {
        Verdict.UNWINNABLE: Slip.LOSING,
        Verdict.UNKNOWN: Slip.DOUBTFUL,
        Verdict.WINNABLE: Slip.COSTLY,
    }[nodes[at + 1].verdict]
    return TurningPoint(at, slip, move, *_better_way(nodes[at]), cost_of(nodes, at) or None)


def _detours(nodes: Sequence[Node], counted: Sequence[int], par: int | None) -> Iterator[Detour]:
    moves_left = [node.moves_left for node in nodes]
    if moves_left[0] is not None:
        for at, until, cost in find_detours(moves_left, counted, par or moves_left[0]):
            yield Detour(at, until, cost, *_better_way(nodes[at]))


def _better_way(node: Node) -> tuple[tuple[Move, ...], str | None]:
    line = node.line
    reason = explain(node.position, line[:_LONGEST_EXPLAINED])
    return line, str(reason) if reason else None
