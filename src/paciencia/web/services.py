"""This web process's one set of solver workers, and the things that use it."""

from django.conf import settings

from paciencia.web.coach.searches import Searches
from paciencia.web.daily import boards
from paciencia.web.jobs import scheduler
from paciencia.web.jobs.workers import new_pool
from paciencia.web.ops import expiry
from paciencia.web.play import deal_pool

workers = new_pool()
searches = Searches(workers)


def start() -> None:
    workers.start()
    sweep = expiry.Sweep(expiry.TrustedClock(settings.DATA_DIR.clock))
    scheduler.start(workers, boards.deal_next, sweep, scheduler.giving_way(deal_pool.restock))
