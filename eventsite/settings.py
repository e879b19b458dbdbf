"""Django's settings, from the environment. docs/deployment.md lists the variables."""

import os
import re
from urllib.parse import urlsplit

from eventsite import home, limits
from eventsite.errors import Refusal
from eventsite.postgres.cluster import Cluster
from eventsite.postgres.url import database_settings

DATA_FOLDER = home.data_folder()
SECRET_KEY = os.environ.get("EVENTSITE_SECRET_KEY") or home.secret_key()
DEBUG = False

# Read by numba and by NumPy's BLAS when they are imported. Steps run side by side, a process to a core.
os.environ.setdefault("NUMBA_CACHE_DIR", str(home.cache_folder("numba")))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

INSTALLED_APPS = [
    "django.contrib.postgres",
    "eventsite",
    "eventsite.accounts",
    "eventsite.broker",
    "eventsite.jobs",
    "corpora",
    "extraction",
    "annotation",
    "monitoring",
]
WSGI_APPLICATION = "eventsite.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

EMBEDDED_DATABASE = None if os.environ.get("DATABASE_URL") else Cluster(DATA_FOLDER)
DATABASE_URL = EMBEDDED_DATABASE.url() if EMBEDDED_DATABASE else os.environ["DATABASE_URL"]
DATABASES = {"default": {**database_settings(DATABASE_URL), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

# The `eventsite.jobs.plans.Plan` of each kind of job.
JOB_PLANS = {
    "import": "corpora.imports.job.ImportPlan",
    "run": "extraction.runs.plan.RunPlan",
    "dictionary": "extraction.runs.dictionary.DictionaryPlan",
}
# The module that knows the languages, and tells them apart.
LANGUAGE_REGISTRY = "extraction.languages.registry"
# What workers do by themselves, and the seconds between two rounds of each.
CHORES = {
    "extraction.updating.keeping_up.launch_due_updates": 0.25,
    "extraction.updating.keeping_up.delete_superseded_updates": 10,
    "monitoring.feeds.polling.poll_due_feeds": 1,
    "monitoring.alerts.sending.send_due_messages": 0.25,
}
# What `eventsite extract --corpus` does once before it exits, since there may be no worker.
PARTING_CHORES = ["monitoring.alerts.sending.send_due_messages"]
# Functions that are given each run as its events become a corpus's current ones, in the transaction that ends it.
CURRENT_RUN_LISTENERS = ["monitoring.alerts.recording.record_news"]
# The modules that keep something about documents. Each has `touched`, which counts that in a named tuple, and
# `forget_documents`. They are called in this order, just before documents are deleted.
DOCUMENT_KEEPERS = ["extraction.runs.forgetting", "annotation.forgetting", "monitoring.alerts.forgetting"]
# What people have decided of a run's events.
EVENT_DECISIONS = "annotation.decisions.decisions_on"
# Without a broker of its own, Celery's messages go through the database.
BROKER_URL = os.environ.get("CELERY_BROKER_URL", "")
# Seconds without a heartbeat after which a step is given to another worker.
HEARTBEAT_TIMEOUT = float(os.environ.get("EVENTSITE_HEARTBEAT_TIMEOUT", 20))

# The address at which people reach the site through a reverse proxy.
PUBLIC_URL = os.environ.get("EVENTSITE_URL", "").rstrip("/")
if PUBLIC_URL and not re.fullmatch(r"https?://[^/]+", PUBLIC_URL):
    raise Refusal("EVENTSITE_URL must look like https://events.example.org, with no path.")
PROXY_ADDRESS = os.environ.get("EVENTSITE_PROXY", "127.0.0.1" if PUBLIC_URL else "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # No `preload`: it consents to a list that browsers ship with, which takes months to leave.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FORM_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = limits.FILES_PER_REQUEST

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": os.environ.get("EVENTSITE_LOG_LEVEL", "WARNING").upper()},
    # A 404 or a short queue of requests is no news.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

from eventsite.settings_web import *  # noqa: E402, F403

INSTALLED_APPS += WEB_APPS  # noqa: F405
