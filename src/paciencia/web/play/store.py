"""Appending to a game's log. The server trusts nothing that it has not replayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any, Final

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from paciencia.deals import deal, read_deal_number
from paciencia.errors import NotationError, PacienciaError, quote
from paciencia.game import Game
from paciencia.importers import import_board
from paciencia.notation import read_board, read_move, write_board
from paciencia.rules import Position, Variant, find_variant, wins
from paciencia.web import limits
from paciencia.web.daily import dates, results
from paciencia.web.db import database, quick
from paciencia.web.models import DailyBoard, Player, StoredGame
from paciencia.web.play import deal_pool
from paciencia.web.players.owners import OWNED, LoginNeededError, Member, Owner, identity
from paciencia.web.schemas import IMPORTED, Batch, Receipt

STARTS_KEPT: Final = 4096
DAILY_LAPSES_AFTER: Final = timedelta(days=2)
"""No new deal replaces a Daily, so one that is not won is lost when it has lain this long."""
LONGEST_IDLE_MS: Final = 90 * 24 * 3600 * 1000
"""A device whose clock has jumped must not make a guest look long gone."""

# What a sync has no use for is left in the database.
_UNUSED: Final = ("line", "started_at", "won_at", "won_clock_ms", "won_score")
_by_key: Final = quick.Lookup(StoredGame, f"{OWNED} AND key = %s", _UNUSED)
_versions: Final = quick.Lookup(
    StoredGame,
    f"{OWNED} AND variant = %s AND deal = %s AND (id = %s OR branch_of_id = %s)",
    _UNUSED,
)
_CHANGING: Final = (
    *("actions", "action_count", "snapshot", "played_at", "ends_at"),
    *("clock_ms", "has_moved", "was_left"),
)


class RefusedBatchError(PacienciaError):
    """Sending this batch again would not help."""


class DailyReplacedError(RefusedBatchError):
    """The server has lost the Daily that was played, by a restore from an older backup."""

    def __init__(self, date: str) -> None:
        super().__init__(f"That board is no longer the Daily of {date}.")


class OutOfStepError(Exception):
    """The sender's log is not the server's: one is behind, or they have diverged."""

    def __init__(self, game: StoredGame) -> None:
        super().__init__("The server has a different log of this game.")
        self.game = game


@dataclass(frozen=True, slots=True)
class _Win:
    """A game as it stood at its first win."""

    action_count: int
    moves: int
    score: int | None
    at: datetime


def append(owner: Owner, key: str, batch: Batch, zone: tzinfo = UTC) -> Receipt:
    """Store all of a batch or none of it. Actions that are already there are passed over."""
    try:
        return _append(owner, key, batch, zone)
    except IntegrityError:
        # Another request has just stored this game, or a login has taken the guest's row away.
        return _append(owner, key, batch, zone)


def _append(owner: Owner, key: str, batch: Batch, zone: tzinfo) -> Receipt:
    variant = find_variant(batch.variant)
    is_numbered = batch.deal != IMPORTED and not dates.is_date(batch.deal)
    name = str(read_deal_number(batch.deal)) if is_numbered else batch.deal
    if batch.board is not None and is_numbered:
        raise RefusedBatchError(f"A game that brings its own board has the deal {IMPORTED!r}.")
    board = None if batch.board is None else write_board(import_board(variant, batch.board))
    while True:
        stored = _by_key.one(*identity(owner), key)
        if stored is None:
            stored = StoredGame(key=key, variant=variant.id, deal=name, board=board or "")
            _begin(stored, owner, batch, zone)
        elif (stored.variant, stored.deal) != (variant.id, name):
            raise RefusedBatchError(f"This game is deal {stored.deal} of {stored.variant}.")
        elif board not in (None, stored.board):
            if stored.daily_id:
                raise DailyReplacedError(stored.deal)
            raise RefusedBatchError("This game began from another board.")
        before = {name: getattr(stored, name) for name in _CHANGING}
        game = Game.resume(_read_start(variant.id, stored.board), stored.snapshot)
        win = _replay(stored, game, _unseen(stored, batch), batch)
        # Nothing is locked during the replay. If another request got in first, look again.
        if _store(stored, owner, before, win):
            return Receipt(
                action_count=stored.action_count,
                move_count=game.move_count,
                score=game.score,
                has_won=game.has_won,
            )


@lru_cache(STARTS_KEPT)
def _read_start(variant_id: str, board: str) -> Position:
    return read_board(find_variant(variant_id), board)


def _begin(stored: StoredGame, owner: Owner, batch: Batch, zone: tzinfo) -> None:
    if batch.index == 0 and not batch.actions:
        raise RefusedBatchError("A game is stored from its first action, and this has none.")
    is_member = isinstance(owner, Member)
    most = limits.GAMES_PER_ACCOUNT if is_member else limits.GAMES_PER_GUEST
    if quick.count(StoredGame, OWNED, *identity(owner)) >= most:
        who = "An account" if is_member else "A guest"
        raise RefusedBatchError(f"{who} may keep at most {most:,} games.")
    variant = find_variant(stored.variant)
    trunk = None
    if dates.is_date(stored.deal):
        stored.daily = _daily_board(owner, variant, stored)
        # A player has one game on each Daily, so that starting another wipes no slate.
        trunk = _on_the_same_deal(stored, owner).filter(branch_of=None).first()
        stored.ranked_until = (
            trunk.ranked_until if trunk else dates.ranked_until(stored.daily.date, zone)
        )
    elif batch.branch_of:
        trunk = _on_the_same_deal(stored, owner).filter(key=batch.branch_of).first()
    start = _start(variant, stored, batch)
    if stored.daily and stored.board not in ("", write_board(start)):
        raise DailyReplacedError(stored.deal)
    stored.started_at = stored.played_at = _time_of(batch)
    stored.line = " ".join(batch.line or ())
    # A line that is on the shelf has been replayed already.
    if batch.line and not (deal_pool.holds(stored) or _wins(start, batch.line)):
        raise RefusedBatchError("The line does not win this deal.")
    stored.board = write_board(start)
    if trunk and trunk.board == stored.board:
        stored.branch_of_id = trunk.branch_of_id or trunk.pk
    stored.snapshot = Game(start).snapshot()


def _time_of(batch: Batch) -> datetime:
    """The browser says how long ago rather than when, since its clock may be set wrong."""
    return timezone.now() - timedelta(milliseconds=min(batch.idle_ms, LONGEST_IDLE_MS))


def _on_the_same_deal(stored: StoredGame, owner: Owner) -> QuerySet[StoredGame]:
    return owner.games().filter(variant=stored.variant, deal=stored.deal)


def _start(variant: Variant, stored: StoredGame, batch: Batch) -> Position:
    if stored.deal != IMPORTED:
        return deal(variant, int(stored.daily.deal if stored.daily else stored.deal))
    if stored.board:
        return read_board(variant, stored.board)
    if batch.index > 0:
        # Only a game's first batch carries its board, so the sender must begin again.
        raise OutOfStepError(stored)
    raise RefusedBatchError("A game with no deal number must bring its board.")


def _daily_board(owner: Owner, variant: Variant, stored: StoredGame) -> DailyBoard:
    text = stored.deal
    if not isinstance(owner, Member):
        raise LoginNeededError
    board = DailyBoard.objects.filter(variant=variant.id, date=dates.read_date(text)).first()
    if board is None and stored.board:
        raise DailyReplacedError(text)
    if board is None:
        raise RefusedBatchError(f"The Daily of {text} has not been dealt.")
    return board


def _wins(start: Position, line: Sequence[str]) -> bool:
    try:
        return wins(start, map(read_move, line))
    except NotationError:
        return False


def _unseen(stored: StoredGame, batch: Batch) -> list[str]:
    """The end of the batch that the log lacks. The rest of it must be how the log ends."""
    seen = stored.action_count - batch.index
    if seen < 0 or (seen > 0 and stored.actions.split()[-seen:] != batch.actions[:seen]):
        raise OutOfStepError(stored)
    if batch.index + len(batch.actions) > limits.ACTIONS_PER_GAME:
        raise RefusedBatchError(f"A game may have at most {limits.ACTIONS_PER_GAME:,} actions.")
    return batch.actions[seen:]


def _replay(stored: StoredGame, game: Game, actions: list[str], batch: Batch) -> _Win | None:
    """Bring the row up to date in memory, and return the win if these actions are the first to."""
    win, was_left = None, stored.was_left
    when = max(stored.played_at, _time_of(batch))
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
            win = _Win(stored.action_count, game.move_count, game.score, when)
    stored.clock_ms = max(stored.clock_ms, batch.clock_ms)
    stored.was_left = batch.left or (stored.was_left and not actions)
    if actions:
        stored.actions = " ".join([stored.actions, *actions]).lstrip()
        stored.snapshot = game.snapshot()
        stored.played_at = when
    if stored.won_moves is None and (actions or stored.was_left != was_left):
        stored.ends_at = _ending(stored, when)
    return win


def _ending(unwon: StoredGame, now: datetime) -> datetime | None:
    if unwon.daily_id:
        return unwon.played_at + DAILY_LAPSES_AFTER
    return now if unwon.was_left else None


def _store(stored: StoredGame, owner: Owner, before: dict[str, Any], win: _Win | None) -> bool:
    """False if another request got in first."""
    if stored.pk and not win and not stored.branch_of_id:
        return _update(stored, before)
    with database.exclusively(f"games of {owner.key}"):
        if not (_update(stored, before) if stored.pk else _insert(stored, owner.player())):
            return False
        has_news = stored.was_left or stored.action_count > before["action_count"]
        if stored.branch_of_id and has_news:
            # The game that counts is begun, left or taken up again with whichever version is.
            begun = {"has_moved": True} if stored.has_moved else {}
            trunk = owner.games().filter(pk=stored.branch_of_id)
            trunk.update(was_left=stored.was_left, **begun)
            trunk.filter(won_at=None).update(ends_at=stored.ends_at)
        if win:
            _credit(stored, owner, win)
    return True


def _insert(stored: StoredGame, player: Player) -> bool:
    if stored.daily_id and not stored.branch_of_id:
        trunks = player.games.filter(variant=stored.variant, deal=stored.deal, branch_of=None)
        if trunks.exists():
            return False  # Another device has just begun this Daily, so this is a branch of it.
    stored.player = player
    stored.save()
    return True


def _update(stored: StoredGame, before: dict[str, Any]) -> bool:
    # Naming a column rewrites its indexes, even if it keeps its value.
    changed = tuple(name for name, value in before.items() if getattr(stored, name) != value)
    as_read = {name: before[name] for name in ("action_count", "clock_ms")}
    # After a restore the same row may hold another game, and after a login it has another owner.
    as_read |= {"key": stored.key, "player_id": stored.player_id}
    return not changed or quick.update(stored, changed, if_still=as_read)


def _credit(stored: StoredGame, owner: Owner, win: _Win) -> None:
    """A win in a branch is also the win of the game that counts, unless that has one already."""
    now = timezone.now()
    trunk = stored.branch_of_id or stored.pk
    # What was tried or shown in another tab, or on another device, led to this win too.
    versions = _versions.all(*identity(owner), stored.variant, stored.deal, trunk, trunk)
    logs = [other.actions.split() for other in versions if other.pk != stored.pk]
    logs.append(stored.actions.split()[: win.action_count])
    # So did what the solver showed in an earlier game on the same board.
    same_board = _on_the_same_deal(stored, owner).filter(board=stored.board).exclude(pk=stored.pk)
    helped = "hint" in logs[-1] or same_board.filter(actions__contains="hint").exists()
    if stored.daily and isinstance(owner, Member):
        helped = helped or stored.daily.hinted.contains(owner.account)
        if stored.ranked_until and now < stored.ranked_until:
            results.enter(owner.account, stored.daily, logs, stored.clock_ms, helped)
    owner.games().filter(pk__in=(stored.pk, trunk), won_at=None).update(
        has_moved=True,
        ends_at=win.at,
        won_at=now,
        won_moves=win.moves,
        won_clock_ms=stored.clock_ms,
        won_score=win.score,
        won_helped=helped,
    )
