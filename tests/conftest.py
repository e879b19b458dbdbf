"""Fixtures for every test: a real PostgreSQL, and on request a real worker and a real browser."""

import contextlib
import shutil

import hypothesis
import psycopg
import pytest
from django.conf import settings
from django.db import connection

from eventsite.postgres import sharing
from tests.processes import start_eventsite

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this before it creates the test database, and lets go of it after dropping that."""
    with sharing.running(settings.EMBEDDED_DATABASE):
        with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
            # Nothing here has to outlive a power cut.
            server.execute("ALTER SYSTEM SET fsync = off")
            server.execute("SELECT pg_reload_conf()")
        yield


@pytest.fixture
def database_url(transactional_db):
    """The test database, for another process to use as DATABASE_URL."""
    return settings.EMBEDDED_DATABASE.url(connection.settings_dict["NAME"])


@pytest.fixture
def start_worker(database_url):
    """start_worker(*options, **environment) starts `eventsite worker` on the test database until the test ends."""
    with contextlib.ExitStack() as workers:
        yield lambda *options, **variables: workers.enter_context(
            start_eventsite("worker", "--concurrency=1", *options, DATABASE_URL=database_url, **variables)
        )


@pytest.fixture
def worker(start_worker):
    return start_worker()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not found:
        pytest.skip("Browser tests need Chromium on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django would mistake for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=found, args=CHROMIUM_FLAGS, timeout=120_000)


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """open_page(user=None, **context options) gives a page with cookies of its own, logged in as that user.

    It takes addresses such as "/corpora/". An uncaught JavaScript error fails the test.
    """
    from django.test import Client
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    contexts, errors = [], []

    def open_one(user=None, **options):
        context = browser.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda problem: errors.append(str(problem.error)))
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(open_page):
    return open_page()
