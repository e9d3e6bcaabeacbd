"""Django's settings. `paciencia serve` hands its options over in the environment."""

from pathlib import Path

import environ

from paciencia.web import database, limits
from paciencia.web.datadir import DataDir, default_data_dir
from paciencia.web.release import release_id

_env = environ.Env()
_data = DataDir(Path(_env.str("PACIENCIA_DATA", default=str(default_data_dir()))))

DEBUG = False
SECRET_KEY = _data.secret_key()
ALLOWED_HOSTS = _env.list("PACIENCIA_HOSTS", default=["localhost"])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "paciencia.web",
]
ROOT_URLCONF = "paciencia.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "paciencia.web.middleware.content_security_policy",
    "django.middleware.common.CommonMiddleware",
    "paciencia.web.middleware.refuse_large_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "paciencia.web.middleware.name_the_account",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "paciencia.web.owners.template_context",
            ]
        },
    }
]
CSRF_FAILURE_VIEW = "paciencia.web.pages.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "paciencia.Account"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    {
        "NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name", "email"]},
    },
]
LOGIN_URL = "log-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 400 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 2 * 3600
SIGN_UPS_OPEN = _env.bool("PACIENCIA_SIGN_UPS", default=True)

PUBLIC_URL = _env.str("PACIENCIA_URL", default="").rstrip("/")
SENDS_MAIL = bool(_env.str("PACIENCIA_MAIL_URL", default=""))
if SENDS_MAIL:
    vars().update(_env.email_url("PACIENCIA_MAIL_URL"))
    DEFAULT_FROM_EMAIL = _env.str("PACIENCIA_MAIL_FROM")
    EMAIL_TIMEOUT = 10

DATABASES = {"default": database.configuration(_data)}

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
