"""`/metrics`, for Prometheus. Each server counts for itself, and only a token opens it."""

import logging
import time
from collections.abc import Iterator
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
from paciencia.web.http.admission import ENVIRON_KEY
from paciencia.web.http.middleware import Handler

SLOW_SECONDS: Final = 2
_METER_KEY: Final = "paciencia.meter"

logger = logging.getLogger(__name__)


class RequestMeter:
    """Middleware. It counts by route and never by path: paths hold secrets, and have no end."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        self.requests = prometheus.Counter(
            "paciencia_requests", "Requests answered.", ["route", "status"], registry=None
        )
        self.seconds = prometheus.Histogram(
            "paciencia_request_seconds",
            "Time to answer, without any wait for its turn.",
            ["route"],
            buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
            registry=None,
        )
        # Finding a label costs more than counting does.
        self._requests_of, self._seconds_of = (
            cache(self.requests.labels),
            cache(self.seconds.labels),
        )

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META[_METER_KEY] = self
        began = time.perf_counter()
        response = self._get_response(request)
        seconds = time.perf_counter() - began
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        self._requests_of(route, response.status_code).inc()
        self._seconds_of(route).observe(seconds)
        if seconds > SLOW_SECONDS:
            logger.warning("A request for %s took %.1f s.", route, seconds)
        return response


class _Metrics(Collector):
    """The load is read when it is asked for, so it costs nothing in between."""

    def __init__(self, request: HttpRequest) -> None:
        self._meter, self._admission = request.META[_METER_KEY], request.META[ENVIRON_KEY]

    def collect(self) -> Iterator[Metric]:
        workers, admission = services.current().workers, self._admission
        for collector in (prometheus.REGISTRY, self._meter.requests, self._meter.seconds):
            yield from collector.collect()
        yield GaugeMetricFamily("paciencia_requests_waiting", "For their turn.", admission.waiting)
        yield CounterMetricFamily("paciencia_requests_shed", "Past capacity.", admission.shed)
        yield GaugeMetricFamily("paciencia_workers_alive", "Solver processes.", workers.alive)
        yield GaugeMetricFamily("paciencia_workers_busy", "Those at work.", workers.busy)
        yield GaugeMetricFamily("paciencia_jobs_waiting", "For a worker.", workers.waiting)
        yield CounterMetricFamily("paciencia_workers_replaced", "Dead or hung.", workers.lost)


@require_safe
@cache_control(no_store=True)
def report(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = prometheus.generate_latest(_Metrics(request))
    return HttpResponse(text, content_type=prometheus.CONTENT_TYPE_LATEST)
