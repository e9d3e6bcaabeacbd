"""Django's settings for tests that call the site in their own process."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="paciencia-tests-")
os.environ["PACIENCIA_DATA"] = _data.name

from paciencia.web.settings import *  # noqa: E402, F403

SECRET_KEY = "for tests only"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # For speed.
STATIC_ROOT = _data.name
# On disk rather than in memory, so that threads meet the same locks as they do in service.
DATABASES["default"]["TEST"] = {"NAME": f"{_data.name}/test.sqlite3"}  # noqa: F405
