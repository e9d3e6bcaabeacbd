"""The positions that a game passed through, joined by its moves, and what is known of each.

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
class Node:
    """A position, however often and by whatever moves it was reached."""

    position: Position
    children: dict[Move, "Node"] = field(default_factory=dict, repr=False)
    """Where each move that was played here led."""
    parents: list[tuple["Node", Move]] = field(default_factory=list, repr=False)
    is_lost: bool = False
    moves_left: int | None = None
    """In the shortest known win."""
    _line_start: tuple[Move, ...] = ()
    """That win, or only its first move where that is one of `children`."""

    @property
    def verdict(self) -> Verdict:
        if self.moves_left is not None:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.is_lost else Verdict.UNKNOWN

    @property
    def line(self) -> tuple[Move, ...]:
        """The shortest known win, if any."""
        moves, node = [], self
        while node._line_start and node._line_start[0] in node.children:
            moves.append(node._line_start[0])
            node = node.children[node._line_start[0]]
        return (*moves, *node._line_start)

    def learn(self, solution: Solution) -> None:
        if solution.verdict is Verdict.WINNABLE:
            self.learn_win(solution.moves)
        elif solution.verdict is Verdict.UNWINNABLE:
            self._learn_loss()

    def learn_win(self, line: Sequence[Move]) -> None:
        """As far as the player kept to the line, it is enough to know the rest of it."""
        node, kept = self, 0
        while kept < len(line) and line[kept] in node.children:
            node, kept = node.children[line[kept]], kept + 1
        queue = deque([(node, len(line) - kept, tuple(line[kept:]))])
        while queue:
            node, moves_left, line_start = queue.popleft()
            if node.moves_left is None or moves_left < node.moves_left:
                node.moves_left, node._line_start = moves_left, line_start
                queue.extend((before, moves_left + 1, (move,)) for before, move in node.parents)

    def _learn_loss(self) -> None:
        stack = [self]
        while stack:
            node = stack.pop()
            if not node.is_lost:
                node.is_lost = True
                stack += node.children.values()


def nodes_along(positions: Sequence[Position], moves: Sequence[Move | None]) -> list[Node]:
    """The node of each position. Between two that no move joins (an undo, say) stands None."""
    known: dict[Position, Node] = {}
    nodes = [known.setdefault(position, Node(position)) for position in positions]
    for before, move, after in zip(nodes, moves, nodes[1:], strict=False):
        if move and move not in before.children:
            before.children[move] = after
            after.parents.append((before, move))
    for node in known.values():
        if node.position.is_won:
            node.learn_win(())
    return nodes
