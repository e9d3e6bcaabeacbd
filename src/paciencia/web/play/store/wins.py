"""Crediting a game's first win, and ranking it if it is a Daily's."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from paciencia.web.daily import results
from paciencia.web.models import StoredGame
from paciencia.web.players.owners import Member, Owner


@dataclass(frozen=True, slots=True)
class Win:
    """A game as it stood at its first win."""

    action_count: int
    moves: int
    score: int | None
    played_at: datetime


def credit(game: StoredGame, owner: Owner, win: Win) -> None:
    """A win in a branch is also the win of its trunk, unless that has one already."""
    now = timezone.now()
    log = game.actions.split()[: win.action_count]
    games = StoredGame.objects.filter(player=game.player_id)
    # What the solver showed in another tab, or in an earlier game on this board, helped too.
    others = games.filter(variant=game.variant, deal=game.deal).exclude(pk=game.pk)
    saw_solver = Q(actions__contains="hint") | Q(was_reviewed=True)
    helped = "hint" in log or others.filter(saw_solver, board=game.board).exists()
    if game.daily and isinstance(owner, Member):
        helped = helped or game.daily.hinted.contains(owner.account)
        if game.ranked_until and now < game.ranked_until:
            versions = others.filter(Q(pk=game.trunk_id) | Q(branch_of=game.trunk_id))
            logs = [log, *(it.split() for it in versions.values_list("actions", flat=True))]
            results.enter(owner.account, game.daily, logs, game.clock_ms, helped)
    games.filter(pk__in=(game.pk, game.trunk_id), won_at=None).update(
        has_moved=True,
        ends_at=win.played_at,
        won_at=now,
        won_moves=win.moves,
        won_clock_ms=game.clock_ms,
        won_score=win.score,
        won_helped=helped,
    )
