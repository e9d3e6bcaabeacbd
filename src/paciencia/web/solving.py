"""This web process's one set of solver workers, and the things that use it."""

from django.conf import settings

from paciencia.web import chores, expiry, shelf
from paciencia.web.daily import boards
from paciencia.web.searches import Searches
from paciencia.web.workers import new_pool

workers = new_pool()
searches = Searches(workers)


def start() -> None:
    workers.start()
    sweep = expiry.Sweep(expiry.TrustedClock(settings.DATA_DIR.clock))
    chores.start(workers, boards.deal_next, sweep, chores.giving_way(shelf.restock))
