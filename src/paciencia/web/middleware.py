from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse

from paciencia.web import limits

Handler = Callable[[HttpRequest], HttpResponse]

POLICY: Final = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    """Nothing inline, nothing evaluated and nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


def refuse_large_requests(get_response: Handler) -> Handler:
    """Answer 413 without reading the body. Left to Django, it would be a bare 400."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limits.REQUEST_BYTES:
            detail = f"A request may have at most {limits.REQUEST_BYTES:,} bytes."
            return JsonResponse({"detail": detail}, status=413)
        return get_response(request)

    return middleware
