"""A priority queue for small whole numbers: a linked list of entries for each priority."""

from typing import Final

import numpy as np

from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import Array, Record, field, helper, routine

PRIORITIES: Final = 8192
NONE: Final = -1


class Entry(Record):
    """A move, not yet made, from a position that the search has reached."""

    next: int = field(np.int32)
    parent: int = field(np.int32)
    move: int = field(np.int16)
    cost: int = field(np.int16)
    charged: int = field(np.int16)
    """How much of a penalty for repetition its priority already includes."""


class Queue(Record):
    # Only the lists from `low` to `high` mean anything. Clearing all of them would take longer
    # than an easy search does.
    size: int = field(np.int32)
    low: int = field(np.int32)
    """The least priority waiting."""
    high: int = field(np.int32)
    first: Array[int] = field(np.int32, PRIORITIES)


@helper
def empty_queues(job: Job, count: int) -> Array[Queue]:
    queues = allocate_unset(job, Queue, count)
    for index in range(count):
        queues[index].size = 0
    return queues


@routine
def _reach(queue: Queue, priority: int) -> None:
    if not queue.size:
        queue.low, queue.high = priority, priority - 1
    start, stop = (priority, queue.low) if priority < queue.low else (queue.high + 1, priority + 1)
    for fresh in range(start, stop):
        queue.first[fresh] = NONE
    queue.low, queue.high = min(queue.low, priority), max(queue.high, priority)


@helper
def push(queue: Queue, entries: Array[Entry], index: int, priority: int) -> None:
    priority = min(max(priority, 0), PRIORITIES - 1)
    if not queue.size or not queue.low <= priority <= queue.high:
        _reach(queue, priority)
    entries[index].next = queue.first[priority]
    queue.first[priority] = index
    queue.size += 1


@helper
def peek(queue: Queue) -> int:
    return queue.first[queue.low]


@helper
def pop(queue: Queue, entries: Array[Entry]) -> int:
    """Remove an entry of least priority, and give its index."""
    low = queue.low
    index = queue.first[low]
    queue.first[low] = entries[index].next
    queue.size -= 1
    while queue.size and queue.first[low] == NONE:
        low += 1
    queue.low = low
    return index
