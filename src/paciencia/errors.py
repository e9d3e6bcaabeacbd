"""What goes wrong when the input is at fault. Every message can be shown to a player."""

from collections.abc import Callable

from paciencia.messages import Message

Note = Callable[[Message], object]
"""Is told each thing that a reader has inferred or passed over."""


class PacienciaError(ValueError):
    """The base of every error that bad input causes. Its text is English."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(it) if isinstance(it, Message) else it for it in args))
        self._given = args[0] if args else None

    @property
    def message(self) -> Message:
        """What a page translates. Errors that no page shows are raised with plain text."""
        if isinstance(self._given, Message):
            return self._given
        return Message("error", "%(detail)s", detail=str(self))


class UnknownVariantError(PacienciaError):
    """No game goes by this name."""


class DealNumberError(PacienciaError):
    """This is not the number of a deal."""


class NotationError(PacienciaError):
    """This text is not a card, a move or a board."""


class IllegalMoveError(PacienciaError):
    """The move is well formed, but the rules refuse it here."""


class PolicyError(PacienciaError):
    """A policy under survey has failed. The message says where and how."""


def quote(text: str) -> str:
    """Someone's text, made short and printable enough to stand in a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
