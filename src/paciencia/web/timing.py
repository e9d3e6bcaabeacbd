"""What a job costs. This runs in the workers, where Django is not set up."""

from collections.abc import Callable
from time import process_time
from typing import TypeVar

T = TypeVar("T")


def timed(job: Callable[[], T]) -> tuple[T, float]:
    """The job's answer, and the seconds of CPU time that it took."""
    began = process_time()
    return job(), process_time() - began
