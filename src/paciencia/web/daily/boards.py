"""Dealing the Daily. A board is proved when it is first asked for, and the next day's with it."""

from collections import deque
from datetime import date
from functools import partial
from typing import Final

from paciencia.coach import Hint, prove_deal
from paciencia.deals import deal, random_deal_number
from paciencia.messages import Plural
from paciencia.notation import read_move, write_move
from paciencia.pool import ProcessPool
from paciencia.rules import Position, Variant, find_variant
from paciencia.solver.verdicts import Budget, Verdict
from paciencia.web import services
from paciencia.web.daily import dates
from paciencia.web.jobs.workers import site_budget
from paciencia.web.models import DailyBoard

PAR_SECONDS: Final = 3.0
"""A player may be waiting for all of it."""


def find(variant: Variant, day: date) -> DailyBoard | None:
    """None while it is being proved: ask again."""
    morrow = day + dates.DAY
    pair = DailyBoard.objects.filter(variant=variant.id, date__in=(day, morrow))
    found = {board.date: board for board in pair}
    if day not in found:
        if day < dates.earliest_to_deal():
            raise dates.NoSuchDailyError(
                Plural(
                    "date_too_old",
                    "Past boards go back %(count)s day.",
                    "Past boards go back %(count)s days.",
                    dates.DAYS_BACK,
                )
            )
        services.current().daily_queue.add(variant, day, is_urgent=True)
    elif morrow not in found and morrow >= dates.latest_on_earth():
        services.current().daily_queue.add(variant, morrow, is_urgent=False)
    return found.get(day)


class DailyQueue:
    """Boards to prove. A full queue drops its oldest, and whoever waits for that asks again."""

    def __init__(self) -> None:
        self._urgent: deque[tuple[Variant, date]] = deque(maxlen=20)
        self._upcoming: deque[tuple[Variant, date]] = deque(maxlen=20)

    def add(self, variant: Variant, day: date, is_urgent: bool) -> None:
        queue = self._urgent if is_urgent else self._upcoming
        if (variant, day) not in queue.copy():
            queue.append((variant, day))
        services.current().scheduler.wake()

    def deal_next(self, workers: ProcessPool) -> bool:
        """Prove the board that is needed most. False if none is."""
        queue = self._urgent or self._upcoming
        if not queue:
            return False
        _deal(*queue.popleft(), workers)
        return True


def _deal(variant: Variant, day: date, workers: ProcessPool) -> None:
    budget = site_budget(Budget(PAR_SECONDS))
    while not DailyBoard.objects.filter(variant=variant.id, date=day).exists():
        job = partial(prove_deal, variant, random_deal_number(), budget, PAR_SECONDS)
        if proved := workers.submit(job).result():
            line = " ".join(write_move(move) for move in proved.line)
            board = DailyBoard(variant=variant.id, date=day, deal=str(proved.number), line=line)
            # Of servers that race, the first to store its board has dealt it for all.
            DailyBoard.objects.bulk_create([board], ignore_conflicts=True)


def start_of(board: DailyBoard) -> Position:
    return deal(find_variant(board.variant), int(board.deal))


def hint(board: DailyBoard, position: Position) -> Hint | None:
    """The rest of the line that proved the board, if the position lies on it."""
    line = tuple(read_move(move) for move in board.line.split())
    on_the_way = start_of(board)
    for index, move in enumerate(line):
        if on_the_way == position:
            return Hint(Verdict.WINNABLE, line[index:])
        on_the_way = on_the_way.play(move)
    return None
