"""The record, the history and the replay, for guests and members alike."""

from collections.abc import Sequence
from typing import Final

from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.rules import VARIANTS, find_variant
from paciencia.web.daily import dates
from paciencia.web.models import Result, StoredGame
from paciencia.web.players.owners import games_of
from paciencia.web.record.charts import charts
from paciencia.web.record.figures import Outcome, tally
from paciencia.web.schemas import IMPORTED
from paciencia.web.tables import table_context, variant_or_404

GAMES_PER_PAGE: Final = 20

_OUTCOME: Final = ("pk", "won_moves", "won_clock_ms", "won_score", "won_helped")


@require_safe
@cache_control(no_store=True)
def latest(request: HttpRequest) -> HttpResponse:
    """The record of whichever variant was played last."""
    variant = games_of(request).order_by("-played_at").values_list("variant", flat=True).first()
    return redirect("record", variant or next(iter(VARIANTS)))


@require_safe
@cache_control(no_store=True)
def of_variant(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = variant_or_404(variant)
    games = games_of(request).filter(variant=chosen.id, has_moved=True)
    counted = games.filter(branch_of=None).exclude(deal=IMPORTED)
    in_play = _in_play(games)
    rows = list(counted.order_by("ends_at", "pk").values_list(*_OUTCOME))
    outcomes = [Outcome._make(row) for row in rows if row[0] not in in_play]
    lines = charts(outcomes)
    ends = [game for line in lines for game in (line.first_game, line.last_game)]
    began = dict(games.filter(pk__in=ends).values_list("pk", "started_at"))
    page = Paginator(games.order_by("-pk").values_list("pk", flat=True), GAMES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "variant": chosen,
        "variants": list(VARIANTS.values()),
        "played": len(rows),
        "in_play": in_play,
        "every": tally(outcomes),
        "unaided": tally(outcomes, unaided_only=True),
        "charts": [(line, began[line.first_game], began[line.last_game]) for line in lines],
        "page": page,
        "history": _history(games, list(page)),
        "imported": IMPORTED,
    }
    with timezone.override(dates.zone_of(request)):
        return render(request, "paciencia/record/record.html", context)


def _in_play(games: QuerySet[StoredGame]) -> set[int]:
    """The games that are neither won nor lost: those never left, and recent Dailies."""
    unended = games.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()))
    return set(unended.filter(branch_of=None, won_moves=None).values_list("pk", flat=True))


def _history(games: QuerySet[StoredGame], keys: Sequence[int]) -> list[StoredGame]:
    result = Result.objects.filter(board=OuterRef("daily"), account__player=OuterRef("player"))
    page = games.filter(pk__in=keys).annotate(ranked_moves=Subquery(result.values("moves")))
    return list(page.defer("line", "actions").order_by("-pk"))


@require_safe
@cache_control(no_store=True)
def replay(request: HttpRequest, id: str) -> HttpResponse:
    game = games_of(request).filter(key=id).first()
    if game is None:
        return render(request, "paciencia/record/no-game.html", status=404)
    played = {"id": game.key, "board": game.board, "actions": game.actions.split()}
    context = table_context(find_variant(game.variant)) | {
        "game": game,
        "played": played,
        "ask_first": game.can_be_won_unaided,
    }
    with timezone.override(dates.zone_of(request)):
        return render(request, "paciencia/record/replay.html", context)
