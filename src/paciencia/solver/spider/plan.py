"""Which Spider searches run, in what order: ever wider beams, with attempts at a proof between."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final

from paciencia.cards import SUITS, pack
from paciencia.rules import Position
from paciencia.solver.codes import EXHAUSTED, WON, Line, decode_line
from paciencia.solver.family import Aim, Plan, Tuning, kept
from paciencia.solver.meter import Meter
from paciencia.solver.records import Array
from paciencia.solver.spider import beam, line, proof
from paciencia.solver.spider.board import COLUMNS, DOWN
from paciencia.solver.spider.scoring import STAGES, Scoring, scorings
from paciencia.solver.trail import Node

FACE_OF: Final = {card: 16 * SUITS.index(card.suit) + card.rank for card in pack(SUITS)}

_NARROWEST: Final = 12
_WIDE: Final = 200
"""A narrower beam than this seldom wins with the weights for short lines."""
_WIDENING: Final = 3
_NOISE: Final = 30
_SMALLEST_PROOF: Final = 1 << 13
_LONGEST_LINE: Final = 4000


@lru_cache(maxsize=16)
def _scorings(tuning: Tuning, aim: Aim) -> Array[Scoring]:
    return scorings(tuning.weights[aim])


def faces_of(position: Position) -> bytes:
    """A position as `board.set_out` reads it."""
    faces = [*(FACE_OF[card] for card in reversed(position.stock)), 0]
    for column, down in zip(position.columns, position.face_down, strict=True):
        faces += [*(FACE_OF[card] | DOWN * (at < down) for at, card in enumerate(column)), 0]
    return bytes(faces)


class SpiderPlan(Plan):
    def __init__(self, position: Position, meter: Meter, tuning: Tuning) -> None:
        self._meter, self._tuning = meter, tuning
        self._widest = meter.memory // beam.BYTES_PER_WIDTH
        self._faces = faces_of(position)

    def first_line(self) -> Line | None:
        for width in (_NARROWEST, 4 * _NARROWEST):
            if found := self.beam(width, Aim.QUICK):
                return found
        proofs = self._meter.sizes(_SMALLEST_PROOF, proof.BYTES_PER_SLOT, growth=4)
        for attempt in itertools.count(1):
            # Once a beam can grow no wider, only chance and the other weights make it differ.
            again = width == self._widest
            aim = Aim.QUICK if again and attempt % 3 == 0 else Aim.SURE
            if found := self.beam(width, aim, attempt * again, every_split=attempt % 4 == 0):
                return found
            if slots := next(proofs, None):
                outcome, found = self._prove(slots)
                if outcome in (WON, EXHAUSTED):
                    return found
            width = min(_WIDENING * width, self._widest)
        raise AssertionError("Only the meter ends the loop.")

    def shorter_lines(self, best: Line) -> Iterator[Line]:
        width, widest_so_far = _NARROWEST, 0
        for attempt in itertools.count(1):
            before = self._meter.positions
            salt = attempt * (width <= widest_so_far)
            aim = Aim.SHORT if width >= _WIDE else Aim.QUICK
            if found := self.beam(width, aim, salt, limit=len(best)):
                yield (best := found)
            # A beam that is cut off gives nothing, so aim to finish with one that just fits.
            spent, widest_so_far = self._meter.positions - before, max(width, widest_so_far)
            if width > spent:
                return  # There was hardly anything to search.
            affordable = 0.7 * width * self._meter.positions_left / spent
            wanted = min(6 * width, affordable / 5) if affordable > 12 * width else affordable
            width = int(max(_NARROWEST, min(wanted, self._widest)))

    def beam(
        self,
        width: int,
        aim: Aim,
        salt: int = 0,
        every_split: bool = False,
        limit: int = _LONGEST_LINE,
    ) -> Line | None:
        """The line that one beam finds, if any. A `salt` adds chance to its scores."""
        tables = _scorings(self._tuning, aim)
        workspace = beam.workspace(width, tables, _NOISE if salt else 0, every_split)
        beam.begin(workspace, self._faces, salt, limit)
        if self._meter.run(beam.advance, workspace) == WON:
            return self._tidy(workspace.nodes, workspace.progress.winner)
        return None

    def _prove(self, slots: int) -> tuple[int, Line | None]:
        workspace = proof.workspace(slots)
        proof.begin(workspace, self._faces)
        outcome = self._meter.run(proof.advance, workspace)
        if outcome == WON:
            return WON, self._tidy(workspace.nodes, workspace.progress.nodes - 1)
        return outcome, None

    def _tidy(self, nodes: Array[Node], winner: int) -> Line:
        book = (
            kept(line.notebook, _LONGEST_LINE) if winner <= _LONGEST_LINE else line.notebook(winner)
        )
        return decode_line(book.moves, line.write_line(nodes, winner, book, self._faces))

    @classmethod
    def warm_ups(cls) -> list[Callable[[], object]]:
        won = bytes(1 + COLUMNS)
        searching = beam.workspace(1, Scoring.array(STAGES), 0, False)
        proving = proof.workspace(_SMALLEST_PROOF)
        return [
            lambda: beam.begin(searching, won, 0, 1),
            lambda: beam.advance(searching, 0),
            lambda: line.write_line(searching.nodes, 0, line.notebook(1), won),
            lambda: proof.begin(proving, won),
            lambda: proof.advance(proving, 0),
        ]
