"""Figures as a player reads them, in the language of the request."""

import re
from datetime import date

from django.utils.formats import date_format, get_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def clock_text(milliseconds: float) -> str:
    minutes, seconds = divmod(int(milliseconds // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def number_text(number: float) -> str:
    """A median may end in a half."""
    text = number_format(number, 1 if number % 1 else 0, force_grouping=True)
    return text.replace("-", "\N{MINUS SIGN}")


def percent_text(number: float) -> str:
    return _("%(number)s%%") % {"number": number_text(number)}


def date_text(day: date, form: str = "DATE_FORMAT") -> str:
    """Django's formats cannot give the first of a month a form of its own, as French does."""
    pattern = get_format(form)
    if day.day == 1:
        first = pgettext("the first day of a month", "1")
        pattern = pattern.replace("j", re.sub(r"(.)", r"\\\1", first))
    return date_format(day, pattern)


def short_date_text(iso_date: str) -> str:
    return date_format(date.fromisoformat(iso_date), "SHORT_DATE_FORMAT")


def full_date_text(day: date) -> str:
    return _("%(weekday)s %(date)s") % {"weekday": date_format(day, "l"), "date": date_text(day)}
