"""The pages. None of them writes to the database."""

import re
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.deals import read_deal_number
from paciencia.errors import DealNumberError, NotationError
from paciencia.importers import import_board
from paciencia.notation import write_board
from paciencia.rules import VARIANTS, Variant
from paciencia.web.db import quick
from paciencia.web.http.errors import refuse
from paciencia.web.models import StoredGame
from paciencia.web.play import deal_pool
from paciencia.web.players import guests
from paciencia.web.players.owners import OWNED, identity, owner_of
from paciencia.web.schemas import GAME_ID, IMPORTED, Deal, SavedGame
from paciencia.web.tables import table_context, variant_or_404

_ORDINARY: Final = f"{OWNED} AND variant = %s AND daily_id IS NULL"
_LATEST: Final = "ORDER BY played_at DESC LIMIT 1"
_latest: Final = quick.Lookup(StoredGame, f"{_ORDINARY} {_LATEST}")
_in_progress: Final = quick.Lookup(
    StoredGame, f"{_ORDINARY} AND has_moved AND ends_at IS NULL {_LATEST}"
)
_by_key: Final = quick.Lookup(StoredGame, f"{_ORDINARY} AND key = %s")
_latest_of_deal: Final = quick.Lookup(
    StoredGame, f"{_ORDINARY} AND deal = %s AND board = %s {_LATEST}"
)


@require_safe
@cache_control(no_store=True)
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "paciencia/home.html", {"variants": list(VARIANTS.values())})


@require_safe
@cache_control(no_store=True)
def play(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = variant_or_404(variant)
    try:
        asked = _deal_asked_for(chosen, request.GET)
    except DealNumberError as error:
        return refuse(request, 400, str(error))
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
    opening = None if for_offline_use else _opening(chosen, request, asked)
    response = render(request, "paciencia/play.html", table_context(chosen) | {"opening": opening})
    if not for_offline_use:
        guests.welcome(request, response)
    return response


def _deal_asked_for(variant: Variant, query: QueryDict) -> Deal | None:
    if "board" in query:
        notes: list[object] = []
        text = query.get("board", "")
        start = import_board(variant, text, notes.append)
        if notes and write_board(start).strip() != text.strip():
            raise NotationError("What was inferred must be shown before the board is played.")
        return Deal.imported(start)
    if "deal" in query:
        return Deal.numbered(variant, read_deal_number(query.get("deal", "")))
    return None


def _opening(variant: Variant, request: HttpRequest, asked: Deal | None) -> dict[str, Any]:
    """All that the table may need first, sent with the page to save it two round trips."""
    owner = owner_of(request)
    games = _latest.all(*identity(owner), variant.id)
    if games and games[0].ends_at:
        games += _in_progress.all(*identity(owner), variant.id)
    if re.fullmatch(GAME_ID, key := request.GET.get("game", "")):
        games += _by_key.all(*identity(owner), variant.id, key)
    if asked:
        games += _latest_of_deal.all(*identity(owner), variant.id, asked.deal, asked.board)
    deal = asked or deal_pool.peek(variant, owner)
    return {
        "games": [SavedGame.of(game).model_dump() for game in dict.fromkeys(games)],
        "deal": deal.model_dump() if deal else None,
    }
