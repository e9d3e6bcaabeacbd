import httpx
import pytest
from django.test import Client

from paciencia.web.models import Player, ProvedDeal, StoredGame


class Visitor(Client):
    """A browser with a guest's cookies, held to the CSRF check as a real one is."""

    def __init__(self):
        super().__init__(enforce_csrf_checks=True)
        self.get("/api/v1/session")

    def send(self, index, actions, *, game="game-one", variant="spider-1", deal="1", **more):
        return self.post(
            f"/api/v1/games/{game}/actions",
            {"variant": variant, "deal": deal, "index": index, "actions": actions, **more},
            content_type="application/json",
            headers={"X-CSRFToken": self.cookies["csrftoken"].value},
        )

    def game(self, game="game-one"):
        return self.get(f"/api/v1/games/{game}").json()


@pytest.fixture
def new_visitor(db):
    return Visitor


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def everything_stored(db):
    return lambda: [list(model.objects.values()) for model in (Player, StoredGame, ProvedDeal)]


@pytest.fixture
def http(site):
    """A client of the real server."""
    with httpx.Client(base_url=site.url, trust_env=False, timeout=20) as client:
        client.get("/api/v1/session")
        yield client
