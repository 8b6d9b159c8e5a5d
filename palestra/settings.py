"""Django's settings. Whatever an operator may change comes from a `PALESTRA_` variable."""

import sys
from pathlib import Path
from typing import Any

from palestra.hosting import data_folder, database, environment, listening
from palestra.hosting.sharing import addresses

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package. A checkout keeps them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

HOST = listening.host()
PROXIES = listening.proxies(HOST)
PORT = environment.port()
PROCESSES = environment.processes()
SITE = environment.site()
# What links in mail, feeds and webhooks begin with.
ORIGIN = SITE.origin if SITE else f"http://{HOST.name}:{PORT}"
WEBHOOK_HOSTS = environment.webhook_hosts()
WEBHOOK_SCHEMES = ["https"]
WEBHOOK_TIMEOUT = 5
PUSH_HOSTS = environment.push_hosts()
PUSH_SCHEMES = ["https"]
PUSH_TIMEOUT = 5
OPEN_SIGNUP = environment.open_signup()
ARENA = environment.arena_is_open()
LIMITS = environment.limits()
PICTURE_QUOTA = environment.picture_quota()
MAIL_SERVER = environment.mail_server()
DEFAULT_FROM_EMAIL = environment.sender(SITE.host if SITE else "localhost")
REDIS_URL = addresses.redis_url()
BUCKET = addresses.bucket()
DATA = data_folder.prepare()
SECRET_KEY = data_folder.secret_key(DATA)

DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if HOST.name not in ALLOWED_HOSTS:
    ALLOWED_HOSTS.append(HOST.name)
if SITE:
    ALLOWED_HOSTS.append(SITE.host)
    CSRF_TRUSTED_ORIGINS = [SITE.origin]
if SITE and SITE.secure:
    # The server speaks plain HTTP, so an https address means one proxy in front of it.
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SITE.origin.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"

INSTALLED_APPS = [
    "palestra",
    "palestra.api",
    "palestra.search",
    "palestra.transfer",
    "palestra.arena",
    "palestra.operator",
    "palestra.reports",
    "palestra.hosting.backups",
    "combat",
    "warriors",
    "campaigns",
    "campaigns.accounts",
    "campaigns.jobs",
    "campaigns.lore",
    "campaigns.notes",
    "campaigns.notices",
    "campaigns.pictures",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "palestra.hosting.health.health_check_middleware",
    "palestra.hosting.proxies.proxies_middleware",
    "palestra.hosting.nul_characters.strip_nul_middleware",
    "palestra.api.middleware.api_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.accounts.middleware.preferences",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "palestra.home.header.count_in_news",
    # These four turn requests away, and the page that says so needs the user and the language from above.
    "palestra.hosting.request_size.request_size_middleware",
    "palestra.hosting.double_sends.double_sends_middleware",
    "palestra.hosting.rate_limit.RateLimitMiddleware",
    "django.middleware.common.CommonMiddleware",
    "palestra.hosting.pinned_host.PinnedHostMiddleware",
]
ROOT_URLCONF = "palestra.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["campaigns.web.jinja"],
            "libraries": {"memo": "palestra.compat.memo_tag"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "palestra.home.header.waiting",
                "palestra.accounts.admission.signup_context",
                "palestra.arena.context.arena_context",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "palestra.templating.environment.environment"},
    },
]
FORM_RENDERER = "campaigns.web.form_rendering.FormRenderer"
# The kinds of long work that a page may leave to the worker.
JOBS = {
    "backup": "palestra.operator.services.backups.BACKUP",
    "campaign_zip": "palestra.exports.services.CAMPAIGN_ZIP",
    "campaign_export": "palestra.transfer.services.CAMPAIGN_EXPORT",
    "campaign_import": "palestra.transfer.services.CAMPAIGN_IMPORT",
}
# The function that gives the number on the app's icon.
WAITING_COUNT = "palestra.home.selectors.waiting_count"
# For each model whose prose may hold pictures, the function that yields the rows that a viewer may read.
PICTURE_APPEARANCES = {
    "campaigns.ScenePost": "campaigns.pictures.selectors.scene_posts",
    "combat.Post": "combat.fights.selectors.pictures.fight_posts",
    "lore.Revision": "campaigns.lore.selectors.revisions_with_pictures",
}

DATABASES = {"default": database.from_environment(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES: dict[str, dict[str, Any]] = {
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 2500},
    },
    # On disk, so that every process counts toward the same limits on signing up and in.
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA / "cache",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
    "rate_limits": {
        "BACKEND": "palestra.hosting.counter_cache.CounterCache",
        "LOCATION": DATA / "cache" / "rate_limits",
        "SHARDS": 1,
    },
    "seen": {
        "BACKEND": "palestra.hosting.counter_cache.CounterCache",
        "LOCATION": DATA / "cache" / "seen",
        "SHARDS": 1,
        "TIMEOUT": 7 * 24 * 60 * 60,
    },
    "receipts": {
        "BACKEND": "palestra.hosting.counter_cache.CounterCache",
        "LOCATION": DATA / "cache" / "receipts",
        "SHARDS": 1,
        "TIMEOUT": 7 * 24 * 60 * 60,
    },
}
CACHES["mail"] = CACHES["default"]
if REDIS_URL:
    CACHES = addresses.caches_in_redis(REDIS_URL, CACHES)
RATELIMIT_USE_CACHE = "rate_limits"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["campaigns.accounts.sessions.Backend"]
SESSION_ENGINE = "campaigns.accounts.sessions"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "palestra.accounts.admission.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
# A whole club may share one address. Guessing is slowed by the limits on each account ("key").
ACCOUNT_RATE_LIMITS = {
    "signup": f"{LIMITS['sign-ups']}/m/ip",
    "login": f"{LIMITS['sign-ins']}/m/ip",
    "login_failed": "100/m/ip,10/5m/key",
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "100/m/ip",
    "change_password": "20/m/user",
    "manage_email": "30/m/user",
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [
    {"NAME": "campaigns.accounts.passwords.MaximumLengthValidator"},
    {"NAME": "palestra.api.passwords.TokenRevoker"},
]

EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if MAIL_SERVER:
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    EMAIL_HOST, EMAIL_PORT = MAIL_SERVER.host, MAIL_SERVER.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = MAIL_SERVER.user, MAIL_SERVER.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = MAIL_SERVER.starttls, MAIL_SERVER.ssl
    EMAIL_TIMEOUT = 10

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if BUCKET:
    STORAGES["default"] = addresses.storage_in(BUCKET, "uploads")
    STORAGES["jobs"] = addresses.storage_in(BUCKET, "jobs")
# Only `serve` collects static files. Everything else reads the sources, so it never meets a stale copy.
if sys.argv[1:2] == ["serve"]:
    STATIC_ROOT = DATA / "static"
    STORAGES["staticfiles"] = {"BACKEND": "palestra.hosting.static_files.MinifiedStorage"}
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

# `serve` starts its worker and its web server together, and the worker may be the slower.
SECONDS_FOR_WORKER_TO_START = 30 if sys.argv[1:2] == ["serve"] else 0

MEDIA_ROOT = DATA / "uploads"
MEDIA_URL = "/uploads/"
# Far above what any form accepts, so that a form's own message usually comes first.
UPLOAD_LIMIT = DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "dated": {
            "class": "palestra.hosting.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every 4xx, with its path, and a path may contain an invitation or a reset key.
    "loggers": {"django": {"level": "ERROR"}, "django.server": {"level": "INFO"}},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
