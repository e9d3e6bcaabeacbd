"""The Daily's pages. A guest is shown what it is, and never a board."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date as Date
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from paciencia.notation import write_board
from paciencia.rules import VARIANTS, Variant, find_variant
from paciencia.web.daily import boards, dates, results, streaks
from paciencia.web.http.errors import NotFoundError
from paciencia.web.languages import translate
from paciencia.web.models import Account, DailyBoard, StoredGame
from paciencia.web.players import guests
from paciencia.web.players.owners import Member, account_of
from paciencia.web.schemas import Deal, SavedGame
from paciencia.web.tables import table_context, variant_or_404


def _countdown(request: HttpRequest) -> dict[str, Any]:
    """What the page needs to count down to the player's midnight, however wrong their clock is."""
    zone = dates.zone_of(request)
    today = dates.today(zone)
    remaining = dates.end_of(today, zone) - timezone.now()
    return {
        "today": today,
        "zone": request.COOKIES.get(dates.ZONE_COOKIE, ""),
        "next_in_ms": remaining // timedelta(milliseconds=1),
    }


def _invite(request: HttpRequest, variant: Variant | None) -> HttpResponse:
    context = {"variant": variant, "sign_ups_open": settings.SIGN_UPS_OPEN, "next": request.path}
    return render(request, "paciencia/daily/invitation.html", context)


def _with_daily_board(
    view: Callable[[HttpRequest, Account, DailyBoard, dict[str, Any]], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    @require_safe
    @cache_control(no_store=True)
    def page(request: HttpRequest, variant: str, date: str | None = None) -> HttpResponse:
        chosen, clock, account = variant_or_404(variant), _countdown(request), account_of(request)
        try:
            day = dates.read_date(date) if date else clock["today"]
            if account is None:
                return _invite(request, chosen)
            board = boards.find(chosen, day)
        except dates.NoSuchDailyError as error:
            raise NotFoundError(translate(error.message)) from error
        if board:
            return view(request, account, board, clock)
        response = render(request, "paciencia/daily/dealing.html", {"variant": chosen}, status=202)
        response["Refresh"] = "1"
        return response

    return page


@require_safe
@cache_control(no_store=True)
def overview(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if account is None:
        return _invite(request, None)
    clock = _countdown(request)
    today = clock["today"]
    days_won: defaultdict[str, list[Date]] = defaultdict(list)
    for variant_id, day in account.results.values_list("board__variant", "board__date"):
        days_won[variant_id].append(day)
    won = {
        it.board.variant: it
        for it in account.results.filter(board__date=today).select_related("board")
    }
    yesterday = today - dates.DAY
    recent = Member(account).games().filter(deal__in=(str(today), str(yesterday)), branch_of=None)
    won_moves = {
        (variant_id, day): moves
        for variant_id, day, moves in recent.filter(variant__in=VARIANTS).values_list(
            "variant", "deal", "won_moves"
        )
    }
    unfinished = {board for board, moves in won_moves.items() if moves is None}
    dailies = [
        {
            "variant": variant,
            "result": won.get(variant.id),
            "winning_attempt": won_moves.get((variant.id, str(today))),
            "begun": (variant.id, str(today)) in won_moves,
            "unfinished": yesterday if (variant.id, str(yesterday)) in unfinished else None,
            "streak": streaks.count(days_won[variant.id], today).current,
        }
        for variant in VARIANTS.values()
    ]
    return render(request, "paciencia/daily/overview.html", {"dailies": dailies, "clock": clock})


def _latest_game(account: Account, board: DailyBoard) -> StoredGame | None:
    games = Member(account).games().filter(variant=board.variant, deal=str(board.date))
    return games.order_by("-played_at").first()


def _is_ranked(request: HttpRequest, board: DailyBoard, game: StoredGame | None) -> bool:
    """Whether the game's win was ranked, or one that came now would be."""
    deadline = game.ranked_until if game else dates.ranked_until(board.date, dates.zone_of(request))
    return bool(deadline and ((game and game.won_at) or timezone.now()) < deadline)


@require_safe
@cache_control(no_store=True)
def table(request: HttpRequest, variant: str, date: str | None = None) -> HttpResponse:
    if date and "offline" in request.GET:
        return _offline_table(request, variant_or_404(variant), date)
    return _table(request, variant, date)


def _offline_table(request: HttpRequest, variant: Variant, date: str) -> HttpResponse:
    """The service worker's copy. It holds no cards, and nothing that is personal or goes stale.

    So it leaves the browser to say whether a win would be ranked.
    """
    try:
        board = DailyBoard.objects.get(variant=variant.id, date=dates.read_date(date))
    except (dates.NoSuchDailyError, DailyBoard.DoesNotExist) as error:
        raise Http404 from error
    context = table_context(variant) | {
        "opening": {"games": [], "deal": None, "daily": date},
        "daily": {"date": board.date, "par": board.par, "ranked": None},
    }
    return render(request, "paciencia/daily/table.html", context)


@_with_daily_board
def _table(
    request: HttpRequest, account: Account, board: DailyBoard, clock: dict[str, Any]
) -> HttpResponse:
    name = str(board.date)
    game = _latest_game(account, board)
    start = write_board(boards.start_of(board))
    context = table_context(find_variant(board.variant)) | {
        "opening": {
            "games": [SavedGame.of(game).model_dump()] if game else [],
            "deal": Deal(variant=board.variant, deal=name, board=start, line=None).model_dump(),
        },
        "daily": {
            "date": board.date,
            "par": board.par,
            "ranked": _is_ranked(request, board, game),
        },
        # At an earlier board, the next one is ready now.
        "clock": clock | ({"next_in_ms": 0} if board.date < clock["today"] else {}),
    }
    response = render(request, "paciencia/daily/table.html", context)
    guests.welcome(request, response)
    return response


@_with_daily_board
def standings(
    request: HttpRequest, account: Account, board: DailyBoard, clock: dict[str, Any]
) -> HttpResponse:
    today = clock["today"]
    streak = streaks.of(account, board.variant, today)
    first = _month_asked_for(request) or board.date.replace(day=1)
    before, after = first - dates.DAY, (first + 31 * dates.DAY).replace(day=1)
    context = {
        "variant": find_variant(board.variant),
        "variants": list(VARIANTS.values()),
        "daily": results.report(board, account, streak.current, request),
        "ranked": _is_ranked(request, board, _latest_game(account, board)),
        "streaks": streak,
        "month": first,
        "weekdays": list(WEEKDAYS_ABBR.values()),
        "calendar": streaks.month(account, board.variant, first, today, streak.days),
        "month_before": before if before >= min([dates.earliest_to_deal(), *streak.days]) else None,
        "month_after": after if after <= today else None,
        "clock": clock,
    }
    return render(request, "paciencia/daily/results.html", context)


def _month_asked_for(request: HttpRequest) -> Date | None:
    try:
        first = dates.read_date(f"{request.GET.get('month')}-01")
    except dates.NoSuchDailyError:
        return None
    # The first month of the year 1 has no month before it.
    return first if first.year > 1 else None
