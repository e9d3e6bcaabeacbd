"""The one writer of stored games. It trusts nothing that it has not replayed."""

from paciencia.web.play.store.appending import append, check_room_for_mark, mark_reviewed
from paciencia.web.play.store.deleting import delete_player, expire_guest
from paciencia.web.play.store.errors import NoSuchGameError, OutOfStepError
from paciencia.web.play.store.grading import grade_next
from paciencia.web.play.store.joining import hand_over
from paciencia.web.play.store.recent import RecentGames

__all__ = [
    "NoSuchGameError",
    "OutOfStepError",
    "RecentGames",
    "append",
    "check_room_for_mark",
    "delete_player",
    "expire_guest",
    "grade_next",
    "hand_over",
    "mark_reviewed",
]
