"""A short way for syncs, which are nine requests in ten."""

import re
from typing import Final

from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import ResolverMatch, resolve
from django.utils.functional import cached_property
from pydantic import ValidationError

from paciencia.errors import PacienciaError
from paciencia.web.daily import dates
from paciencia.web.http.middleware import ACCOUNT_COOKIE, Handler
from paciencia.web.play import store
from paciencia.web.players.owners import LoginNeededError, Member, Owner, owner_of
from paciencia.web.schemas import GAME_ID, Batch

_PATH: Final = re.compile(f"/api/v1/games/({GAME_ID.strip('^$')})/actions")
_REFUSALS: Final = (ValidationError, PacienciaError, LoginNeededError, store.OutOfStepError)


class SyncShortcut:
    """Stores a good batch without the later middleware, the router or django-ninja.

    It never refuses. Whatever is amiss goes on to `api.append_actions`, which gives every error.
    """

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._sessions = SessionMiddleware(get_response)
        self._logins = AuthenticationMiddleware(get_response)
        self._csrf = CsrfViewMiddleware(get_response)
        self._recent = store.RecentGames()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        path = _PATH.fullmatch(request.path_info) if request.method == "POST" else None
        return (path and self._store(request, path[1])) or self._get_response(request)

    def _store(self, request: HttpRequest, key: str) -> HttpResponse | None:
        owner = self._sender(request) if request.content_type == "application/json" else None
        if owner is None:
            return None
        try:
            batch = Batch.model_validate_json(request.body)
            receipt = store.append(owner, key, batch, dates.zone_of(request), self._recent)
        except _REFUSALS:
            return None
        request.resolver_match = self._route
        return HttpResponse(receipt.model_dump_json(), "application/json; charset=utf-8")

    def _sender(self, request: HttpRequest) -> Owner | None:
        """By Django's own checks, and only if the browser agrees on who is logged in."""
        request.get_host()
        if self._csrf.process_view(request, self, (), {}):
            return None
        self._sessions.process_request(request)
        self._logins.process_request(request)
        owner = owner_of(request)
        tag = owner.account.tag if isinstance(owner, Member) else ""
        stated = request.COOKIES.get(ACCOUNT_COOKIE, ""), request.META.get("HTTP_X_ACCOUNT") or tag
        return owner if stated == (tag, tag) and not request.session.modified else None

    @cached_property
    def _route(self) -> ResolverMatch:
        """For the metrics, which count requests by route."""
        return resolve("/api/v1/games/any-game/actions")
