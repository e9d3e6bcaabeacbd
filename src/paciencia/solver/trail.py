"""How each position of a search was reached, from which its line is read back."""

import numpy as np

from paciencia.solver.kernels import Array, Record, field, routine


class Node(Record):
    """Node 0 is where the search began."""

    parent: int = field(np.int32)
    move: int = field(np.int32)


@routine
def moves_to(nodes: Array[Node], last: int) -> int:
    """How many moves lead to a node."""
    length, node = 0, last
    while node:
        length, node = length + 1, nodes[node].parent
    return length


@routine
def trace(nodes: Array[Node], last: int, moves: Array[int]) -> int:
    """Write the moves that lead to a node, and give their number."""
    length = moves_to(nodes, last)
    node = last
    for index in range(length - 1, -1, -1):
        moves[index], node = nodes[node].move, nodes[node].parent
    return length
