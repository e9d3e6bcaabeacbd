"""Version 1 of the JSON API.

Saving needs a guest's cookie or a login, and a CSRF token. Deals and hints need neither, so that
a browser which refuses cookies can still play.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.security import APIKeyCookie

from paciencia.errors import PacienciaError
from paciencia.messages import Message
from paciencia.pool import WorkerError
from paciencia.rules import UnknownVariantError
from paciencia.web.coach.quota import OutOfTimeError
from paciencia.web.coach.searches import AlreadySearchingError, BusyError
from paciencia.web.daily import dates
from paciencia.web.languages import refusal
from paciencia.web.play.store import NoSuchGameError
from paciencia.web.players import guests
from paciencia.web.players.owners import LoginNeededError, Member, Owner, owner_of

_ROUTERS = (
    *("play.api", "coach.api", "coach.reviews", "boards.views"),
    *("daily.api", "accounts.api", "record.api"),
)
_RELEASED_IN = {
    **dict.fromkeys(("hint", "fair_hint", "outlook", "way_back"), "coaching"),
    "read": "importing",
    "review_game": "record_reviews",
}


class OwnerCookie(APIKeyCookie):
    """Being cookie authentication is also what makes django-ninja check the CSRF token."""

    param_name = guests.COOKIE

    def authenticate(self, request: HttpRequest, key: str | None) -> Owner | None:
        owner = owner_of(request)
        # A tab that outlives its login must not hand its games to whoever comes next.
        expected = request.META.get("HTTP_X_ACCOUNT")
        if expected and not (isinstance(owner, Member) and owner.account.tag == expected):
            return None
        return owner


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by these, so none follows its view's module."""
        name = operation.view_func.__name__
        return f"paciencia_web_{_RELEASED_IN.get(name, 'api')}_{name}"

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:  # noqa: ANN401
        """Granian gives one answer of its own, which no operation knows of."""
        schema = super().get_openapi_schema(**where)
        for path in schema["paths"].values():
            for operation in path.values():
                operation["responses"][414] = {"description": "The address is over 64 KiB."}
        return schema


api = Api(title="Paciencia", version="1", urls_namespace="v1", docs_url=None, auth=OwnerCookie())
for _module in _ROUTERS:
    api.add_router("", f"paciencia.web.{_module}.router")


def _answer_with(kind: type[Exception], status: int, message: Message | None = None) -> None:
    """Give an error a status, and a message unless it has its own."""

    @api.exception_handler(kind)
    def handle(request: HttpRequest, error: Any) -> HttpResponse:  # noqa: ANN401
        headers = {"Retry-After": getattr(error, "seconds", 1)} if status in (429, 503) else {}
        return JsonResponse(refusal(message or error.message), status=status, headers=headers)


_answer_with(PacienciaError, 422)
_answer_with(UnknownVariantError, 404)
_answer_with(NoSuchGameError, 404)
_answer_with(dates.NoSuchDailyError, 404)
_answer_with(OutOfTimeError, 429)
_answer_with(LoginNeededError, 401, Message("login_needed", "This needs a login."))
_answer_with(
    AuthenticationError,
    401,
    Message("cookie_needed", "This needs a guest's cookie, which /api/v1/session sets."),
)
_answer_with(
    AlreadySearchingError,
    429,
    Message("already_searching", "The solver is still on your last question."),
)
_answer_with(BusyError, 503, Message("solver_busy", "The solver is busy. Try again in a moment."))
_answer_with(
    WorkerError,
    503,
    Message("solver_interrupted", "The solver was interrupted. Try again in a moment."),
)


@api.exception_handler(ValidationError)
def _name_the_field(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    field = field.removeprefix("batch.").removeprefix("changes.")
    return JsonResponse({"detail": f"{field}: {first['msg']}."}, status=422)
