"""Filters that write figures. A figure that there is none of is a dash."""

from typing import Final

from django import template

from paciencia.web import words

NONE: Final = "\N{EN DASH}"

register = template.Library()
register.filter("counted", words.counted)


@register.filter
def number(value: float | None) -> str:
    return NONE if value is None else words.number_text(value)


@register.filter
def clock(milliseconds: float | None) -> str:
    return NONE if milliseconds is None else words.clock_text(milliseconds)


@register.filter
def percent(value: int | None) -> str:
    return NONE if value is None else f"{value}%"
