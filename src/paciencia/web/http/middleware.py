from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from paciencia.web import limits
from paciencia.web.players.owners import account_of
from paciencia.web.release import SOLVER_WORKER

Handler = Callable[[HttpRequest], HttpResponse]

ACCOUNT_COOKIE: Final = "paciencia_account"
POLICY: Final = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_SOLVER_POLICY: Final = f"{POLICY}; script-src 'self' 'wasm-unsafe-eval'"
"""A Worker obeys the policy of its own response, so no page need be let compile code."""


def content_security_policy(get_response: Handler) -> Handler:
    """Nothing inline, nothing evaluated and nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_solver = request.path == settings.STATIC_URL + SOLVER_WORKER
        response["Content-Security-Policy"] = _SOLVER_POLICY if is_solver else POLICY
        return response

    return middleware


def drop_escaped_cookies(get_response: Handler) -> Handler:
    """None of ours has a backslash, and Django reads `"\\000"` as NUL, which PostgreSQL refuses."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\\" in (cookies := request.META.get("HTTP_COOKIE", "")):
            request.META["HTTP_COOKIE"] = ";".join(
                it for it in cookies.split(";") if "\\" not in it
            )
        return get_response(request)

    return middleware


def account_cookie(get_response: Handler) -> Handler:
    """Keep the account's tag in a cookie that scripts can read, for as long as it is logged in.

    That is how every tab knows at once, even offline, whose games it may store.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.session.accessed:
            return response
        account = account_of(request)
        known = request.COOKIES.get(ACCOUNT_COOKIE)
        if account and known != account.tag:
            response.set_cookie(
                ACCOUNT_COOKIE,
                account.tag,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=request.is_secure(),
                samesite="Lax",
            )
        elif known and not account:
            response.delete_cookie(ACCOUNT_COOKIE, samesite="Lax")
        return response

    return middleware


def refuse_large_requests(get_response: Handler) -> Handler:
    """Answer 413, and parse nothing. Left to Django, it would be a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limits.REQUEST_BYTES:
            detail = f"A request may have at most {limits.REQUEST_BYTES:,} bytes."
            return JsonResponse({"detail": detail}, status=413)
        return get_response(request)

    return middleware
