"""What is known of the positions that a game passed through.

The player's own moves carry knowledge: whatever leads to a winnable position is winnable, in one
move more, and whatever follows a lost position is lost. So each search settles many positions,
and the best known numbers of moves never contradict one another.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from paciencia.rules import Move, Position
from paciencia.solver.verdicts import Solution, Verdict


@dataclass(eq=False, slots=True)
class Place:
    """A position, however often and by whatever moves it was reached."""

    position: Position
    onward: dict[Move, "Place"] = field(default_factory=dict, repr=False)
    """The moves that were played here."""
    back: list[tuple["Place", Move]] = field(default_factory=list, repr=False)
    is_lost: bool = False
    moves_left: int | None = None
    """In the shortest known win."""
    _way: tuple[Move, ...] = ()
    """That win, or only its first move where that is one of `onward`."""

    @property
    def verdict(self) -> Verdict:
        if self.moves_left is not None:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.is_lost else Verdict.UNKNOWN

    @property
    def line(self) -> tuple[Move, ...]:
        """The shortest known win, if any."""
        moves, place = [], self
        while place._way and place._way[0] in place.onward:
            moves.append(place._way[0])
            place = place.onward[place._way[0]]
        return (*moves, *place._way)

    def learn(self, solution: Solution) -> None:
        if solution.verdict is Verdict.WINNABLE:
            self.learn_win(solution.moves)
        elif solution.verdict is Verdict.UNWINNABLE:
            self._learn_loss()

    def learn_win(self, line: Sequence[Move]) -> None:
        """As far as the player kept to the line, it is enough to know the rest of it."""
        place, kept = self, 0
        while kept < len(line) and line[kept] in place.onward:
            place, kept = place.onward[line[kept]], kept + 1
        news = deque([(place, len(line) - kept, tuple(line[kept:]))])
        while news:
            place, moves_left, way = news.popleft()
            if place.moves_left is None or moves_left < place.moves_left:
                place.moves_left, place._way = moves_left, way
                news.extend((before, moves_left + 1, (move,)) for before, move in place.back)

    def _learn_loss(self) -> None:
        doomed = [self]
        while doomed:
            place = doomed.pop()
            if not place.is_lost:
                place.is_lost = True
                doomed += place.onward.values()


def trace(positions: Sequence[Position], moves: Sequence[Move | None]) -> list[Place]:
    """The place of each position. Between two that no move joins (an undo, say) stands None."""
    known: dict[Position, Place] = {}
    places = [known.setdefault(position, Place(position)) for position in positions]
    for before, move, after in zip(places, moves, places[1:], strict=False):
        if move and move not in before.onward:
            before.onward[move] = after
            after.back.append((before, move))
    for place in known.values():
        if place.position.is_won:
            place.learn_win(())
    return places
