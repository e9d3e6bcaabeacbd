import copy
import hashlib
import secrets
from datetime import date, datetime

import httpx
import pytest
from django.middleware.csrf import _mask_cipher_secret
from django.test import Client
from django.utils import timezone

from paciencia.web.models import Account, DailyBoard, Player, ProvedDeal, StoredGame
from tests.support.lines import winning_line
from tests.support.members import PASSWORD


class Visitor(Client):
    """A browser with a guest's cookies, held to the CSRF check as a real one is."""

    def __init__(self, address="127.0.0.1", zone="UTC"):
        super().__init__(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.cookies["paciencia_zone"] = zone
        self.cookies["paciencia_guest"] = secrets.token_hex(16)
        self.cookies["csrftoken"] = secrets.token_hex(16)

    def submit(self, path, **fields):
        return self.post(path, self.fill_in(**fields))

    def submit_twice(self, path, drop_first=True, **fields):
        """At a double click, the first response may or may not have brought its cookies."""
        form, cookies = self.fill_in(**fields), copy.deepcopy(self.cookies)
        self.post(path, form)
        if drop_first:
            self.cookies = cookies
        return self.post(path, form)

    def fill_in(self, **fields):
        """As on a page, each showing of a form has a token of its own."""
        return {
            "csrfmiddlewaretoken": _mask_cipher_secret(self.cookies["csrftoken"].value),
            **fields,
        }

    def sign_up(self, name, password=PASSWORD, **more):
        return self.submit("/signup", username=name, password=password, **more)

    def log_in(self, name, password=PASSWORD, **more):
        return self.submit("/login", username=name, password=password, **more)

    @property
    def is_logged_in(self):
        return self.get("/account").status_code == 200

    def post_json(self, path, body):
        token = {"X-CSRFToken": self.cookies["csrftoken"].value}
        return self.post(f"/api/v1{path}", body, "application/json", headers=token)

    def send(self, index, actions, *, game="game-one", variant="spider-1", deal="1", **more):
        batch = {"variant": variant, "deal": deal, "index": index, "actions": actions, **more}
        return self.post_json(f"/games/{game}/actions", batch)

    def game(self, game="game-one"):
        return self.get(f"/api/v1/games/{game}").json()


@pytest.fixture
def new_visitor(db):
    return Visitor


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def new_member(new_visitor):
    """As after a sign-up, but without its cost."""

    def make(name, email="", **options):
        member = new_visitor(**options)
        token = member.cookies["paciencia_guest"].value
        browser = hashlib.sha256(token.encode()).hexdigest()
        account = Account(player=Player.objects.create(), email=email, known_browsers=[browser])
        account.rename(name)
        account.set_password(PASSWORD)
        account.save()
        member.force_login(account)
        member.cookies["paciencia_account"] = account.tag
        return member

    return make


@pytest.fixture
def set_clock(monkeypatch):
    """Stops the server's clock at a time in UTC."""

    def stop_at(text):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{text}Z"))

    return stop_at


@pytest.fixture
def put_daily(db):
    """Makes deal 1 the Daily of a date, and gives the line that wins it."""

    def put(day, variant="spider-1"):
        line = winning_line(variant, 1)
        board = {"variant": variant, "date": date.fromisoformat(day), "line": " ".join(line)}
        DailyBoard.objects.create(deal="1", **board)
        return line

    return put


@pytest.fixture
def everything_stored(db):
    return lambda: [list(model.objects.values()) for model in (Player, StoredGame, ProvedDeal)]


@pytest.fixture
def http(site):
    """A client of the real server."""
    with httpx.Client(base_url=site.url, trust_env=False, timeout=20) as client:
        client.get("/api/v1/session")
        yield client
