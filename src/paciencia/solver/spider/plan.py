"""The order in which the Spider searches run."""

from functools import lru_cache
from typing import Final

from paciencia.cards import SUITS, pack
from paciencia.solver.codes import EXHAUSTED, FULL, WON, Line, decode_line
from paciencia.solver.family import Plan, kept, tuning
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.spider import beam, line, proof
from paciencia.solver.spider.board import DOWN
from paciencia.solver.spider.scoring import scorings

_FACES: Final = {card: 16 * SUITS.index(card.suit) + card.rank for card in pack(SUITS)}


def encode(position):
    faces = [*map(_FACES.__getitem__, reversed(position.stock)), 0]
    for column, down in zip(position.columns, position.face_down, strict=True):
        faces += [_FACES[card] | DOWN * (height < down) for height, card in enumerate(column)]
        faces.append(0)
    return bytes(faces)


@lru_cache(16)
def _scorings(tuning, aim):
    return scorings(getattr(tuning, aim))


class SpiderPlan(Plan):
    def __init__(self, position, meter, tuning):
        self.meter, self.faces, self.id = meter, encode(position), tuning

    def _line(self, nodes, winner):
        book = kept(line.notebook, 1 << 14)
        return decode_line(book.moves, line.write_line(nodes, int(winner), book, self.faces))

    def beam(self, width, aim, seed=0, noise=0, split=False, limit=9999):
        ws = beam.workspace(width, _scorings(self.id, aim))
        beam.begin(ws, self.faces, width, seed, noise, split, limit)
        if self.meter.run(beam.advance, ws) == WON:
            return self._line(ws.nodes, ws.progress["winner"])

    def first_line(self):
        width = 32
        for seed in range(10**9):
            found = self.beam(min(width, 32768), "first", seed, 20 * (width > 32768), seed % 3 == 2)
            if found:
                return found
            if 64 <= width <= 16384 and seed % 2:
                ws = proof.workspace(width * 512)
                proof.begin(ws, self.faces)
                outcome = self.meter.run(proof.advance, ws, width * 3000)
                if outcome == EXHAUSTED:
                    return None
                if outcome == WON:
                    return self._line(ws.nodes, ws.progress["nodes"] - 1)
                del ws
            width *= 2

    def shorter_lines(self, best):
        width = 64
        while width < 40000:
            found = self.beam(width, "short", limit=len(best))
            if found:
                best = found
                yield best
            width *= 3

    @classmethod
    def warm_ups(cls):
        faces = bytes(11)
        ws, pr = beam.workspace(4, _scorings(tuning("spider-1"), "first")), proof.workspace(64)
        return [
            lambda: beam.begin(ws, faces, 4, 0, 0, False, 9),
            lambda: beam.advance(ws, 0),
            lambda: line.write_line(ws.nodes, 0, kept(line.notebook, 1 << 14), faces),
            lambda: proof.begin(pr, faces),
            lambda: proof.advance(pr, 0),
        ]
