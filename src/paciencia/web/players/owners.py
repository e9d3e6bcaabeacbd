"""Who is asking: a member or a guest. Every query for games starts from `games()` or `OWNED`."""

from dataclasses import dataclass
from typing import Final

from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest

from paciencia.web.models import Account, Player, StoredGame
from paciencia.web.players.guests import Guest, browser_key


@dataclass(frozen=True, slots=True)
class Member:
    """A player who is logged in."""

    account: Account

    @property
    def key(self) -> str:
        return f"account {self.account.pk}"

    def games(self) -> QuerySet[StoredGame]:
        return StoredGame.objects.filter(player=self.account.player_id)

    def player(self) -> Player:
        return self.account.player


Owner = Member | Guest

OWNED: Final = "player_id = coalesce(%s, (SELECT id FROM paciencia_player WHERE guest_key = %s))"
"""`games()` as SQL. Its parameters come from `identity`."""


def identity(owner: Owner | None) -> tuple[int | None, str | None]:
    if isinstance(owner, Member):
        return owner.account.player_id, None
    return None, owner.key if owner else None


def account_of(request: HttpRequest) -> Account | None:
    # A request that was refused early, for its host say, has no user. A guest's is costly to make.
    if hasattr(request, "user") and SESSION_KEY in request.session:
        return request.user if isinstance(request.user, Account) else None
    return None


def owner_of(request: HttpRequest) -> Owner | None:
    if account := account_of(request):
        return Member(account)
    key = browser_key(request)
    return Guest(key) if key else None


def games_of(request: HttpRequest) -> QuerySet[StoredGame]:
    owner = owner_of(request)
    return owner.games() if owner else StoredGame.objects.none()


def template_context(request: HttpRequest) -> dict[str, Account | None]:
    """The copy of a page that the service worker keeps must hold nothing personal."""
    return {"account": None if "offline" in request.GET else account_of(request)}


class LoginNeededError(Exception):
    """A guest has asked for what only a member may have."""


def logged_in(request: HttpRequest) -> Account:
    if account := account_of(request):
        return account
    raise LoginNeededError
