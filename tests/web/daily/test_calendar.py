"""Completed weeks and months."""

from datetime import date, timedelta

from paciencia.web.daily import streaks
from paciencia.web.models import Account

FEBRUARY = date(2031, 2, 1)  # A Saturday.


def test_a_week_or_month_is_complete_when_each_board_is_won_if_only_later(
    new_member, put_daily, set_clock
):
    set_clock("2031-03-10 12:00")
    ana, line = new_member("ana"), put_daily("2031-02-12")
    ranked = frozenset(FEBRUARY + timedelta(it) for it in range(30) if it != 11)

    def completed():
        month = streaks.month(
            Account.objects.get(), "spider-1", FEBRUARY, date(2031, 3, 10), ranked
        )
        return [week.is_complete for week in month.weeks], month.is_complete

    # The first week lacks its days in January, and the last has its two in March.
    ana.send(0, line[:1], deal="2031-02-12")
    assert completed() == ([False, True, False, True, True], False)
    ana.send(1, line[1:], deal="2031-02-12")
    assert completed() == ([False, True, True, True, True], True)
