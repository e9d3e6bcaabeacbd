"""The statistics, the history and the replay, for guests and members alike."""

from collections.abc import Sequence
from typing import Final

from django.core.paginator import Paginator
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.coach.grades import Grade
from paciencia.rules import VARIANTS, find_variant
from paciencia.web.daily import dates
from paciencia.web.models import Result, StoredGame
from paciencia.web.players.owners import games_of
from paciencia.web.record.charts import charts
from paciencia.web.record.figures import Outcome, Wins, tally
from paciencia.web.record.outcomes import in_play, outcomes_of
from paciencia.web.schemas import IMPORTED
from paciencia.web.tables import table_context, variant_or_404

GAMES_PER_PAGE: Final = 20

_LATEST_FIRST: Final = ("-played_at", "-pk")


@require_safe
@cache_control(no_store=True)
def latest(request: HttpRequest) -> HttpResponse:
    """The statistics of whichever variant was played last."""
    variant = games_of(request).order_by("-played_at").values_list("variant", flat=True).first()
    return redirect("record", variant or next(iter(VARIANTS)))


@require_safe
@cache_control(no_store=True)
def of_variant(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = variant_or_404(variant)
    games = games_of(request).filter(variant=chosen.id, has_moved=True)
    outcomes, under_way = outcomes_of(games), in_play(games)
    lines = charts(outcomes)
    ends = [game for line in lines for game in (line.first_game, line.last_game)]
    began = dict(games.filter(pk__in=ends).values_list("pk", "started_at"))
    latest_first = games.order_by(*_LATEST_FIRST).values_list("pk", flat=True)
    page = Paginator(latest_first, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "variant": chosen,
        "variants": list(VARIANTS.values()),
        "played": len(outcomes) + sum(deal != IMPORTED for deal in under_way.values()),
        "in_play": under_way,
        "every": tally(outcomes),
        "unaided": tally(outcomes, unaided_only=True),
        "grades": _by_grade(outcomes),
        "charts": [(line, began[line.first_game], began[line.last_game]) for line in lines],
        "page": page,
        "history": _history(games, list(page)),
        "imported": IMPORTED,
    }
    with timezone.override(dates.zone_of(request)):
        return render(request, "paciencia/record/record.html", context)


def _by_grade(outcomes: Sequence[Outcome]) -> list[tuple[Grade, int, Wins]]:
    """Each grade, how many of its games are over, and their wins. Empty if no game has a grade."""
    groups = {grade: [it for it in outcomes if it.grade == grade] for grade in Grade}
    rows = [(grade, len(group), tally(group)) for grade, group in groups.items()]
    return rows if any(groups.values()) else []


def _history(games: QuerySet[StoredGame], keys: Sequence[int]) -> list[StoredGame]:
    result = Result.objects.filter(board=OuterRef("daily"), account__player=OuterRef("player"))
    page = games.filter(pk__in=keys).annotate(ranked_moves=Subquery(result.values("moves")))
    return list(page.defer("line", "actions").order_by(*_LATEST_FIRST))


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
