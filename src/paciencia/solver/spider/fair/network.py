"""A small neural network that gives the odds of winning a Spider position without peeking.

Each subject of `features.py` adds up a vector for each of its facts. Subjects of one kind share
their weights and are added together, so the order of columns and suits cannot matter. One hidden
layer follows. It is all in integers, so that every host gives the same answer.
"""

from typing import Final

import numpy as np

from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.spider.fair.features import (
    FEATURES,
    FIRST_RANK,
    FIRST_SUIT,
    SUBJECTS,
    TABLE,
    Description,
)

WIDTH: Final = 32
"""Of a feature's vector, and of the hidden layer."""
POOLED: Final = 4 * WIDTH

# Where each layer's weights start. The features' vectors come first.
HIDDEN_WEIGHTS: Final = FEATURES * WIDTH
OUTPUT_WEIGHTS: Final = HIDDEN_WEIGHTS + POOLED * WIDTH
WEIGHTS: Final = OUTPUT_WEIGHTS + WIDTH

ONE: Final = 128
"""A weight of one."""
HIDDEN_ONE: Final = 4 * ONE * ONE
"""One, in the hidden layer. Its inputs are sums, so it takes a quarter of each."""
OUTPUT_ONE: Final = HIDDEN_ONE * ONE


class Layers(Record):
    subjects: Array[int] = field(np.int16, SUBJECTS * WIDTH)
    pooled: Array[int] = field(np.uint16, POOLED)
    hidden: Array[int] = field(np.int32, WIDTH)


@helper
def kind_of(subject: int) -> int:
    return (subject >= FIRST_RANK) + (subject >= FIRST_SUIT) + (subject >= TABLE)


@routine
def log_odds(weights: Array[int], description: Description, layers: Layers) -> int:
    """In units of `OUTPUT_ONE`."""
    subjects, pooled, hidden = layers.subjects, layers.pooled, layers.hidden
    for index in range(len(subjects)):
        subjects[index] = 0
    for index in range(description.count):
        fact = description.facts[index]
        into, start = WIDTH * fact.subject, WIDTH * fact.feature
        for unit in range(WIDTH):
            subjects[into + unit] += weights[start + unit]
    for index in range(POOLED):
        pooled[index] = 0
    for subject in range(SUBJECTS):
        into = WIDTH * kind_of(subject)
        for unit in range(WIDTH):
            pooled[into + unit] += max(subjects[WIDTH * subject + unit], 0)
    for unit in range(WIDTH):
        hidden[unit] = 0
    for index in range(POOLED):
        if pooled[index]:
            for unit in range(WIDTH):
                hidden[unit] += pooled[index] * weights[HIDDEN_WEIGHTS + WIDTH * index + unit]
    total = 0
    for unit in range(WIDTH):
        total += max(hidden[unit], 0) * weights[OUTPUT_WEIGHTS + unit]
    return total
