"""A guest is a player who is not logged in, known by a random token in their browser's cookie.

A guest costs no row until their first move. After a login, the cookie still names the browser.
"""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Final

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from paciencia.web.models import Player, StoredGame

COOKIE: Final = "paciencia_guest"
LIFETIME: Final = timedelta(days=400)
"""The longest that browsers allow. Each visit starts it again."""

_TOKEN: Final = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True, slots=True)
class Guest:
    key: str

    def games(self) -> QuerySet[StoredGame]:
        return StoredGame.objects.filter(player__guest_key=self.key)

    def player(self) -> Player:
        """The guest's row, which is made if this is the first time that one is needed."""
        return Player.objects.get_or_create(guest_key=self.key)[0]


def browser_key(request: HttpRequest) -> str | None:
    token = _token(request)
    return hashlib.sha256(token.encode()).hexdigest() if token else None


def welcome(request: HttpRequest, response: HttpResponse) -> None:
    """Give or renew the two cookies that a browser needs in order to save games."""
    get_token(request)
    response.set_cookie(
        COOKIE,
        _token(request) or secrets.token_hex(16),
        max_age=LIFETIME,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _token(request: HttpRequest) -> str | None:
    token = request.COOKIES.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None
