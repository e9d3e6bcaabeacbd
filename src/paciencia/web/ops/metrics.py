"""`/metrics`, for Prometheus. Each server counts for itself, and only a token opens it."""

import logging
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Final

import prometheus_client as prometheus
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from paciencia.web import services
from paciencia.web.http import admission as gate
from paciencia.web.http.middleware import Handler

SLOW_SECONDS: Final = 2

logger = logging.getLogger(__name__)

prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
_requests = prometheus.Counter("paciencia_requests", "Requests answered.", ["route", "status"])
_seconds = prometheus.Histogram(
    "paciencia_request_seconds",
    "Time to answer, without any wait for its turn.",
    ["route"],
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)


class _Load(Collector):
    """Read when it is asked for, so it costs nothing in between."""

    def __init__(self, admission: gate.Admission) -> None:
        self._admission = admission

    def collect(self) -> Iterator[Metric]:
        workers, admission = services.workers, self._admission
        yield from prometheus.REGISTRY.collect()
        waiting = admission.threads.waiting
        yield GaugeMetricFamily("paciencia_requests_waiting", "For their turn.", waiting)
        yield CounterMetricFamily("paciencia_requests_shed", "Past capacity.", admission.shed)
        yield GaugeMetricFamily("paciencia_workers_alive", "Solver processes.", workers.alive)
        yield GaugeMetricFamily("paciencia_workers_busy", "Those at work.", workers.busy)
        yield GaugeMetricFamily("paciencia_jobs_waiting", "For a worker.", workers.waiting)
        yield CounterMetricFamily("paciencia_workers_replaced", "Dead or hung.", workers.lost)


def measure(get_response: Handler) -> Handler:
    """By route and never by path: paths hold secrets, and there is no end of them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - began
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        count, observe = _meters(route, response.status_code)
        count()
        observe(seconds)
        if seconds > SLOW_SECONDS:
            logger.warning("A request for %s took %.1f s.", route, seconds)
        return response

    return middleware


@cache
def _meters(route: str, status: int) -> tuple[Callable[[], None], Callable[[float], None]]:
    return _requests.labels(route, status).inc, _seconds.labels(route).observe


@require_safe
@cache_control(no_store=True)
def report(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = prometheus.generate_latest(_Load(request.META[gate.ENVIRON_KEY]))
    return HttpResponse(text, content_type=prometheus.CONTENT_TYPE_LATEST)
