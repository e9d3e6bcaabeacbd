"""Which of a player's games count in their statistics."""

from typing import Final

from django.db.models import Q, QuerySet
from django.utils import timezone

from paciencia.web.models import StoredGame
from paciencia.web.record.figures import Outcome
from paciencia.web.schemas import IMPORTED

_OUTCOME: Final = ("pk", "won_moves", "won_clock_ms", "won_score", "won_helped", "grade")


def outcomes_of(games: QuerySet[StoredGame]) -> list[Outcome]:
    """In the order in which they ended."""
    counted = games.filter(_is_over(), ~Q(deal=IMPORTED), has_moved=True, branch_of=None)
    return [*map(Outcome._make, counted.order_by("ends_at", "pk").values_list(*_OUTCOME))]


def in_play(games: QuerySet[StoredGame]) -> dict[int, str]:
    """The deals, by id, of the games that are neither won nor lost."""
    return dict(games.filter(branch_of=None).exclude(_is_over()).values_list("pk", "deal"))


def _is_over() -> Q:
    """A Daily that is not won has its end ahead of it, until it lapses."""
    return Q(won_moves__isnull=False) | Q(ends_at__lte=timezone.now())
