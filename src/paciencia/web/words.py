"""Figures as a player reads them, in the language of the request."""

from datetime import date

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _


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


def short_date_text(iso_date: str) -> str:
    return date_format(date.fromisoformat(iso_date), "SHORT_DATE_FORMAT")


def full_date_text(day: date) -> str:
    return _("%(weekday)s %(date)s") % {"weekday": date_format(day, "l"), "date": date_format(day)}
