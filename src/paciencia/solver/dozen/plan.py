"""Which one-deck searches run, in what order.

Nearly every position falls to a small best-first search, whose lines are short. The rest go to the
proof through outlines. That settles Baker's Dozen either way; where columns can be refilled it can
only show a loss, so ever larger best-first searches follow.
"""

import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final, cast

from paciencia.cards import ACE, SUITS
from paciencia.rules import FOUNDATION, DozenRules, Position
from paciencia.solver.codes import EXHAUSTED, FULL, WON, Line, decode_line
from paciencia.solver.dozen import line, proof, search, unfolding
from paciencia.solver.dozen.board import COLUMNS, GROUND
from paciencia.solver.dozen.scoring import Weights, scaled_weights
from paciencia.solver.family import Aim, Plan, Tuning, kept
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.queues import NONE
from paciencia.solver.records import Array
from paciencia.solver.trail import Node, chain

_SUIT_OFFSETS: Final = {suit: index - 4 * ACE for index, suit in enumerate(SUITS)}

_UNSETTLED: Final = -1
"""The outcome of a search that has ended, and proved nothing."""

_DIVE: Final = 1 << 7
_SMALL: Final = 1 << 10
_MEDIUM: Final = 1 << 13
"""Nodes in the largest workspace that is kept between searches."""
_QUICK_PROOF: Final = 1 << 17


@lru_cache(maxsize=16)
def _weights(tuning: Tuning, aim: Aim) -> Array[Weights]:
    return scaled_weights(tuning.weights[aim])


def _encode(position: Position) -> bytes:
    """The cards of each column, from the bottom, led by `GROUND`."""
    cards = []
    for column in position.columns:
        cards.append(GROUND)
        for rank, suit in column:
            cards.append(4 * rank + _SUIT_OFFSETS[suit])
    return bytes(cards)


class DozenPlan(Plan):
    def __init__(self, position: Position, meter: Meter, tuning: Tuning) -> None:
        self._meter, self._tuning = meter, tuning
        self._refill = cast(DozenRules, position.variant.rules).refill_columns
        self._columns = _encode(position)

    def first_line(self) -> Line | None:
        if self._refill and (found := self._search(_DIVE, hasty=True)[1]):
            return found
        for outcome, found in self._attempts():
            if outcome in (WON, EXHAUSTED):
                return found
        raise BudgetSpentError

    def shorter_lines(self, best: Line) -> Iterator[Line]:
        for nodes, weights in self._shortenings():
            workspace = self._begin(nodes, weights, limit=_depth(best))
            while (outcome := self._meter.run(search.advance, workspace)) == WON:
                best = self._tidy(workspace.nodes, workspace.progress.nodes - 1)
                workspace.progress.limit = _depth(best)
                yield best
            if outcome == EXHAUSTED:
                return
            del workspace

    def _attempts(self) -> Iterator[tuple[int, Line | None]]:
        yield self._search(_SMALL)
        yield self._search(_MEDIUM)
        if self._refill:
            for nodes in self._meter.sizes(8 * _MEDIUM, search.BYTES_PER_NODE):
                yield self._prove(2 * nodes)
                yield self._search(nodes)
        for slots in self._meter.sizes(_QUICK_PROOF, proof.BYTES_PER_SLOT):
            yield self._prove(slots)

    def _shortenings(self) -> Iterator[tuple[int, Array[Weights]]]:
        """Once the memory is full, only other weights can lead a search anywhere new."""
        for nodes in self._meter.sizes(_MEDIUM, search.BYTES_PER_NODE, growth=64):
            yield nodes, _weights(self._tuning, Aim.SHORT)
        chance, fitted = random.Random(0), self._tuning.weights[Aim.SHORT]
        while True:
            yield nodes, scaled_weights({k: fitted[k] * chance.uniform(0.5, 1.5) for k in fitted})

    def _begin(
        self, nodes: int, weights: Array[Weights], hasty: bool = False, limit: int = NONE
    ) -> search.Search:
        workspace = kept(search.workspace, nodes) if nodes <= _MEDIUM else search.workspace(nodes)
        search.begin(workspace, weights, self._columns, self._refill, hasty, limit)
        return workspace

    def _search(self, nodes: int, hasty: bool = False) -> tuple[int, Line | None]:
        workspace = self._begin(nodes, _weights(self._tuning, Aim.SURE), hasty)
        outcome = self._meter.run(search.advance, workspace)
        if outcome == WON:
            return WON, self._tidy(workspace.nodes, workspace.progress.nodes - 1)
        return _UNSETTLED if hasty else outcome, None

    def _prove(self, slots: int) -> tuple[int, Line | None]:
        """Try the real game, and if it is too large, the easier ones from the easiest down."""
        workspace = proof.workspace(slots)
        proof.begin(workspace, self._columns, self._refill, 1, False)
        outcome = self._meter.run(proof.advance, workspace)
        if outcome == WON and not self._refill:
            steps = unfolding.unfold(workspace)
            return WON, self._tidy(chain(steps), len(steps))
        if outcome == FULL:
            del workspace
            workspace = proof.workspace(slots)
            for floor in range(proof.HIGH_CARDS - 1, 0, -1):
                proof.begin(workspace, self._columns, self._refill, floor, True)
                if (outcome := self._meter.run(proof.advance, workspace)) != WON:
                    break
        return EXHAUSTED if outcome == EXHAUSTED else _UNSETTLED, None

    def _tidy(self, nodes: Array[Node], winner: int) -> Line:
        book = kept(line.notebook, _MEDIUM) if winner <= _MEDIUM else line.notebook(winner)
        length = line.write_line(nodes, winner, book, self._columns, self._refill)
        return decode_line(book.moves, length)

    @classmethod
    def warm_ups(cls) -> list[Callable[[], object]]:
        won = bytes([GROUND] * COLUMNS)
        searching, proving = search.workspace(_DIVE), proof.workspace(_DIVE)
        return [
            lambda: search.begin(searching, Weights.array(1), won, False, False, NONE),
            lambda: search.advance(searching, 1),
            lambda: line.write_line(searching.nodes, 0, line.notebook(1), won, False),
            lambda: proof.begin(proving, won, False, 1, False),
            lambda: proof.advance(proving, 2),
            lambda: unfolding.unfold(proving),
        ]


def _depth(moves: Line) -> int:
    return sum(move.target != FOUNDATION for move in moves)
