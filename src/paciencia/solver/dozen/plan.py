"""The order in which the one-deck searches run."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final, cast

from paciencia.cards import SUITS, pack
from paciencia.rules import FOUNDATION, DozenRules, Position
from paciencia.solver.codes import EXHAUSTED, FULL, WON, Line, decode_line
from paciencia.solver.dozen import line, relaxed, search
from paciencia.solver.dozen.board import GROUND
from paciencia.solver.dozen.scoring import Weights
from paciencia.solver.family import Plan, kept, tuning
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.queues import NONE

_CODES: Final = {card: 4 * (card.rank - 1) + SUITS.index(card.suit) for card in pack(SUITS)}


def encode(position):
    return bytes(
        [_CODES.get(card, GROUND) for column in position.columns for card in (None, *column)]
    )


@lru_cache(16)
def _weights(tuning, aim):
    return Weights.one(**{k: round(v) for k, v in getattr(tuning, aim).items()})


class DozenPlan(Plan):
    def __init__(self, position, meter, tuning):
        self.meter, self.columns, self.refill, self.id = (
            meter,
            encode(position),
            position.variant.rules.refill_columns,
            tuning,
        )

    def _begin(self, nodes, aim, limit):
        ws = (
            kept(search.workspace, nodes) if nodes <= 1 << 13 else search.workspace(nodes)
        )._replace(weights=_weights(self.id, aim))
        return ws, search.begin(ws, self.columns, self.refill, limit)

    def _line(self, ws):
        book = kept(line.notebook, 1 << 19)
        return decode_line(book.moves, line.write_line(ws, book, self.columns))

    def first_line(self):
        for nodes in (1 << 9, 1 << 13, 1 << 16, 1 << 19):
            ws, outcome = self._begin(nodes, "first", NONE)
            outcome = outcome or self.meter.run(search.advance, ws)
            if outcome == WON:
                return self._line(ws)
            if outcome == EXHAUSTED:
                return None
            del ws
            if nodes > 512:
                proof = relaxed.workspace(nodes * 32)
                relaxed.begin(proof, self.columns, self.refill)
                if self.meter.run(relaxed.advance, proof) == EXHAUSTED:
                    return None
        raise BudgetSpentError

    def shorter_lines(self, best):
        ws, outcome = self._begin(
            1 << 13 if self.meter._limit < 50000 else 1 << 19,
            "short",
            sum(m.target != FOUNDATION for m in best),
        )
        while not outcome and self.meter.run(search.advance, ws) == WON:
            found = self._line(ws)
            if len(found) < len(best):
                best = found
                ws.progress["limit"] = sum(m.target != FOUNDATION for m in best)
                yield best

    @classmethod
    def warm_ups(cls):
        columns = bytes([GROUND] * 13)
        ws, proof = kept(search.workspace, 1 << 9), relaxed.workspace(16)
        return [
            lambda: search.begin(ws, columns, True, NONE),
            lambda: search.advance(ws, 0),
            lambda: line.write_line(ws, kept(line.notebook, 1 << 19), columns),
            lambda: relaxed.begin(proof, columns, True),
            lambda: relaxed.advance(proof, 0),
        ]
