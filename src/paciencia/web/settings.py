"""Django's settings. `paciencia serve` hands its options over in the environment."""

from pathlib import Path

import environ

from paciencia.web import limits
from paciencia.web.datadir import DataDir, default_data_dir
from paciencia.web.release import release_id

_env = environ.Env()
_data = DataDir(Path(_env.str("PACIENCIA_DATA", default=str(default_data_dir()))))

DEBUG = False
SECRET_KEY = _data.secret_key()
ALLOWED_HOSTS = _env.list("PACIENCIA_HOSTS", default=["localhost"])

INSTALLED_APPS = ["django.contrib.staticfiles", "paciencia.web"]
ROOT_URLCONF = "paciencia.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "paciencia.web.middleware.content_security_policy",
    "django.middleware.common.CommonMiddleware",
    "paciencia.web.middleware.refuse_large_requests",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
TIME_ZONE = "UTC"
USE_I18N = False

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _data.database,
        # Opening SQLite costs more than a whole request does.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            # A transaction that begins as a reader fails at once, rather than waiting, when it
            # comes to write after another has.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
}

# The prefix changes with each release, so old and new files can never mix, and browsers may keep
# every one of them for ever.
STATIC_URL = f"/static/{release_id()}/"
STATIC_ROOT = _data.static
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}
WHITENOISE_IMMUTABLE_FILE_TEST = "."
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django warns of every 4xx, and a 409 or a 429 is this site working as it should.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
