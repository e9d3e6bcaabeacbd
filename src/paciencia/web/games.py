"""Appending to a game's log. The server trusts nothing that it has not replayed."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.db.models import PositiveBigIntegerField, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from paciencia.deals import deal, read_deal_number
from paciencia.errors import PacienciaError, quote
from paciencia.game import Game
from paciencia.notation import read_board, read_move, write_board
from paciencia.rules import Position, find_variant
from paciencia.web import limits
from paciencia.web.guests import Guest
from paciencia.web.models import StoredGame
from paciencia.web.schemas import Batch, Receipt


class RefusedBatchError(PacienciaError):
    """Sending this batch again would not help."""


class OutOfStepError(Exception):
    """The sender's log is not the server's: one is behind, or they have diverged."""

    def __init__(self, game: StoredGame) -> None:
        super().__init__("The server has a different log of this game.")
        self.game = game


def append(guest: Guest, key: str, batch: Batch) -> Receipt:
    """Store all of a batch or none of it. Actions that are already there are passed over."""
    variant = find_variant(batch.variant)
    number = read_deal_number(batch.deal)
    while True:
        stored = guest.games().filter(key=key).first()
        if stored is None:
            stored = _new_game(guest, key, deal(variant, number), number, batch)
        elif (stored.variant, stored.deal) != (variant.id, str(number)):
            raise RefusedBatchError(f"This game is deal {stored.deal} of {stored.variant}.")
        count_before = stored.action_count
        game = Game.resume(read_board(variant, stored.board), stored.snapshot)
        _replay(stored, game, _unseen(stored, batch), batch.clock_ms)
        # Nothing is locked during the replay. If another request got in first, look again.
        if _update(stored, count_before) if stored.pk else _insert(stored, guest):
            return Receipt(
                action_count=stored.action_count,
                move_count=game.move_count,
                score=game.score,
                has_won=game.has_won,
            )


def _new_game(guest: Guest, key: str, start: Position, number: int, batch: Batch) -> StoredGame:
    if batch.index == 0 and not batch.actions:
        raise RefusedBatchError("A game is stored from its first action, and this has none.")
    if guest.games().count() >= limits.GAMES_PER_GUEST:
        raise RefusedBatchError(f"A guest may keep at most {limits.GAMES_PER_GUEST:,} games.")
    if batch.line and not _wins(start, batch.line):
        raise RefusedBatchError("The line does not win this deal.")
    return StoredGame(
        key=key,
        branch_of=guest.games().filter(key=batch.branch_of).first() if batch.branch_of else None,
        variant=start.variant.id,
        deal=str(number),
        board=write_board(start),
        line=" ".join(batch.line or ()),
        snapshot=Game(start).snapshot(),
    )


def _wins(position: Position, line: Sequence[str]) -> bool:
    try:
        for move in line:
            position = position.play(read_move(move))
    except PacienciaError:
        return False
    return position.is_won


def _unseen(stored: StoredGame, batch: Batch) -> list[str]:
    """The end of the batch that the log lacks. The rest of it must be how the log ends."""
    seen = stored.action_count - batch.index
    if seen < 0 or (seen > 0 and stored.actions.split()[-seen:] != batch.actions[:seen]):
        raise OutOfStepError(stored)
    if batch.index + len(batch.actions) > limits.ACTIONS_PER_GAME:
        raise RefusedBatchError(f"A game may have at most {limits.ACTIONS_PER_GAME:,} actions.")
    return batch.actions[seen:]


def _replay(stored: StoredGame, game: Game, actions: list[str], clock_ms: int) -> None:
    """Bring the row up to date in memory."""
    stored.clock_ms = max(stored.clock_ms, clock_ms)
    for action in actions:
        try:
            game.act(action)
        except PacienciaError as error:
            where = f"The action at index {stored.action_count}, {quote(action)}, was refused."
            raise RefusedBatchError(f"{where} {error}") from error
        stored.action_count += 1
        if game.has_won and stored.won_at is None:
            stored.won_at = timezone.now()
            stored.won_after_actions = stored.action_count
            stored.won_clock_ms = stored.clock_ms
    if actions:
        stored.actions = " ".join([stored.actions, *actions]).lstrip()
        stored.snapshot = game.snapshot()
        stored.played_at = timezone.now()


def _insert(stored: StoredGame, guest: Guest) -> bool:
    try:
        with transaction.atomic():
            stored.player = guest.player()
            stored.save()
    except IntegrityError:
        if not guest.games().filter(key=stored.key).exists():
            raise
        return False
    return True


def _update(stored: StoredGame, count_before: int) -> bool:
    unchanged = StoredGame.objects.filter(pk=stored.pk, action_count=count_before)
    changes = {"actions", "action_count", "snapshot", "played_at"}
    if stored.won_at:
        changes |= {"won_at", "won_after_actions", "won_clock_ms"}
    return bool(
        unchanged.update(
            clock_ms=Greatest("clock_ms", Value(stored.clock_ms, PositiveBigIntegerField())),
            **{field: getattr(stored, field) for field in changes},
        )
    )
