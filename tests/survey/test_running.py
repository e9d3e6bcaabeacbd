"""Batches come back in order, and a slow one neither idles the workers nor fills the memory."""

import threading
from concurrent.futures import ThreadPoolExecutor

from paciencia.solver import Verdict
from paciencia.survey.questions import Batch
from paciencia.survey.running import Workers, run
from paciencia.survey.tally import Outcome


class SlowFirstDeal:
    """Answers deal 1 only once deal 128 has been asked for: 64 batches for each of two workers."""

    def __init__(self):
        self.far_ahead = threading.Event()
        self.asked = []

    def ask_deals(self, numbers):
        self.asked += numbers
        if 128 in numbers:
            self.far_ahead.set()
        if 1 in numbers:
            assert self.far_ahead.wait(20)
        return Batch(b"", [Outcome(number, Verdict.WINNABLE, 1.0) for number in numbers])


def test_workers_go_on_behind_a_slow_deal_but_only_so_far():
    question = SlowFirstDeal()
    with ThreadPoolExecutor(2) as threads:
        batches = run(question, range(1, 301), Workers(threads, lambda: 2))
        first = next(batches)
        assert max(question.asked) == 128
        numbers = [outcome.number for batch in (first, *batches) for outcome in batch.outcomes]
    assert numbers == sorted(question.asked) == list(range(1, 301))
