"""Version 1 of the JSON API.

Saving needs a guest's cookie or a login, and a CSRF token. Deals and hints need neither, so that
a browser which refuses cookies can still play.
"""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Path, Query, Status
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import APIKeyCookie

from paciencia.deals import random_deal_number, read_deal_number
from paciencia.errors import PacienciaError
from paciencia.rules import UnknownVariantError, find_variant
from paciencia.web import limits
from paciencia.web.boards import views as importing
from paciencia.web.coach import api as coaching
from paciencia.web.coach import reviews
from paciencia.web.coach.quota import OutOfTimeError
from paciencia.web.coach.searches import AlreadySearchingError, BusyError
from paciencia.web.daily import boards, dates, results, streaks
from paciencia.web.jobs.workers import WorkerError
from paciencia.web.models import Account
from paciencia.web.play import deal_pool, store
from paciencia.web.players import guests
from paciencia.web.players.owners import LoginNeededError, Owner, account_of, logged_in, owner_of
from paciencia.web.schemas import (
    REFUSALS,
    Batch,
    Conflict,
    Daily,
    Deal,
    DealWish,
    GameId,
    Message,
    Receipt,
    SavedGame,
    Settings,
)


class OwnerRequest(HttpRequest):
    auth: Owner


class OwnerCookie(APIKeyCookie):
    """Being cookie authentication is also what makes django-ninja check the CSRF token."""

    param_name = guests.COOKIE

    def authenticate(self, request: HttpRequest, key: str | None) -> Owner | None:
        account = account_of(request)
        # A tab that outlives its login must not hand its games to whoever comes next.
        expected = request.headers.get("X-Account")
        if expected and not (account and account.tag == expected):
            return None
        return owner_of(request)


class Api(NinjaAPI):
    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:  # noqa: ANN401
        """Granian gives one answer of its own, which no operation knows of."""
        schema = super().get_openapi_schema(**where)
        for path in schema["paths"].values():
            for operation in path.values():
                operation["responses"][414] = {"description": "The address is over 64 KiB."}
        return schema


api = Api(title="Paciencia", version="1", urls_namespace="v1", docs_url=None, auth=OwnerCookie())
api.add_router("", coaching.router)
api.add_router("", importing.router)
api.add_router("", reviews.router)


@api.get("/session", auth=None, response={204: None})
def start_session(request: HttpRequest, response: HttpResponse) -> Status[None]:
    """Sets the guest's cookie, and `csrftoken`, which every POST repeats as `X-CSRFToken`."""
    guests.welcome(request, response)
    return Status(204, None)


@api.get("/games/{id}", response={200: SavedGame, REFUSALS: Message})
def read_game(request: OwnerRequest, id: Path[GameId]) -> SavedGame:
    stored = request.auth.games().filter(key=id).first()
    if stored is None:
        raise HttpError(404, "You have no game with this id.")
    return SavedGame.of(stored)


@api.post("/games/{id}/actions", response={200: Receipt, 409: Conflict, REFUSALS: Message})
def append_actions(
    request: OwnerRequest, id: Path[GameId], batch: Batch
) -> Receipt | Status[Conflict]:
    """Repeating a batch is harmless. 409 means that the log does not end as the sender's does."""
    try:
        return store.append(request.auth, id, batch, dates.zone_of(request))
    except store.OutOfStepError as error:
        log, clock_ms = error.game.actions.split(), error.game.clock_ms
        return Status(409, Conflict(detail=str(error), actions=log, clock_ms=clock_ms))


@api.get("/deals/{variant}", auth=None, response={200: list[Deal], REFUSALS: Message})
def new_deals(request: HttpRequest, variant: str, wish: Query[DealWish]) -> list[Deal]:
    """Winnable ones may run short for a moment: then there are fewer, or none."""
    chosen = find_variant(variant)
    if wish.winnable:
        return deal_pool.take(
            chosen, owner_of(request), wish.count, wish.held.split(","), wish.grade
        )
    return [Deal.numbered(chosen, random_deal_number()) for _ in range(wish.count)]


@api.get("/deals/{variant}/{number}", auth=None, response={200: Deal, REFUSALS: Message})
def numbered_deal(request: HttpRequest, variant: str, number: str) -> Deal:
    return Deal.numbered(find_variant(variant), read_deal_number(number))


@api.get(
    "/daily/{variant}/{date}", auth=None, response={200: Daily, 202: Message, REFUSALS: Message}
)
def daily(request: HttpRequest, variant: str, date: str) -> Daily | Status[Message]:
    """Needs a login. 202 means that the board is still being proved: ask again."""
    account = logged_in(request)
    board = boards.find(find_variant(variant), dates.read_date(date))
    if board is None:
        return Status(202, Message(detail="The solver is proving this board."))
    streak = streaks.of(account, board.variant, dates.today(dates.zone_of(request))).current
    return results.report(board, account, streak, request)


@api.post("/settings", response={200: Settings, REFUSALS: Message})
def change_settings(request: OwnerRequest, changes: Settings) -> Settings:
    """Needs a login. Settings that are not named stay as they are."""
    with transaction.atomic():
        account = Account.objects.select_for_update().get(pk=logged_in(request).pk)
        account.settings |= changes.settings
        if len(account.settings) > limits.SETTINGS_PER_ACCOUNT:
            raise HttpError(422, f"There may be at most {limits.SETTINGS_PER_ACCOUNT} settings.")
        account.save(update_fields=["settings"])
    return Settings(settings=account.settings)


def _answer_with(kind: type[Exception], status: int, detail: str = "") -> None:
    """Give an error a status, and a message unless its own will do."""

    @api.exception_handler(kind)
    def handle(request: HttpRequest, error: Exception) -> HttpResponse:
        headers = {"Retry-After": "1"} if status in (429, 503) else {}
        return JsonResponse({"detail": detail or str(error)}, status=status, headers=headers)


_answer_with(PacienciaError, 422)
_answer_with(UnknownVariantError, 404)
_answer_with(dates.NoSuchDailyError, 404)
_answer_with(LoginNeededError, 401, "This needs a login.")
_answer_with(AuthenticationError, 401, "This needs a guest's cookie, which /api/v1/session sets.")
_answer_with(AlreadySearchingError, 429, "The solver is still on your last question.")
_answer_with(BusyError, 503, "The solver is busy. Try again in a moment.")
_answer_with(WorkerError, 503, "The solver was interrupted. Try again in a moment.")


@api.exception_handler(store.DailyReplacedError)
def _name_the_case(request: HttpRequest, error: store.DailyReplacedError) -> HttpResponse:
    return JsonResponse({"detail": str(error), "code": "daily-replaced"}, status=422)


@api.exception_handler(OutOfTimeError)
def _say_how_long(request: HttpRequest, error: OutOfTimeError) -> HttpResponse:
    headers = {"Retry-After": str(error.seconds)}
    return JsonResponse({"detail": str(error)}, status=429, headers=headers)


@api.exception_handler(ValidationError)
def _name_the_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    field = field.removeprefix("batch.").removeprefix("changes.")
    return JsonResponse({"detail": f"{field}: {first['msg']}."}, status=422)
