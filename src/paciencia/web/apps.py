from django.apps import AppConfig
from django.conf import settings

from paciencia.web.services import Services


class SiteConfig(AppConfig):
    name = "paciencia.web"
    label = "paciencia"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # These need models, which cannot be imported any earlier.
        from paciencia.web.coach.searches import Searches
        from paciencia.web.daily.boards import DailyQueue
        from paciencia.web.jobs.compiler import Compiler
        from paciencia.web.jobs.scheduler import Scheduler, in_turn, low_priority
        from paciencia.web.jobs.workers import new_pool
        from paciencia.web.ops.expiry import Sweep, TrustedClock
        from paciencia.web.play.deal_pool import restock
        from paciencia.web.play.store import grade_next

        workers, daily_queue = new_pool(), DailyQueue()
        sweep = Sweep(TrustedClock(settings.DATA_DIR.clock))
        can_wait = low_priority(in_turn(restock, grade_next))
        scheduler = Scheduler(workers, daily_queue.deal_next, sweep, can_wait)
        compiler = Compiler(scheduler.wake)
        self.services = Services(workers, Searches(workers), daily_queue, scheduler, compiler)
