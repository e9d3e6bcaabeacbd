"""The web process, which Granian starts for `paciencia serve`."""

import gc
import logging
import signal
from typing import TYPE_CHECKING

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from paciencia.processes import exit_with_parent
from paciencia.web import services
from paciencia.web.db import database
from paciencia.web.http import errors

if TYPE_CHECKING:
    from paciencia.web.http.admission import Admission


def start() -> "Admission":
    exit_with_parent()
    # Until Granian sets its own handler. The workers inherit this, so an early Ctrl-C is quiet.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    application = get_wsgi_application()
    for handler in logging.root.handlers:
        handler.addFilter(errors.shorten_database_errors)
    # Models cannot be imported until Django is set up.
    from paciencia.web.http.admission import Admission
    from paciencia.web.http.group_commit import GroupCommit

    services.current().workers.start()
    services.current().compiler.start()
    services.current().scheduler.start()
    reverse("home")  # Loads the views now, rather than in the first visitor's time.
    # A long record makes enough tuples to set off a full collection. Spare it all of Django.
    gc.freeze()
    # PostgreSQL has many writers at once, and groups their commits itself.
    return Admission(application, None if database.is_shared() else GroupCommit(application))
