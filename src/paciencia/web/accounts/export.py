"""Everything of a player's, to take away. It is streamed, since there may be 100,000 games."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any, Final

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from paciencia.web.models import Account, StoredGame
from paciencia.web.owners import account_of, games_of

FORMAT: Final = 1
_COLUMNS: Final = (
    *("variant", "deal", "started_at", "played_at", "clock_ms", "has_moved", "was_left"),
    *("won_at", "won_moves", "won_clock_ms", "won_score", "won_helped", "actions"),
)


@never_cache
@require_safe
def everything(request: HttpRequest) -> StreamingHttpResponse:
    pieces = _as_json(account_of(request), games_of(request))
    return _download("paciencia.json", "application/json", pieces)


@never_cache
@require_safe
def games(request: HttpRequest) -> StreamingHttpResponse:
    return _download("paciencia-games.csv", "text/csv; charset=utf-8", _as_csv(games_of(request)))


def _download(name: str, kind: str, pieces: Iterable[str]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(pieces, content_type=kind, headers=headers)


def _rows(stored: QuerySet[StoredGame], *more: str) -> Iterator[dict[str, Any]]:
    rows = stored.order_by("pk").values_list("key", "branch_of__key", *_COLUMNS, *more)
    for row in rows.iterator():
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
