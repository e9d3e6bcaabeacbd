"""Spreading a range of deals over workers, and handing the answers back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from typing import BinaryIO, Final

from paciencia.errors import PolicyError
from paciencia.survey.questions import AnyQuestion, Batch
from paciencia.survey.tally import Tally

_BATCH_SECONDS: Final = 0.2
"""Deals go out in batches of about this much searching, so that sending them costs little."""
_LARGEST_BATCH: Final = 250
_MOST_AHEAD: Final = 64
"""Batches for each worker that may wait behind a slow one. This is what bounds the memory."""


@dataclass(frozen=True, slots=True)
class Workers:
    """An executor, here or elsewhere, and its size."""

    executor: Executor
    count: Callable[[], int]
    """How many there are now: a cluster's come and go."""


def run(question: AnyQuestion, numbers: range, workers: Workers) -> Iterator[Batch]:
    """The answer for every deal, once and in order."""
    sent: deque[Future[Batch]] = deque()
    busy: set[Future[Batch]] = set()
    size = 1
    while numbers or sent:
        count = max(1, workers.count())
        # Two for each worker, so that the next is at hand when it finishes one.
        while numbers and len(busy) < 2 * count and len(sent) < _MOST_AHEAD * count:
            sent.append(workers.executor.submit(question.ask_deals, numbers[:size]))
            busy.add(sent[-1])
            numbers = numbers[size:]
            if sent[0].done():
                break
        done, busy = wait(busy, timeout=1, return_when=FIRST_COMPLETED)
        for future in done:
            size = _next_size(future.result())
        while sent and sent[0] not in busy:
            yield sent.popleft().result()


def record(
    batches: Iterable[Batch],
    file: BinaryIO,
    tally: Tally,
    on_count: Callable[[int], None] | None = None,
) -> None:
    """Write and count the answers. Raises `PolicyError` at the first deal that has none."""
    for batch in batches:
        file.write(batch.text)
        file.flush()
        for outcome in batch.outcomes:
            tally.add(outcome)
        if batch.failure:
            raise PolicyError(batch.failure)
        if on_count:
            on_count(tally.total)


def _next_size(batch: Batch) -> int:
    count = len(batch.outcomes)
    seconds = max(1e-6, sum(outcome.seconds for outcome in batch.outcomes))
    return max(1, min(2 * count, _LARGEST_BATCH, int(count * _BATCH_SECONDS / seconds)))
