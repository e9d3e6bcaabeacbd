"""The row of a game that the server has not heard of, from its first batch."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Final

from django.db import transaction

from paciencia.deals import deal
from paciencia.errors import NotationError
from paciencia.game import Game
from paciencia.notation import read_move, write_board
from paciencia.rules import Position, Variant, wins
from paciencia.web import limits, services
from paciencia.web.daily import dates
from paciencia.web.db import raw_sql
from paciencia.web.models import DailyBoard, StoredGame
from paciencia.web.play import deal_pool
from paciencia.web.play.origins import DailyOf, Numbered, Origin, OwnBoard
from paciencia.web.play.store.errors import DailyReplacedError, OutOfStepError, RefusedBatchError
from paciencia.web.players.owners import OWNED, LoginNeededError, Member, Owner, identity
from paciencia.web.schemas import Batch

_COUNT: Final = f"SELECT count(*) FROM paciencia_game WHERE {OWNED}"


def new_game(
    owner: Owner,
    key: str,
    variant: Variant,
    origin: Origin,
    board: Position | None,
    batch: Batch,
    zone: tzinfo,
) -> StoredGame:
    """Not yet saved, and with no action. `board` is the one that the batch has brought."""
    if batch.index == 0 and not batch.actions:
        raise RefusedBatchError("A game is stored from its first action, and this has none.")
    _check_room(owner)
    game = StoredGame(key=key, variant=variant.id, deal=str(origin))
    game.started_at = game.played_at = batch.played_at()
    parent = _on_deal(game, owner, key=batch.branch_of) if batch.branch_of else None
    match origin:
        case Numbered(number):
            start = deal(variant, number)
        case DailyOf(date):
            if batch.index > 0 and isinstance(owner, Member):
                # A restore may have lost the board too, which only a first batch can show.
                raise OutOfStepError(game)
            game.daily, start = _daily(owner, variant, origin, board)
            # A player has one game of each Daily, so that starting again cannot reset its count.
            parent = _on_deal(game, owner, branch_of=None)
            game.ranked_until = parent.ranked_until if parent else dates.ranked_until(date, zone)
        case OwnBoard() if board:
            start = board
        case OwnBoard() if batch.index > 0:
            # Only a game's first batch carries its board, so the sender must begin again.
            raise OutOfStepError(game)
        case _:
            raise RefusedBatchError("A game with no deal number must bring its board.")
    game.board, game.snapshot = write_board(start), Game(start).snapshot()
    game.line = " ".join(batch.line or ())
    proved = deal_pool.find(variant, game.deal)
    game.grade = (proved and proved.grade) or None
    # The pool's own line has been replayed already.
    if batch.line and not ((proved and proved.line == game.line) or _wins(start, batch.line)):
        raise RefusedBatchError("The line does not win this deal.")
    if parent and parent.board == game.board:
        game.branch_of_id = parent.trunk_id
    return game


def insert(game: StoredGame, owner: Owner) -> bool:
    """False if another device has just begun this Daily, which makes this game a branch of it."""
    game.player = owner.player()
    if game.daily_id and not game.branch_of_id and _on_deal(game, owner, branch_of=None):
        return False
    game.save()
    if game.grade is None:
        transaction.on_commit(services.current().scheduler.wake)
    return True


def _on_deal(game: StoredGame, owner: Owner, **which: str | None) -> StoredGame | None:
    return owner.games().filter(variant=game.variant, deal=game.deal, **which).first()


def _check_room(owner: Owner) -> None:
    is_member = isinstance(owner, Member)
    most = limits.GAMES_PER_ACCOUNT if is_member else limits.GAMES_PER_GUEST
    if raw_sql.value(_COUNT, *identity(owner)) >= most:
        who = "An account" if is_member else "A guest"
        raise RefusedBatchError(f"{who} may keep at most {most:,} games.")


def _daily(
    owner: Owner, variant: Variant, origin: DailyOf, played: Position | None
) -> tuple[DailyBoard, Position]:
    if not isinstance(owner, Member):
        raise LoginNeededError
    # Tomorrow's board may be stored already, but cannot be played yet.
    date = dates.read_date(str(origin))
    daily = DailyBoard.objects.filter(variant=variant.id, date=date).first()
    start = deal(variant, int(daily.deal)) if daily else None
    if played and played != start:
        raise DailyReplacedError(str(origin))
    if not (daily and start):
        raise RefusedBatchError(f"The Daily of {origin} has not been dealt.")
    return daily, start


def _wins(start: Position, line: Sequence[str]) -> bool:
    try:
        return wins(start, map(read_move, line))
    except NotationError:
        return False
