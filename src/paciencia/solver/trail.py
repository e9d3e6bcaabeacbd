"""How each position of a search was reached, from which its line is read back."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from paciencia.solver.compiling import routine
from paciencia.solver.records import Array, Record, field


class Node(Record):
    """Node 0 is where the search began."""

    parent: int = field(np.int32)
    move: int = field(np.int32)


def chain(moves: Sequence[int]) -> Array[Node]:
    """Nodes for one line, which ends at node `len(moves)`."""
    return cast(Array[Node], np.array(list(enumerate([0, *moves], -1)), Node.dtype))


@routine
def trace(nodes: Array[Node], last: int, moves: Array[int]) -> int:
    """Write the moves that lead to a node, and give their number."""
    length, node = 0, last
    while node:
        length, node = length + 1, nodes[node].parent
    node = last
    for index in range(length - 1, -1, -1):
        moves[index], node = nodes[node].move, nodes[node].parent
    return length
