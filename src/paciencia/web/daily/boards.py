"""Dealing the Daily. A board is proved when it is first asked for, and the next day's with it."""

from collections import deque
from datetime import date
from functools import partial
from typing import Final

from paciencia.coach import Hint, prove_deal
from paciencia.deals import deal, random_deal_number
from paciencia.messages import Plural
from paciencia.notation import read_move, write_move
from paciencia.rules import Position, Variant, find_variant
from paciencia.solver.verdicts import Budget, Verdict
from paciencia.web.daily import dates
from paciencia.web.jobs import scheduler
from paciencia.web.jobs.workers import Workers
from paciencia.web.models import DailyBoard

PAR_SECONDS: Final = 3.0
"""A player may be waiting for all of it."""

# Full queues drop their oldest wish. Whoever still waits for it asks again.
_awaited: deque[tuple[Variant, date]] = deque(maxlen=20)
_foreseen: deque[tuple[Variant, date]] = deque(maxlen=20)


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
        _wish(_awaited, variant, day)
    elif morrow not in found and morrow >= dates.latest_on_earth():
        _wish(_foreseen, variant, morrow)
    return found.get(day)


def _wish(queue: deque[tuple[Variant, date]], variant: Variant, day: date) -> None:
    if (variant, day) not in queue.copy():
        queue.append((variant, day))
    scheduler.wake()


def deal_next(workers: Workers) -> bool:
    """Prove the board that is needed most. False if none is."""
    queue = _awaited or _foreseen
    if not queue:
        return False
    variant, day = queue.popleft()
    while not DailyBoard.objects.filter(variant=variant.id, date=day).exists():
        job = partial(prove_deal, variant, random_deal_number(), Budget(PAR_SECONDS), PAR_SECONDS)
        if proved := workers.submit(job).result():
            line = " ".join(write_move(move) for move in proved.line)
            board = DailyBoard(variant=variant.id, date=day, deal=str(proved.number), line=line)
            # Of servers that race, the first to store its board has dealt it for all.
            DailyBoard.objects.bulk_create([board], ignore_conflicts=True)
    return True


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
