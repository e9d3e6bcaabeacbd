"""The pages. None of them writes to the database."""

import re
from datetime import timedelta
from typing import Any, Final

from django.db.models import QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.deals import read_deal_number
from paciencia.errors import DealNumberError, NotationError
from paciencia.importers import import_board, read_any_board
from paciencia.notation import write_board
from paciencia.rules import VARIANTS, Variant
from paciencia.rules.unknown import count_unknown
from paciencia.web.db.raw_sql import Lookup
from paciencia.web.http.errors import refuse
from paciencia.web.languages import translate
from paciencia.web.models import StoredGame
from paciencia.web.play import deal_pool
from paciencia.web.players import guests
from paciencia.web.players.owners import OWNED, Owner, games_of, identity, owner_of
from paciencia.web.schemas import GAME_ID, IMPORTED, Deal, SavedGame
from paciencia.web.tables import table_context, variant_or_404

_AT_TABLE: Final = f"{OWNED} AND variant = %s"
_LATEST: Final = "daily_id IS NULL ORDER BY played_at DESC LIMIT 1"
# A branch is over when its trunk is, though its own row does not say so.
_UNENDED: Final = (
    f"SELECT id FROM paciencia_game game WHERE {_AT_TABLE} AND has_moved AND ends_at IS NULL AND"
    " (SELECT ends_at FROM paciencia_game trunk WHERE trunk.id = game.branch_of_id) IS NULL"
)
_latest: Final = Lookup(StoredGame, f"{_AT_TABLE} AND {_LATEST}")
# By their ids, which an index holds, or SQLite would read every game that has ended.
_in_progress: Final = Lookup(StoredGame, f"id IN ({_UNENDED}) AND {_LATEST}")
_by_key: Final = Lookup(StoredGame, f"{_AT_TABLE} AND key = %s AND {_LATEST}")
_on_board: Final = Lookup(StoredGame, f"{_AT_TABLE} AND deal = %s AND board = %s AND {_LATEST}")


@require_safe
@cache_control(no_store=True)
def home(request: HttpRequest) -> HttpResponse:
    returning = {
        "names": {variant.id: translate(variant.title) for variant in VARIANTS.values()},
        "latest": None if "offline" in request.GET else _last_played(games_of(request)),
    }
    context = {"variants": list(VARIANTS.values()), "returning": returning}
    return render(request, "paciencia/home.html", context)


def _last_played(games: QuerySet[StoredGame]) -> dict[str, Any] | None:
    """For Continue, since it may have been played on another device."""
    newest = games.order_by("-played_at").values("pk")[:1]
    game = games.filter(pk=Subquery(newest), has_moved=True).select_related("branch_of").first()
    if game is None:
        return None
    now, ends_at = timezone.now(), (game.branch_of or game).ends_at
    return {
        **{"id": game.key, "variant": game.variant, "deal": game.deal},
        "moves": game.snapshot["move_count"],
        "is_over": bool(ends_at and ends_at <= now),
        "idle_ms": (now - game.played_at) // timedelta(milliseconds=1),
    }


@require_safe
@cache_control(no_store=True)
def play(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = variant_or_404(variant)
    try:
        asked = _deal_asked_for(chosen, request.GET)
    except DealNumberError as error:
        return refuse(request, 400, translate(error.message))
    except NotationError:
        # That page names the fault beside the text, where it can be put right.
        return redirect(reverse("solve", args=[chosen.id], query={"board": request.GET["board"]}))
    if asked and asked.deal == IMPORTED and asked.board.strip() != request.GET["board"].strip():
        # The browser knows a board only in our own form.
        query = request.GET.copy()
        query["board"] = asked.board.strip()
        return redirect(reverse("play", args=[chosen.id], query=query))
    # The copy that the service worker keeps must hold nothing that is personal or goes stale.
    for_offline_use = "offline" in request.GET
    opening = _opening(chosen, None if for_offline_use else owner_of(request), request, asked)
    response = render(request, "paciencia/play.html", table_context(chosen) | {"opening": opening})
    if not for_offline_use:
        guests.welcome(request, response)
    return response


def _deal_asked_for(variant: Variant, query: QueryDict) -> Deal | None:
    if "board" in query:
        text = query.get("board", "")
        start = import_board(variant, text)
        if write_board(start).strip() != text.strip() and read_any_board(variant, text).notes:
            raise NotationError("What was inferred must be shown before the board is played.")
        if count_unknown(start):
            raise NotationError("A table needs every card.")
        return Deal.imported(start)
    if "deal" in query:
        return Deal.numbered(variant, read_deal_number(query.get("deal", "")))
    return None


def _opening(
    variant: Variant, owner: Owner | None, request: HttpRequest, asked: Deal | None
) -> dict[str, Any]:
    """All that the table may need first, sent with the page to save it two round trips."""
    key = request.GET.get("game", "")
    games = _games_wanted(owner, variant, asked, key) if owner else []
    deal = asked or deal_pool.peek(variant, owner)
    return {
        "games": [SavedGame.of(game).model_dump() for game in games],
        "deal": deal.model_dump() if deal else None,
    }


def _games_wanted(owner: Owner, variant: Variant, asked: Deal | None, key: str) -> list[StoredGame]:
    """The latest, the latest that is in progress, and any that the address names."""
    whose = (*identity(owner), variant.id)
    found = [latest := _latest.first(*whose)]
    if latest and latest.ends_at:
        found.append(_in_progress.first(*whose))
    if re.fullmatch(GAME_ID, key):
        found.append(_by_key.first(*whose, key))
    if asked:
        found.append(_on_board.first(*whose, asked.deal, asked.board))
    return [game for game in dict.fromkeys(found) if game]
