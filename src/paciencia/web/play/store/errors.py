from paciencia.errors import PacienciaError
from paciencia.messages import Message
from paciencia.web.models import StoredGame


class NoSuchGameError(PacienciaError):
    def __init__(self) -> None:
        super().__init__(Message("no_such_game", "You have no game with this id."))


class RefusedBatchError(PacienciaError):
    """Sending this batch again would not help."""


class DailyReplacedError(RefusedBatchError):
    """The server has lost the Daily that was played, by a restore from an older backup."""

    def __init__(self, date: str) -> None:
        super().__init__(
            Message("daily_replaced", "That board is no longer the Daily of %(date)s.", date=date)
        )


class OutOfStepError(Exception):
    """The sender's log is not the server's: one is behind, or they have diverged."""

    def __init__(self, game: StoredGame) -> None:
        super().__init__("The server has a different log of this game.")
        self.game = game
