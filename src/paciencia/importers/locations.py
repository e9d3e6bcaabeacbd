"""Saying where in a text a fault lies."""

from collections.abc import Sequence
from typing import Final

from paciencia.errors import NotationError
from paciencia.messages import Message, Plural

_MOST_NAMED: Final = 6


def abridged(numbers: Sequence[int]) -> list[int | Message]:
    if len(numbers) <= _MOST_NAMED:
        return [*numbers]
    named, rest = numbers[: _MOST_NAMED - 1], numbers[_MOST_NAMED - 1 :]
    return [*named, Plural("more-numbers", "%(count)s more", "%(count)s more", len(rest))]


def on_lines(fault: Message, numbers: Sequence[int]) -> Message:
    return Plural(
        "on-lines",
        "Line %(lines)s: %(fault)s",
        "Lines %(lines)s: %(fault)s",
        len(numbers),
        lines=abridged(numbers),
        fault=fault,
    )


def in_piles(fault: Message, numbers: Sequence[int]) -> Message:
    return Plural(
        "in-piles",
        "Pile %(piles)s: %(fault)s",
        "Piles %(piles)s: %(fault)s",
        len(numbers),
        piles=abridged(numbers),
        fault=fault,
    )


def line_error(number: int, fault: Message) -> NotationError:
    return NotationError(on_lines(fault, [number]))
