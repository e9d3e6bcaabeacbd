"""The leaderboards of a Daily, and one player's standing on it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import eq
from typing import Final

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from paciencia.notation import write_board
from paciencia.rules import find_variant
from paciencia.web.daily import boards
from paciencia.web.languages import translate
from paciencia.web.links import site_url
from paciencia.web.models import Account, DailyBoard, Result, StoredGame
from paciencia.web.players.owners import Member
from paciencia.web.schemas import Daily, Place, Ranking, Standing
from paciencia.web.words import clock_text, date_text, number_text

LEADERS: Final = 20


def enter(
    account: Account, board: DailyBoard, logs: Sequence[list[str]], clock_ms: int, helped: bool
) -> None:
    """Rank a win by the logs of all versions of its game, unless the account has a rank already."""
    result = Result(
        board=board,
        account=account,
        moves=_total_moves(logs),
        clock_ms=clock_ms,
        helped=helped,
        won_at=timezone.now(),
    )
    Result.objects.bulk_create([result], ignore_conflicts=True)


def _total_moves(logs: Sequence[list[str]]) -> int:
    """Neither a restart nor a second device clears this count. A shared start counts once."""
    total = 0
    # In sorted order, no earlier log shares more of a log's start than the one just before it.
    for before, log in pairwise([[], *sorted(logs)]):
        shared = sum(takewhile(bool, map(eq, before, log)))
        total += sum(action != "hint" for action in log[shared:])
    return total


def report(board: DailyBoard, account: Account, streak: int, request: HttpRequest) -> Daily:
    own = account.results.filter(board=board).first()
    unaided, helped = (_ranking(board, kind, account, own) for kind in (False, True))
    games = Member(account).games().filter(variant=board.variant, deal=str(board.date))
    won = games.filter(branch_of=None).exclude(won_at=None).defer("actions", "snapshot").first()
    standing = None
    if own:
        lines = _ranked_lines(board, own, helped if own.helped else unaided, streak)
        standing = _standing(board, lines, site_url(request), _earlier_attempts(own, won))
    elif won:
        standing = _standing(board, _unranked_lines(board, won), site_url(request), [])
    return Daily(
        variant=board.variant,
        date=board.date,
        board=write_board(boards.start_of(board)),
        par=board.par,
        streak=streak,
        standing=standing,
        unaided=unaided,
        helped=helped,
    )


def _ranking(board: DailyBoard, helped: bool, account: Account, own: Result | None) -> Ranking:
    """Equal moves share a rank, and stand in the order of their wins."""
    # Django writes `helped=True` as a bare column, for which SQLite passes over the index.
    results = board.results.filter(helped__in=[helped])
    leaders = results.order_by("moves", "won_at")[:LEADERS]
    rows = list(leaders.values_list("account", "account__name", "moves", "clock_ms"))
    counts = [moves for _who, _name, moves, _clock_ms in rows]
    places = [
        Place(
            rank=counts.index(moves) + 1,
            name=name,
            moves=moves,
            clock_ms=clock_ms,
            is_you=who == account.pk,
        )
        for who, name, moves, clock_ms in rows
    ]
    if own and own.helped == helped:
        rank = results.filter(moves__lt=own.moves).count() + 1
        if not any(place.is_you for place in places):
            name, moves, clock_ms = account.name, own.moves, own.clock_ms
            places.append(Place(rank=rank, name=name, moves=moves, clock_ms=clock_ms, is_you=True))
    return Ranking(size=results.count(), places=places)


def _ranked_lines(board: DailyBoard, own: Result, ranking: Ranking, streak: int) -> list[str]:
    rank = next(place.rank for place in ranking.places if place.is_you)
    if own.helped:
        place = _("Rank %(rank)s of %(size)s with hints")
    else:
        place = _("Rank %(rank)s of %(size)s unaided")
    days = ngettext("%(days)s day in a row", "%(days)s days in a row", streak)
    return [
        _moves_line(board, own.moves, own.clock_ms),
        place % {"rank": number_text(rank), "size": number_text(ranking.size)},
        *([days % {"days": number_text(streak)}] if streak > 1 else []),
    ]


def _unranked_lines(board: DailyBoard, won: StoredGame) -> list[str]:
    return [
        _moves_line(board, won.won_moves or 0, won.won_clock_ms or 0),
        _("With hints, after its day and so unranked")
        if won.won_helped
        else _("Unaided, after its day and so unranked"),
    ]


def _moves_line(board: DailyBoard, moves: int, clock_ms: int) -> str:
    line = ngettext(
        "%(moves)s move in %(time)s, par %(par)s", "%(moves)s moves in %(time)s, par %(par)s", moves
    )
    return line % {"moves": number_text(moves), "time": clock_text(clock_ms), "par": board.par}


def _earlier_attempts(own: Result, won: StoredGame | None) -> list[str]:
    """Why the leaderboard has more moves than the table's counter had, if it does."""
    if not (won and won.won_moves and won.won_moves < own.moves):
        return []
    note = ngettext(
        "The winning attempt took %(moves)s move. Restarts and earlier attempts count too.",
        "The winning attempt took %(moves)s moves. Restarts and earlier attempts count too.",
        won.won_moves,
    )
    return [note % {"moves": number_text(won.won_moves)}]


def _standing(board: DailyBoard, lines: list[str], site: str, notes: list[str]) -> Standing:
    game = translate(find_variant(board.variant).title)
    title = _("Paciencia Daily ♠ %(game)s") % {"game": game}
    link = site + reverse("daily", args=[board.variant, board.date])
    share = [title, date_text(board.date), *lines, link]
    return Standing(summary="\n".join([*lines, *notes]), share="\n".join(share))
