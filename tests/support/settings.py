"""Django's settings for tests that call the site in their own process."""

import os
import tempfile

from tests.support import postgres

_data = tempfile.TemporaryDirectory(prefix="paciencia-tests-")
os.environ["PACIENCIA_DATA"] = _data.name
os.environ["DATABASE_URL"] = postgres.new_database_for_this_run()

from paciencia.web.settings import *  # noqa: E402, F403

SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # For speed.
STATIC_ROOT = _data.name
if not os.environ["DATABASE_URL"]:
    # On disk rather than in memory, so that threads meet the same locks as they do in service.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data.name}/test.sqlite3"}  # noqa: F405
