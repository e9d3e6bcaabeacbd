"""Appending to a game's log."""

from datetime import datetime, timedelta, tzinfo
from typing import Any, Final

from django.db import IntegrityError

from paciencia.errors import PacienciaError, quote
from paciencia.game import Game
from paciencia.importers import import_known_board
from paciencia.messages import Message
from paciencia.notation import read_board, write_board
from paciencia.rules import find_variant
from paciencia.web import limits
from paciencia.web.db import database, raw_sql
from paciencia.web.models import StoredGame
from paciencia.web.play.origins import Numbered, read_origin
from paciencia.web.play.store import creating, wins
from paciencia.web.play.store.errors import DailyReplacedError, OutOfStepError, RefusedBatchError
from paciencia.web.play.store.recent import RecentGames
from paciencia.web.players.owners import OWNED, Owner, identity
from paciencia.web.schemas import Batch, Receipt

DAILY_LAPSES_AFTER: Final = timedelta(days=2)
"""No new deal replaces a Daily, so one that is not won is lost when it has lain this long."""

_CHANGING: Final = (
    *("actions", "action_count", "snapshot", "played_at", "ends_at"),
    *("clock_ms", "has_moved", "was_left"),
)
_UNUSED: Final = ("line", "started_at", "won_at", "won_clock_ms", "won_score", "won_helped")
_by_key: Final = raw_sql.Lookup(StoredGame, f"{OWNED} AND key = %s", _UNUSED)


def append(
    owner: Owner, key: str, batch: Batch, zone: tzinfo, recent: RecentGames | None = None
) -> Receipt:
    """Store all of a batch or none of it. Actions that are already there are passed over."""
    known = recent.take(owner, key, batch) if recent else None
    try:
        stored, game = _append(owner, key, batch, zone, known)
    except IntegrityError:
        # Another request has just stored this game, or a login has taken the guest's row away.
        stored, game = _append(owner, key, batch, zone, None)
    receipt = Receipt(
        action_count=stored.action_count,
        move_count=game.move_count,
        score=game.score,
        has_won=game.has_won,
    )
    if recent:
        recent.put(owner, stored, game)
    return receipt


def _append(
    owner: Owner, key: str, batch: Batch, zone: tzinfo, known: tuple[StoredGame, Game] | None
) -> tuple[StoredGame, Game]:
    variant, origin = find_variant(batch.variant), read_origin(batch.deal)
    if batch.board is not None and isinstance(origin, Numbered):
        raise RefusedBatchError("A game that brings its own board has the deal 'board'.")
    board = None if batch.board is None else import_known_board(variant, batch.board)
    while True:
        stored = known[0] if known else _by_key.first(*identity(owner), key)
        if stored is None:
            stored = creating.new_game(owner, key, variant, origin, board, batch, zone)
        elif (stored.variant, stored.deal) != (variant.id, str(origin)):
            raise RefusedBatchError(f"This game is deal {stored.deal} of {stored.variant}.")
        elif board and write_board(board) != stored.board:
            if stored.daily_id:
                raise DailyReplacedError(stored.deal)
            raise RefusedBatchError("This game began from another board.")
        before = {name: getattr(stored, name) for name in _CHANGING}
        game, known = known[1] if known else _resume(stored), None
        win = _replay(stored, game, _unseen(stored, batch), batch)
        # Nothing is locked during the replay. If another request got in first, look again.
        if _save(stored, owner, before, win):
            return stored, game


def _resume(stored: StoredGame) -> Game:
    return Game.resume(read_board(find_variant(stored.variant), stored.board), stored.snapshot)


def _unseen(stored: StoredGame, batch: Batch) -> list[str]:
    """The end of the batch that the log lacks. The rest of it must be how the log ends."""
    seen = stored.action_count - batch.index
    if seen < 0 or (seen > 0 and stored.actions.split()[-seen:] != batch.actions[:seen]):
        raise OutOfStepError(stored)
    if batch.index + len(batch.actions) > limits.ACTIONS_PER_GAME:
        raise RefusedBatchError(f"A game may have at most {limits.ACTIONS_PER_GAME:,} actions.")
    return batch.actions[seen:]


def _replay(stored: StoredGame, game: Game, actions: list[str], batch: Batch) -> wins.Win | None:
    """Bring the row up to date in memory, and return the win if these actions are the first to."""
    win, was_left = None, stored.was_left
    played_at = max(stored.played_at, batch.played_at())
    for action in actions:
        had_won = game.has_won
        try:
            game.act(action)
        except PacienciaError as error:
            where = f"The action at index {stored.action_count}, {quote(action)}, was refused."
            raise RefusedBatchError(f"{where} {error}") from error
        stored.action_count += 1
        stored.has_moved |= game.move_count > 0
        if game.has_won and not had_won:
            win = wins.Win(stored.action_count, game.move_count, game.score, played_at)
    stored.clock_ms = max(stored.clock_ms, batch.clock_ms)
    stored.was_left = batch.left or (stored.was_left and not actions)
    if actions:
        stored.actions = " ".join([stored.actions, *actions]).lstrip()
        stored.snapshot = game.snapshot()
        stored.played_at = played_at
    if stored.won_moves is None and (actions or stored.was_left != was_left):
        stored.ends_at = _ending(stored, played_at)
    return win


def _ending(unwon: StoredGame, now: datetime) -> datetime | None:
    if unwon.daily_id:
        return unwon.played_at + DAILY_LAPSES_AFTER
    return now if unwon.was_left else None


def _save(stored: StoredGame, owner: Owner, before: dict[str, Any], win: wins.Win | None) -> bool:
    """False if another request got in first."""
    if stored.pk and not win and not stored.branch_of_id:
        return _update(stored, before)
    with database.exclusively(f"games of {owner.key}"):
        if not (_update(stored, before) if stored.pk else creating.insert(stored, owner)):
            return False
        has_news = stored.was_left or stored.action_count > before["action_count"]
        if stored.branch_of_id and has_news:
            # The game that counts is begun, left or taken up again with whichever version is.
            begun = {"has_moved": True} if stored.has_moved else {}
            trunk = owner.games().filter(pk=stored.branch_of_id)
            trunk.update(was_left=stored.was_left, **begun)
            trunk.filter(won_at=None).update(ends_at=stored.ends_at)
        if win:
            wins.credit(stored, owner, win)
    return True


def _update(stored: StoredGame, before: dict[str, Any]) -> bool:
    # Naming a column rewrites its indexes, even if it keeps its value.
    changed = tuple(name for name, value in before.items() if getattr(stored, name) != value)
    as_read = {name: before[name] for name in ("actions", "clock_ms", "was_left")}
    # After a restore the same row may hold another game, and after a login it has another owner.
    as_read |= {"key": stored.key, "player_id": stored.player_id}
    return not changed or raw_sql.update(stored, changed, if_still=as_read)


def check_room_for_mark(stored: StoredGame) -> None:
    if stored.can_be_won_unaided and stored.action_count >= limits.ACTIONS_PER_GAME:
        raise RefusedBatchError(
            Message("game_too_long", "This game is too long to be reviewed before it is won.")
        )


def mark_reviewed(stored: StoredGame) -> None:
    """A game that can still be won gets the action `hint`. A win that is made stays as it was.

    Unlike a player's own action, this does not take the game up again or make it the latest.
    A browser that plays on without hearing of it makes a branch, whose win counts as helped too.
    """
    if not stored.was_reviewed:
        StoredGame.objects.filter(pk=stored.pk).update(was_reviewed=True)
    while stored.can_be_won_unaided:
        check_room_for_mark(stored)
        game = _resume(stored)
        game.act("hint")
        StoredGame.objects.filter(pk=stored.pk, action_count=stored.action_count).update(
            actions=f"{stored.actions} hint".lstrip(),
            action_count=stored.action_count + 1,
            snapshot=game.snapshot(),
        )
        stored.refresh_from_db()
