"""Take the pictures in docs/images/ of the demo, in Chromium: python -m benchmarks.screenshots"""

import shutil
import threading
from pathlib import Path

import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.test import Client
from django.urls import reverse
from playwright.sync_api import sync_playwright

import benchmarks.product  # noqa: F401 (it makes the site)
from eventsite.first_account import first_account
from eventsite.jobs.local import complete
from eventsite.jobs.services import without_workers
from extraction.models import Run

FOLDER = Path(__file__).parents[1] / "docs" / "images"
# One font for both languages, so that the pictures do not depend on the machine's own.
FONT = ':root { --sans: "Noto Sans CJK SC", sans-serif; }'


def demo_pages() -> dict[str, str]:
    with without_workers():
        call_command("demo", verbosity=0)
        runs = {run.method: run for run in Run.objects.all()}
        for run in runs.values():
            complete(run.job)
    posts, news = runs["tweets"], runs["news"]
    placed = posts.events.exclude(entity="").exclude(location="").earliest("rank")
    return {
        "events": reverse("events", args=[posts.pk]),
        "event": reverse("event", args=[placed.pk]),
        "news": reverse("event", args=[news.events.earliest("-size", "rank").pk]),
        "map": reverse("events-map", args=[posts.pk]),
        "judging": reverse("judge-event", args=[placed.pk]),
    }


def session_cookie() -> dict[str, str]:
    client = Client()
    client.force_login(first_account())
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.cookies[settings.SESSION_COOKIE_NAME].value}


def main() -> None:
    pages, cookie = demo_pages(), session_cookie()
    server = waitress.create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    site = f"http://127.0.0.1:{server.effective_port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1200, "height": 840}, bypass_csp=True)
        context.add_cookies([{**cookie, "url": site}])
        page = context.new_page()
        for name, address in pages.items():
            page.goto(site + address, wait_until="networkidle")
            page.add_style_tag(content=FONT)
            page.screenshot(path=FOLDER / f"{name}.png")
            print(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
