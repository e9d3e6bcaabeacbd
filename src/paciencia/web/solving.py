"""This web process's one set of solver workers, and the things that use it."""

from paciencia.processes import usable_cores
from paciencia.web import chores, expiry, shelf
from paciencia.web.daily import boards
from paciencia.web.searches import Searches
from paciencia.web.workers import Workers

# At least two, because the chores may hold one. Beyond four, memory runs out before demand does.
workers = Workers(count=max(2, min(4, usable_cores() - 1)))
searches = Searches(workers)


def start() -> None:
    workers.start()
    chores.start(workers, boards.deal_next, expiry.sweep, chores.giving_way(shelf.restock))
