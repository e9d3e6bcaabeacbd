"""What goes wrong when the input is at fault. Every message can be shown to a player."""

from collections.abc import Callable, Iterable

Note = Callable[[str], object]
"""Is told, in a sentence, each thing that a reader has inferred or passed over."""


class PacienciaError(ValueError):
    """The base of every error that bad input causes."""


class UnknownVariantError(PacienciaError):
    """No game goes by this name."""


class DealNumberError(PacienciaError):
    """This is not the number of a deal."""


class NotationError(PacienciaError):
    """This text is not a card, a move or a board."""


class IllegalMoveError(PacienciaError):
    """The move is well formed, but the rules refuse it here."""


def quote(text: str) -> str:
    """Someone's text, made short and printable enough to stand in a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def listed(items: Iterable[object]) -> str:
    """As a sentence lists them: "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last
