"""Time an update from upload to alert, beside the full run of the same corpus from upload to events.

python -m benchmarks.updates DATA_FOLDER [--share 0.01] [--only tweets]
"""

import argparse
import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from django.db import connection

from benchmarks import product
from benchmarks.inputs import Row, rows_in, saved, tenfold
from benchmarks.measuring import command, running
from corpora.imports.service import start_import
from corpora.models import Corpus
from corpora.readers.paths import files_at
from corpora.services import create_corpus
from eventsite.first_account import first_account
from eventsite.jobs.models import Job
from extraction.lasting.current import current_run
from extraction.models import Run
from monitoring.models import Address, Message, Watch
from monitoring.watches.services import add_watch, send_test

SIZES = {"tweets": (1_000_000, 10_000), "articles": (20_000, 200)}  # The corpus, and what is added to it.
ROUNDS = 3
WARM_UP = 300  # Documents of a run that has the worker load its models and compile its kernels.

arrivals: list[float] = []


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        arrivals.append(time.perf_counter())
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments: object) -> None:
        pass


@contextlib.contextmanager
def receiving() -> Iterator[Address]:
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Address.objects.create(kind="alerts", name="Loopback", url=f"json://127.0.0.1:{server.server_port}/")
        server.shutdown()


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        if failed := Job.objects.filter(state=Job.State.FAILED).first():
            raise SystemExit(failed.error)
        time.sleep(0.05)


def wait_for_messages(watch: Watch) -> None:
    wait_until(lambda: not watch.messages.filter(state=Message.State.WAITING).exists())


def upload(corpus: Corpus, rows: list[Row]) -> tuple[float, Run]:
    """When the upload began, and the run that followed it, once that has ended."""
    path, before = saved(product.HOME / "upload.jsonl", rows), current_run(corpus.pk)
    with connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
    started = time.perf_counter()
    start_import(corpus, first_account(), files_at([path]))
    wait_until(lambda: current_run(corpus.pk) != before)
    run = current_run(corpus.pk)
    assert run
    return started, run


def kept_corpus(kind: str) -> Corpus:
    return create_corpus(first_account(), kind, kind, keep_up_to_date=True)


def measure(kind: str, rows: list[Row], share: float, address: Address) -> None:
    """The latest documents are held back, and arrive in order of time."""
    size, step = (max(round(count * share), 1) for count in SIZES[kind])
    rows = rows[-(size + ROUNDS * step) :]
    held_back = len(rows) - ROUNDS * step
    upload(kept_corpus(kind), rows[:WARM_UP])
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE extraction_cachedtext")

    corpus = kept_corpus(kind)
    watch = add_watch(corpus, first_account(), "http://localhost", name="Everything", address=address)
    send_test(watch)
    wait_for_messages(watch)
    started, _ = upload(corpus, rows[:held_back])
    full = time.perf_counter() - started
    print(f"{held_back:,} {kind}: the full run takes {full:.1f} s")

    for first in range(held_back, len(rows), step):
        arrivals.clear()
        started, run = upload(corpus, rows[first : first + step])
        ended = time.perf_counter()
        wait_for_messages(watch)
        seconds = (arrivals[-1] if arrivals else ended) - started
        until = f"the last of {len(arrivals)} messages" if arrivals else "the run's end, which had no news"
        how = "" if run.continues else " It read the whole corpus."
        print(f"  {step:,} more: {seconds:.1f} s to {until}: {seconds / full:.3f} of the full run.{how}")


def documents_in(data: Path, kind: str) -> list[Row]:
    if kind == "tweets":
        rows = list(tenfold(rows_in(data / "tweets" / "bulk.jsonl.gz"), days_apart=1000))
        return sorted(rows, key=lambda row: row["created_at"])
    return sorted(rows_in(data / "news" / "bulk.jsonl.gz"), key=lambda row: row.get("published_at") or "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--share", type=float, default=1, help="of the full sizes, for a quick try")
    parser.add_argument("--only", choices=list(SIZES))
    options = parser.parse_args()
    with receiving() as loopback, running(command("worker")):
        for chosen in [options.only] if options.only else SIZES:
            measure(chosen, documents_in(options.data, chosen), options.share, loopback)
