"""The objects of which a web process has one. `apps` makes them, and `asgi` starts them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.apps import apps

if TYPE_CHECKING:
    from paciencia.pool import ProcessPool
    from paciencia.web.coach.searches import Searches
    from paciencia.web.daily.boards import DailyQueue
    from paciencia.web.jobs.compiler import Compiler
    from paciencia.web.jobs.scheduler import Scheduler


@dataclass(slots=True)
class Services:
    workers: ProcessPool
    searches: Searches
    daily_queue: DailyQueue
    scheduler: Scheduler
    compiler: Compiler


def current() -> Services:
    services: Services = apps.get_app_config("paciencia").services  # type: ignore[attr-defined]
    return services
