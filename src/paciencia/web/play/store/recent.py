"""Games as their last sync left them, so that the next need not read them from the database.

Nothing depends on these being current. A batch is stored by an update that names the log which it
continues, so a game that has changed elsewhere fails that update, and is then read afresh.
"""

import threading
from typing import Final

from paciencia.game import Game
from paciencia.web.models import StoredGame
from paciencia.web.players.owners import Owner
from paciencia.web.schemas import Batch

GAMES_KEPT: Final = 3000
LONGEST_LOG: Final = 600
"""With the number of games, this bounds the memory."""


class RecentGames:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._games: dict[tuple[str, str], tuple[StoredGame, Game]] = {}

    def take(self, owner: Owner, key: str, batch: Batch) -> tuple[StoredGame, Game] | None:
        """The caller's to change, if the batch simply plays on from it."""
        with self._lock:
            found = self._games.pop((owner.key, key), None)
        plays_on = found and found[0].action_count == batch.index and batch.actions
        return found if plays_on and not batch.left else None

    def put(self, owner: Owner, stored: StoredGame, game: Game) -> None:
        # When these end can be changed by another version of them, with no change to their log.
        is_plain = not (stored.daily_id or stored.was_left or game.has_won or stored.branch_of_id)
        if is_plain and stored.action_count <= LONGEST_LOG:
            with self._lock:
                self._games[owner.key, stored.key] = stored, game
                if len(self._games) > GAMES_KEPT:
                    del self._games[next(iter(self._games))]
