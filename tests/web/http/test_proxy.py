"""Who can reach the server, and whose word is taken for a request's address and scheme."""

import psutil
import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from paciencia.web.http.proxy import forwarded_headers
from paciencia.web.ops.options import read_proxies
from tests.support.command import paciencia

PROXIES = "127.0.0.1, 10.0.0.0/8"


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address", "is_secure"),
    [
        ("", "127.0.0.1", "192.0.2.7", "127.0.0.1", False),
        (PROXIES, "192.0.2.9", "192.0.2.7", "192.0.2.9", False),
        (PROXIES, "127.0.0.1", "192.0.2.7", "192.0.2.7", True),
        (PROXIES, "::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1", True),
        (PROXIES, "127.0.0.1", "198.51.100.1, 192.0.2.7,10.1.2.3", "192.0.2.7", True),
        (PROXIES, "127.0.0.1", "10.9.9.9", "10.9.9.9", True),
        (PROXIES, "127.0.0.1", "192.0.2.7, unknown", "127.0.0.1", True),
        (PROXIES, "127.0.0.1", "", "127.0.0.1", True),
    ],
)
def test_only_a_named_proxy_is_believed(settings, proxies, peer, forwarded, address, is_secure):
    settings.PROXIES = read_proxies(proxies)
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = RequestFactory().get("/", headers=headers, REMOTE_ADDR=peer)
    forwarded_headers(lambda _: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (address, is_secure)


def test_it_listens_on_loopback_unless_told_otherwise(site):
    server = psutil.Process(site.process.pid)
    sockets = (it for part in [server, *server.children()] for it in part.net_connections("tcp"))
    assert {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_the_log_names_a_proxy_that_was_left_out(client, db, caplog):
    client.get("/privacy", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="10.0.0.2")
    assert "from 10.0.0.2, which --proxy does not name" in caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--url https://cards.example.org", "needs --proxy"),
        ("--url https://ana:secret@cards.example.org --proxy ::1", "--url must be"),
        ("--url https://cards.example.org/games --proxy ::1", "--url must be"),
        ("--proxy 127.0.0.1", "needs --url"),
        ("--url https://cards.example.org --proxy nginx", "'nginx' does not appear to be"),
        ("--metrics-token secret", "16 or more"),
    ],
)
def test_options_that_cannot_work_stop_the_start(tmp_path, options, cause):
    result = paciencia(f"serve --port 0 {options} --data", tmp_path)
    assert (result.exit_code, cause in result.output, "secret" in result.output) == (2, True, False)
