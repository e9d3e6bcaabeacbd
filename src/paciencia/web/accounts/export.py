"""Everything of a player's, to take away. It is streamed, since there may be 100,000 games."""

import csv
import io
import json
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from paciencia.web.http.middleware import ACCOUNT_COOKIE
from paciencia.web.models import Account, StoredGame
from paciencia.web.players.owners import account_of, games_of

FORMAT: Final = 1
GAMES_AT_ONCE: Final = 25
"""The longest log has about 160 KB, so a download holds 4 MB of them at most."""
_COLUMNS: Final = (
    *("variant", "deal", "started_at", "played_at", "clock_ms", "has_moved", "was_left"),
    *("won_at", "won_moves", "won_clock_ms", "won_score", "won_helped", "actions"),
    *("grade", "was_reviewed"),
)


def _for_the_expected_player(
    view: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """A link names the account that it was shown to. If that login has ended, the download would
    hold the games of a guest or of somebody else, and pass for the account's."""

    @wraps(view)
    @never_cache
    @require_safe
    def guarded(request: HttpRequest) -> HttpResponseBase:
        account = account_of(request)
        if account is None and (request.GET.get("account") or ACCOUNT_COOKIE in request.COOKIES):
            messages.warning(
                request, _("Your login has ended. Log in again to download your games.")
            )
            return redirect_to_login(reverse("account"))
        if account and request.GET.get("account") not in (None, "", account.tag):
            messages.warning(
                request, _("Another account is logged in now. Nothing was downloaded.")
            )
            return redirect("account")
        return view(request)

    return guarded


@_for_the_expected_player
def everything(request: HttpRequest) -> StreamingHttpResponse:
    pieces = _as_json(account_of(request), games_of(request))
    return _download("paciencia.json", "application/json", pieces)


@_for_the_expected_player
def games(request: HttpRequest) -> StreamingHttpResponse:
    return _download("paciencia-games.csv", "text/csv; charset=utf-8", _as_csv(games_of(request)))


def _download(name: str, kind: str, pieces: Iterable[str]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(pieces, content_type=kind, headers=headers)


def _rows(stored: QuerySet[StoredGame], *more: str) -> Iterator[dict[str, Any]]:
    """In the order of play. Each page is read whole, since a cursor that waited for a slow reader
    would keep SQLite from emptying its log."""
    stored = stored.order_by("played_at", "pk")
    ids = array("q", stored.values_list("pk", flat=True))
    for start in range(0, len(ids), GAMES_AT_ONCE):
        page = stored.filter(pk__in=list(ids[start : start + GAMES_AT_ONCE]))
        for row in page.values_list("key", "branch_of__key", *_COLUMNS, *more):
            yield dict(zip(("id", "branch_of", *_COLUMNS, *more), row, strict=True))


def _as_json(account: Account | None, stored: QuerySet[StoredGame]) -> Iterator[str]:
    about = json.dumps(_about(account) if account else None, cls=DjangoJSONEncoder)
    yield f'{{"format": {FORMAT}, "account": {about}, "games": ['
    for index, game in enumerate(_rows(stored, "board")):
        game["actions"] = game["actions"].split()
        yield ("," if index else "") + "\n" + json.dumps(game, cls=DjangoJSONEncoder)
    yield "\n]}\n"


def _about(account: Account) -> dict[str, Any]:
    results = account.results.order_by("won_at").values(
        "moves", "clock_ms", "helped", "won_at", variant=F("board__variant"), date=F("board__date")
    )
    return {
        "name": account.name,
        "email": account.email,
        "created_at": account.player.created_at,
        "last_login": account.last_login,
        "settings": account.settings,
        "daily_results": list(results),
        "daily_hints": list(account.hinted_boards.order_by("date").values("variant", "date")),
    }


def _as_csv(stored: QuerySet[StoredGame]) -> Iterator[str]:
    yield _line(("id", "branch_of", *_COLUMNS))
    for game in _rows(stored):
        if game["deal"].isdigit():
            # A spreadsheet would round a bare number of twenty digits. The site reads this form.
            game["deal"] = f"#{game['deal']}"
        else:
            game["deal"] = _as_text(game["deal"])
        for column in ("id", "branch_of", "actions"):
            game[column] = _as_text(game[column] or "")
        for column in ("started_at", "played_at", "won_at"):
            game[column] = game[column] and f"{game[column]:%Y-%m-%d %H:%M:%S}"
        yield _line(game.values())


def _as_text(text: str) -> str:
    """To a spreadsheet, `-1-1` is a formula, `3-7` a date and `12e45` a number."""
    return text if not text or text[0].isalpha() else f"'{text}"


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
