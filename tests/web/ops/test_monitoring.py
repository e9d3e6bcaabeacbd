"""What the operator sees: health, metrics and the log."""

import logging
import sys

import pytest
from django.db import OperationalError, connection, transaction
from prometheus_client.parser import text_string_to_metric_families

from paciencia.pool import ProcessPool
from paciencia.web.http import admission
from paciencia.web.ops import logs, metrics
from tests.support.disk import full_disk

TOKEN = "a-token-for-the-metrics"
ADMITTED = {admission.ENVIRON_KEY: admission.Admission(site=None)}


def test_health_names_what_is_missing(client, db, monkeypatch):
    def health():
        response = client.get("/healthz")
        return response.status_code, response.json()["status"]

    def refuse(*_):
        raise OperationalError

    monkeypatch.setattr(ProcessPool, "alive", 1)
    assert health() == (200, "ok")
    with connection.execute_wrapper(refuse):
        assert health() == (503, "The database does not answer.")
    with full_disk(), transaction.atomic():
        assert health() == (503, "The database cannot be written. Its disk may be full.")
    monkeypatch.setattr(ProcessPool, "alive", 0)
    assert health() == (503, "No solver process is running.")


def test_metrics_are_closed_until_a_token_opens_them(client, db, settings):
    def status(offered):
        return client.get("/metrics", headers={"Authorization": offered}, **ADMITTED).status_code

    assert [status(it) for it in ("", "Bearer ", f"Bearer {TOKEN}")] == [404] * 3
    settings.METRICS_TOKEN = TOKEN
    assert [status(it) for it in ("", "Bearer \xe9", f"Bearer {TOKEN}")] == [401, 401, 200]


def test_metrics_count_by_route_and_hold_no_path(visitor, settings):
    settings.METRICS_TOKEN = TOKEN
    route = "/api/v1/games/<id>/actions"

    def scrape():
        text = visitor.get(
            "/metrics", headers={"Authorization": f"Bearer {TOKEN}"}, **ADMITTED
        ).text
        assert "game-one" not in text
        samples = (it for family in text_string_to_metric_families(text) for it in family.samples)
        return {(it.name, *it.labels.values()): it.value for it in samples}

    before = scrape()
    for index in (0, 0, 5):
        visitor.send(index, ["deal"])
    grown = {key: value - before.get(key, 0) for key, value in scrape().items()}
    assert grown["paciencia_requests_total", route, "200"] == 2
    assert grown["paciencia_requests_total", route, "409"] == 1
    assert grown["paciencia_request_seconds_count", route] == 3
    assert {("paciencia_workers_alive",), ("paciencia_jobs_waiting",)} <= set(grown)


def test_a_slow_request_is_logged_by_its_route(client, db, monkeypatch, caplog):
    monkeypatch.setattr(metrics, "SLOW_SECONDS", 0)
    client.get("/reset/MQ/hunter2")
    assert "A request for /reset/<uidb64>/<token> took" in caplog.text


def record(message, line=1, created=0.0, **more):
    fields = {"msg": message, "levelno": logging.ERROR, "lineno": line, "created": created}
    return logging.makeLogRecord({"name": "django.request"} | fields | more)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Internal Server Error: /reset/MQ/hunter2", "Error: /reset/"),
        ("No way to postgres://ana:hunter2@db:5432/cards", "@db:5432/cards"),
        ("No way to smtp+tls://ana@example.org:hunter2@mail:587", "@mail:587"),
        ("host=db password=hunter2 dbname=cards", "dbname=cards"),
        ("duplicate key\nDETAIL:  Key (session_key)=(hunter2) already exists.", "duplicate key"),
        ("The key is very-hunter2.", "The key is"),
    ],
)
def test_the_log_hides_secrets_in_messages_and_tracebacks(text, kept):
    try:
        raise ValueError(text)
    except ValueError:
        line = logs.RedactingFormatter(["", "very-hunter2"]).format(
            record(text, exc_info=sys.exc_info())
        )
    assert ("hunter2" in line, line.count(kept)) == (False, 2)


def test_a_refused_host_takes_one_line(client, db, caplog):
    assert client.get("/", headers={"Host": "cards.example"}).status_code == 400
    (entry,) = caplog.records
    entry.exc_text = None  # What pytest's own formatter has left there.
    (line,) = logs.RedactingFormatter().format(entry).splitlines()
    assert "cards.example" in line


def test_a_flood_of_one_error_drowns_no_other():
    passes = logs.RateLimitFilter().filter
    flood = [it for it in (record(f"Error {n}") for n in range(1000)) if passes(it)]
    assert len(flood) == 10
    assert "No more like this" in flood[-1].getMessage()
    assert passes(record("Another", line=2))
    assert passes(record("Error", created=60.0))
