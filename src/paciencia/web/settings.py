"""Django's settings. `paciencia serve` hands its options over in the environment."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.utils.translation import to_language

from paciencia.web import limits
from paciencia.web.db import database
from paciencia.web.db.datadir import DataDir, default_data_dir
from paciencia.web.ops.options import read_proxies
from paciencia.web.release import release_id

_env = environ.Env()
DATA_DIR = DataDir(Path(_env.str("PACIENCIA_DATA", default=str(default_data_dir()))))

DEBUG = False
SECRET_KEY = DATA_DIR.secret_key()
ALLOWED_HOSTS = _env.list("PACIENCIA_HOSTS", default=["localhost"])

PUBLIC_URL = _env.str("PACIENCIA_URL", default="").rstrip("/")
PROXIES = read_proxies(_env.str("PACIENCIA_PROXY", default=""))
# Not by `_env`, which would take a token that begins with $ for the name of another variable.
METRICS_TOKEN = os.environ.get("PACIENCIA_METRICS_TOKEN", "")
_public = urlsplit(PUBLIC_URL)
if _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc.lower()}"]  # Host may lack a port.
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # Monitors ask each server directly.
    # Browsers' preload lists, which are hard to leave, take only sites that ask for a whole year.
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "paciencia.web",
]
ROOT_URLCONF = "paciencia.web.urls"
MIDDLEWARE = [
    "paciencia.web.ops.metrics.RequestMeter",
    "paciencia.web.http.proxy.forwarded_headers",
    "paciencia.web.http.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.common.CommonMiddleware",
    "paciencia.web.http.middleware.refuse_large_requests",
    "paciencia.web.http.middleware.drop_escaped_cookies",
    "paciencia.web.play.middleware.SyncShortcut",
    "paciencia.web.accounts.middleware.RepeatedForms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "paciencia.web.http.middleware.account_cookie",
    "paciencia.web.http.language.in_players_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "paciencia.web.players.owners.template_context",
            ],
        },
    }
]
CSRF_FAILURE_VIEW = "paciencia.web.http.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
# Named here, so that ours come before the admin's, which has its own word for "Home".
LOCALE_PATHS = [Path(__file__).with_name("locale")]
_catalogues = sorted(LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo"))
_codes = [LANGUAGE_CODE, *(to_language(it.parents[1].name) for it in _catalogues)]
LANGUAGES = [(code, code) for code in _codes]  # Each catalogue has its language's name.
LANGUAGE_COOKIE_NAME = "paciencia_language"
FORMAT_MODULE_PATH = "paciencia.web.formats"

AUTH_USER_MODEL = "paciencia.Account"
SESSION_ENGINE = "paciencia.web.logins"
AUTHENTICATION_BACKENDS = ["paciencia.web.logins.Backend"]
PASSWORD_HASHERS = ["paciencia.web.accounts.hashing.Hasher"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    {"NAME": "paciencia.web.accounts.validators.UnlikeNameOrEmail"},
]
LOGIN_URL = "log-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 400 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 2 * 3600
SIGN_UPS_OPEN = _env.bool("PACIENCIA_SIGN_UPS", default=True)

SENDS_MAIL = bool(_env.str("PACIENCIA_MAIL_URL", default=""))
if SENDS_MAIL:
    vars().update(_env.email_url("PACIENCIA_MAIL_URL"))
    DEFAULT_FROM_EMAIL = _env.str("PACIENCIA_MAIL_FROM")
    EMAIL_TIMEOUT = 10

DATABASES = {"default": database.configuration(DATA_DIR)}

# The prefix changes with each release, so old and new files can never mix, and browsers may keep
# every one of them for ever.
STATIC_URL = f"/static/{release_id()}/"
STATIC_ROOT = DATA_DIR.static
STORAGES = {"staticfiles": {"BACKEND": "paciencia.web.ops.storage.StaticFiles"}}
WHITENOISE_IMMUTABLE_FILE_TEST = "."
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "()": "paciencia.web.ops.logs.RedactingFormatter",
            "secrets": [SECRET_KEY, METRICS_TOKEN],
        }
    },
    "filters": {"rate_limit": {"()": "paciencia.web.ops.logs.RateLimitFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["rate_limit"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "paciencia": {"level": "INFO"},
        # Django warns of every 4xx, and a 409 or a 429 is this site working as it should.
        "django": {"handlers": [], "level": "ERROR"},
        # These name the cause when a proxy is set up wrongly.
        "django.security.csrf": {"level": "WARNING"},
    },
}
