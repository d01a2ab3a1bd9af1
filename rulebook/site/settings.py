"""Settings, from the environment. docs/hosting.md describes each variable."""

import os
import secrets
import sys
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

from rulebook.site.network import site_address
from rulebook.site.secret import secret_key


def _switch(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in ("1", "true", "yes", "on")


def hash_of(*packages: str) -> str:
    """One for all their static files, so that scripts and styles can name each other plainly."""
    found = (file for name in packages for file in Path(f"{files(name)}/static").rglob("*.*"))
    contents = sorted(file.name.encode() + sha256(file.read_bytes()).digest() for file in found)
    return sha256(b"".join(contents)).hexdigest()[:12]


PACKAGE = Path(__file__).resolve().parent.parent
RULEBOOK_CONTENT = PACKAGE
DATA_DIR = Path(
    os.environ.get("RULEBOOK_DATA_DIR") or platformdirs.user_data_dir("parlour-rulebook", False)
).expanduser()

DEBUG = _switch("RULEBOOK_DEBUG")
try:
    SECRET_KEY = secret_key(DATA_DIR)
except OSError:  # For commands that store nothing. The site itself will not start.
    SECRET_KEY = secrets.token_urlsafe(50)
_hosts = os.environ.get("RULEBOOK_HOSTS", "").lower().replace(",", " ").split()
try:
    RULEBOOK_HOSTS = dict(map(site_address, _hosts))  # Each name, and any port that came with it.
except ValueError as error:
    sys.exit(f"RULEBOOK_HOSTS: {error}")
ALLOWED_HOSTS = [*RULEBOOK_HOSTS, "localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "rulebook",
    "play",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "rulebook.views.proxy.NeedsScheme",
    "django.middleware.security.SecurityMiddleware",
    "rulebook.site.static_files.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rulebook.views.limits.Limits",
    "rulebook.views.links.MendLinks",
    "django.middleware.common.CommonMiddleware",
    "play.web.visitor.keep_visitors",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "rulebook.site.urls"
WSGI_APPLICATION = "rulebook.site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has the templates inside the package; a checkout has them beside it.
        "DIRS": [] if (PACKAGE / "templates").is_dir() else [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "rulebook.views.common.site",
                "play.game.welcome.context",
            ]
        },
    }
]

_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "games.sqlite3",
}
if _url := os.environ.get("DATABASE_URL"):
    try:
        _database = dict(dj_database_url.parse(_url))
    except ValueError:
        sys.exit(
            "DATABASE_URL is not a database address, such as postgres://USER:PASSWORD@HOST/NAME."
        )
if "sqlite" in _database["ENGINE"]:
    # A transaction takes the lock as it begins, and locks.py does the waiting.
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 0}
elif _database["ENGINE"] == "django.db.backends.postgresql":
    _database["ENGINE"] = "rulebook.site.postgresql"
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
RULEBOOK_CLEARS = True  # Whether requests set off play/storage/clearing.py.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rendered pages, and /healthz. Nothing about a visitor is ever kept in a process.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 400},
    }
}

STATIC_URL = f"/static/{hash_of('rulebook', 'play', 'django_htmx')}/"
WHITENOISE_USE_FINDERS = True  # So a host has nothing to collect.
if not DEBUG:
    WHITENOISE_IMMUTABLE_FILE_TEST = STATIC_URL

USE_I18N = False
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024  # A form may spell a record's byte as three.
DATA_UPLOAD_MAX_NUMBER_FILES = 1
CSRF_FAILURE_VIEW = "rulebook.views.proxy.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        **{
            f"{kind}-src": ["'self'"]
            for kind in ("script", "style", "img", "font", "connect", "frame")
        },
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

RULEBOOK_HTTPS = _switch("RULEBOOK_HTTPS") or any(host.startswith("https://") for host in _hosts)
if RULEBOOK_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^static/"]  # The page of NeedsScheme has styles.
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for includeSubDomains and preload, which would bind names that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "rulebook.site.logs.PlainFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits its turn.
    },
}
