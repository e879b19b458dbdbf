"""Time every page and API list, text search and exports, on a million tweets and on the events of 20,000 articles.

python -m benchmarks.pages DATA_FOLDER
"""

import re
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import psutil
import requests
from django.conf import settings
from django.test import Client
from django.urls import URLResolver, get_resolver

from benchmarks import product
from benchmarks.inputs import rows_in, saved, tenfold
from benchmarks.measuring import command, gigabytes, running
from eventsite.accounts.services import create_token
from eventsite.first_account import first_account
from extraction.exploring.selection import Selection
from extraction.models import Run

REQUESTS = 20
SHOWN = 5


def routes(patterns: list[Any], prefix: str = "/") -> Iterator[str]:
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def addresses(run: Run) -> list[str]:
    """Every route that this run can fill in, with its largest event, and then lists sorted and filtered."""
    event = run.events.exclude(**{run.shape.parties[0]: ""}).order_by("-size", "rank")[0]
    known = {
        "corpus_id": run.corpus_id,
        "run_id": run.pk,
        "job_id": run.job_id,
        "event_id": event.pk,
        "document_id": event.mentions.values_list("document", flat=True)[0],
    }
    filled = [
        re.sub(r"<\w+:(\w+)>", lambda part: str(known.get(part[1], part[0])), route)
        for route in routes(get_resolver().url_patterns)
    ]
    first_party = getattr(event, run.shape.parties[0])
    [(busiest_name, _)] = Selection(run, {}).facet(next(iter(run.shape.slots)), 1)
    [(busiest_place, _)] = Selection(run, {}).facet("location", 1)
    views = ["ordering=size", "ordering=-date", "fold=false", f"name={first_party}", f"location={busiest_place}"]
    views.append(f"{run.shape.happening}={event.words[0]}")
    return [
        *(address for address in filled if "<" not in address and not address.endswith(".graphml")),
        *(f"{root}/runs/{run.pk}/events/?{view}" for root in ("", "/api/v1") for view in views),
        *(f"/runs/{run.pk}/map/?{view}" for view in views),
        *(f"/runs/{run.pk}/entity/?name={name}" for name in (first_party, busiest_name)),
        f"/api/v1/runs/{run.pk}/counterparts/?name={busiest_name}",
    ]


class Visitor(requests.Session):
    def __init__(self, site: str) -> None:
        super().__init__()
        self.site, self.trust_env = site, False
        browser = Client()
        browser.force_login(first_account())
        self.cookies.set(settings.SESSION_COOKIE_NAME, browser.cookies[settings.SESSION_COOKIE_NAME].value)
        self.headers["Authorization"] = f"Bearer {create_token(first_account())[1]}"

    def time_each(self, what: str, paths: list[str]) -> None:
        """The slowest, by the 95th percentile. Addresses that answer no GET are left out."""
        results = []
        for path in paths:
            first = self.get(self.site + path)
            assert first.status_code < 500, path
            if first.ok:
                times = [self.get(self.site + path).elapsed.total_seconds() for _ in range(REQUESTS)]
                results.append((1000 * np.percentile(times, 95), 1000 * first.elapsed.total_seconds(), path))
        print(f"  {len(results)} {what}; the slowest:")
        for usual, first_time, path in sorted(results, reverse=True)[:SHOWN]:
            print(f"    {usual:4.0f} ms (at first {first_time:.0f} ms)  {path}")

    def time_export(self, path: str, server: psutil.Process) -> None:
        before = peak = gigabytes(server)
        size, started = 0, time.perf_counter()
        with self.get(self.site + path, stream=True) as response:
            response.raise_for_status()
            for chunk in response.iter_content(4_000_000):
                if size // 4_000_000 < (size + len(chunk)) // 4_000_000:
                    peak = max(peak, gigabytes(server))
                size += len(chunk)
        seconds, grown = time.perf_counter() - started, 1000 * (peak - before)
        print(f"  {path}: {size / 1e6:.0f} MB in {seconds:.1f} s; the server grew by {grown:.0f} MB")


def visit(run: Run, words: list[str]) -> None:
    print(f"{run.document_count:,} documents, {run.event_count:,} events, {run.mentions.count():,} mentions")
    with running(command("up", "--no-demo", "--port=0")) as up:
        assert up.stdout
        visitor = Visitor(re.findall(r"http://[\w.]+:\d+", up.stdout.readline())[0])
        time.sleep(10)  # Until the workers have started.
        visitor.time_each("pages and lists", addresses(run))
        lists = [f"/corpora/{run.corpus_id}/documents/", f"/runs/{run.pk}/events/"]
        searches = [f"{root}{path}?q={word}" for root in ("", "/api/v1") for path in lists for word in words]
        first_search = visitor.get(visitor.site + f"{lists[1]}?q={words[0]}").elapsed.total_seconds()
        print(f"  The run's first search, which reads its texts: {first_search:.1f} s")
        visitor.time_each("searches", searches)
        [server] = [child for child in psutil.Process(up.pid).children() if "web" in " ".join(child.cmdline())]
        exports = [f"/api/v1/runs/{run.pk}/{name}" for name in ("export.jsonl", "export.csv", "network.graphml")]
        for path in (*exports, f"{lists[0]}export.csv"):
            visitor.time_export(path, server)


if __name__ == "__main__":
    data = product.data_folder(__doc__)
    many = saved(product.HOME / "many.jsonl", tenfold(rows_in(data / "tweets" / "bulk.jsonl.gz"), 0))
    visit(product.run_on(product.corpus_of(many, "tweets")), ["flood", "nowheretobefound"])
    visit(product.run_on(product.corpus_of(data / "news" / "bulk.jsonl.gz", "articles")), ["中国", "鼹鼠"])
