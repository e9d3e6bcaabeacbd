"""The API for the Daily."""

from django.http import HttpRequest
from ninja import Router, Status

from paciencia.rules import find_variant
from paciencia.web.daily import boards, dates, results, streaks
from paciencia.web.players.owners import logged_in
from paciencia.web.schemas import REFUSALS, Daily, Detail

router = Router()


@router.get(
    "/daily/{variant}/{date}", auth=None, response={200: Daily, 202: Detail, REFUSALS: Detail}
)
def daily(request: HttpRequest, variant: str, date: str) -> Daily | Status[Detail]:
    """Needs a login. 202 means that the board is still being proved: ask again."""
    account = logged_in(request)
    board = boards.find(find_variant(variant), dates.read_date(date))
    if board is None:
        return Status(202, Detail(detail="The solver is proving this board."))
    streak = streaks.of(account, board.variant, dates.today(dates.zone_of(request))).current
    return results.report(board, account, streak, request)
