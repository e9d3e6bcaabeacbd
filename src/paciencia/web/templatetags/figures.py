"""Filters that write figures. A missing figure is shown as a dash."""

from collections.abc import Callable
from typing import Final

from django import template

from paciencia.web import words

MISSING: Final = "\N{EN DASH}"


def _or_dash(write: Callable[[float], str]) -> Callable[[float | None], str]:
    return lambda value: MISSING if value is None else write(value)


register = template.Library()
register.filter("number", _or_dash(words.number_text))
register.filter("clock", _or_dash(words.clock_text))
register.filter("percent", _or_dash(words.percent_text))
register.filter("day", words.date_text, expects_localtime=True)
register.filter("full_date", words.full_date_text)
register.filter("short_date", words.short_date_text)
