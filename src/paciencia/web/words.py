"""Figures as a player reads them."""

from datetime import date


def clock_text(milliseconds: float) -> str:
    minutes, seconds = divmod(int(milliseconds // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def number_text(number: float) -> str:
    """A median may end in a half."""
    return f"{number:,.1f}".removesuffix(".0").replace("-", "\N{MINUS SIGN}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def date_text(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
