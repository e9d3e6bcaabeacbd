"""A player's days: runs of ranked wins, and a month at a glance."""

import calendar
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.utils.translation import gettext as _

from paciencia.web.daily import dates
from paciencia.web.models import Account
from paciencia.web.players.owners import Member
from paciencia.web.words import date_text


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int
    """It stands until a whole day has gone by without a win."""
    best: int
    days: frozenset[date]


def of(account: Account, variant_id: str, today: date) -> Streaks:
    results = account.results.filter(board__variant=variant_id)
    return count(results.values_list("board__date", flat=True), today)


def count(days_won: Iterable[date], today: date) -> Streaks:
    days = sorted(days_won)
    # Along a run, a date and its place in the list rise together.
    groups = groupby(enumerate(days), lambda pair: pair[1].toordinal() - pair[0])
    runs = [[day for _index, day in run] for _offset, run in groups]
    # Tomorrow's board can be won early, and so begin a run beside the one that today continues.
    alive = [run for run in runs if run[-1] >= today - dates.DAY]
    current, best = (max(map(len, among), default=0) for among in (alive, runs))
    return Streaks(current, best, frozenset(days))


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    state: str
    """won, late (won, but not ranked), begun, open, or closed (not on offer)."""

    @property
    def label(self) -> str:
        labels = {
            "won": _("%(date)s, won"),
            "late": _("%(date)s, won later"),
            "begun": _("%(date)s, begun"),
        }
        return labels.get(self.state, "%(date)s") % {
            "date": date_text(self.date, "MONTH_DAY_FORMAT")
        }


@dataclass(frozen=True, slots=True)
class Week:
    days: list[Day | None]
    """From Monday, with None for the days of other months."""
    is_complete: bool
    """All seven were won, on their day or later."""


@dataclass(frozen=True, slots=True)
class Month:
    weeks: list[Week]
    is_complete: bool


def month(
    account: Account, variant_id: str, first: date, today: date, ranked: frozenset[date]
) -> Month:
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    names = [str(day) for week in weeks for day in week]
    games = Member(account).games().filter(variant=variant_id, deal__in=names, branch_of=None)
    won_moves = dict(games.values_list("deal", "won_moves"))
    earliest = dates.earliest_to_deal()

    def state(day: date) -> str:
        if day in ranked:
            return "won"
        if str(day) in won_moves:
            return "late" if won_moves[str(day)] else "begun"
        return "open" if earliest <= day <= today else "closed"

    def all_won(days: Iterable[date]) -> bool:
        return all(state(day) in ("won", "late") for day in days)

    def shown(day: date) -> Day | None:
        return Day(day, state(day)) if day.month == first.month else None

    return Month(
        [Week([*map(shown, week)], all_won(week)) for week in weeks],
        all_won(day for week in weeks for day in week if day.month == first.month),
    )
