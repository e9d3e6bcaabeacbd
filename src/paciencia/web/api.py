"""Version 1 of the JSON API.

Saving needs the guest's cookie and a CSRF token. Deals and hints need neither, so that a browser
which refuses cookies can still play.
"""

from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Path, Query, Status
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import APIKeyCookie

from paciencia.deals import random_deal_number, read_deal_number
from paciencia.errors import PacienciaError
from paciencia.notation import read_board
from paciencia.rules import UnknownVariantError, find_variant
from paciencia.web import games, guests, shelf, solving
from paciencia.web.guests import Guest
from paciencia.web.schemas import (
    Advice,
    Batch,
    Conflict,
    Deal,
    DealWish,
    GameId,
    Message,
    Question,
    Receipt,
    SavedGame,
)
from paciencia.web.searches import AlreadySearchingError, BusyError
from paciencia.web.workers import WorkerError

REFUSALS: Final = frozenset({400, 401, 403, 404, 413, 422, 429, 503})


class GuestRequest(HttpRequest):
    auth: Guest


class GuestCookie(APIKeyCookie):
    """Being cookie authentication is also what makes django-ninja check the CSRF token."""

    param_name = guests.COOKIE

    def authenticate(self, request: HttpRequest, key: str | None) -> Guest | None:
        return guests.guest_of(request)


api = NinjaAPI(
    title="Paciencia", version="1", urls_namespace="v1", docs_url=None, auth=GuestCookie()
)


@api.get("/session", auth=None, response={204: None})
def start_session(request: HttpRequest, response: HttpResponse) -> Status[None]:
    """Sets the guest's cookie, and `csrftoken`, which every POST repeats as `X-CSRFToken`."""
    guests.welcome(request, response)
    return Status(204, None)


@api.get("/games/{id}", response={200: SavedGame, REFUSALS: Message})
def read_game(request: GuestRequest, id: Path[GameId]) -> SavedGame:
    stored = request.auth.games().filter(key=id).first()
    if stored is None:
        raise HttpError(404, "You have no game with this id.")
    return SavedGame.of(stored)


@api.post("/games/{id}/actions", response={200: Receipt, 409: Conflict, REFUSALS: Message})
def append_actions(
    request: GuestRequest, id: Path[GameId], batch: Batch
) -> Receipt | Status[Conflict]:
    """Repeating a batch is harmless. 409 means that the log does not end as the sender's does."""
    try:
        return games.append(request.auth, id, batch)
    except games.OutOfStepError as error:
        log, clock_ms = error.game.actions.split(), error.game.clock_ms
        return Status(409, Conflict(detail=str(error), actions=log, clock_ms=clock_ms))


@api.get("/deals/{variant}", auth=None, response={200: list[Deal], REFUSALS: Message})
def new_deals(request: HttpRequest, variant: str, wish: Query[DealWish]) -> list[Deal]:
    """Winnable ones may run short for a moment: then there are fewer, or none."""
    chosen = find_variant(variant)
    if wish.winnable:
        return shelf.take(chosen, guests.guest_of(request), wish.count, wish.held.split(","))
    return [Deal.numbered(chosen, random_deal_number()) for _ in range(wish.count)]


@api.get("/deals/{variant}/{number}", auth=None, response={200: Deal, REFUSALS: Message})
def numbered_deal(request: HttpRequest, variant: str, number: str) -> Deal:
    return Deal.numbered(find_variant(variant), read_deal_number(number))


@api.get("/hints/{variant}", auth=None, response={200: Advice, 202: Message, REFUSALS: Message})
def hint(request: HttpRequest, variant: str, ask: Query[Question]) -> Advice | Status[Message]:
    """202 means that the search is still running: ask again."""
    position = read_board(find_variant(variant), ask.board)
    guest = guests.guest_of(request)
    found = solving.searches.hint(position, guest.key if guest else request.META["REMOTE_ADDR"])
    return Advice.of(found) if found else Status(202, Message(detail="The solver is thinking."))


def _answer_with(kind: type[Exception], status: int, detail: str = "") -> None:
    """Give an error a status, and a message unless its own will do."""

    @api.exception_handler(kind)
    def handle(request: HttpRequest, error: Exception) -> HttpResponse:
        headers = {"Retry-After": "1"} if status in (429, 503) else {}
        return JsonResponse({"detail": detail or str(error)}, status=status, headers=headers)


_answer_with(PacienciaError, 422)
_answer_with(UnknownVariantError, 404)
_answer_with(AuthenticationError, 401, "This needs a guest's cookie, which /api/v1/session sets.")
_answer_with(AlreadySearchingError, 429, "The solver is still on your last question.")
_answer_with(BusyError, 503, "The solver is busy. Try again in a moment.")
_answer_with(WorkerError, 503, "The solver was interrupted. Try again in a moment.")


@api.exception_handler(ValidationError)
def _name_the_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    return JsonResponse({"detail": f"{field.removeprefix('batch.')}: {first['msg']}."}, status=422)
