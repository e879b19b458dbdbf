"""Key press to next tuple, twenty annotators at once during a run, and the score pages, on large made-up runs."""

from benchmarks import product  # isort: skip

import json
import random
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from django.contrib.auth.models import User
from django.db import connection
from playwright.sync_api import sync_playwright

from annotation.gold.importing import import_gold
from annotation.judging.rounds import open_round
from annotation.models import Round
from benchmarks.measuring import command, running
from benchmarks.pages import Visitor
from corpora.models import Corpus
from corpora.models.documents import count_new_documents
from corpora.services import create_corpus
from eventsite.accounts.services import create_token
from eventsite.first_account import first_account
from eventsite.jobs.models import Job
from extraction.models import Run, Snapshot
from extraction.runs.services import launch_run

KEY_PRESSES, ANNOTATORS, VERDICTS_EACH = 300, 20, 50
DOCUMENTS = """
    INSERT INTO corpora_document (corpus_id, external_id, digest, text, title_length, published_at, author,
                                  category, metadata)
    SELECT %(corpus)s, n, '', repeat('Name' || n || ' opens the new bridge. ', %(repeats)s), 0,
           '2024-05-01'::timestamptz + n %% 12 * interval '1 day', '', 'category ' || n %% 4, '{}'
    FROM generate_series(0, %(documents)s - 1) n"""
EVENTS = """
    INSERT INTO extraction_event (run_id, key, change, rank, story, size, score, entity, keywords, object, location,
                                  date, negated, planned, category, parts, details)
    SELECT %(run)s, left(md5(n::text), 16), '', n + 1, n + 1, %(size)s, 1 - n / (%(events)s + 1.0), 'Name' || n,
           ARRAY['opens'], '', '', '2024-05-01'::date + n %% 12, false, false, 'category ' || n %% 4, '{}', '{}'
    FROM generate_series(0, %(events)s - 1) n"""
MENTIONS = """
    INSERT INTO extraction_mention (event_id, position, run_id, document_id, spans)
    SELECT id, position, run_id, %(first)s + (rank - 1 + position * %(events)s) %% %(documents)s,
           CASE WHEN %(size)s > 1 THEN ARRAY[0, 0, 5]
                ELSE ARRAY[7, rank / %(documents)s * 30, rank / %(documents)s * 30 + 30] END
    FROM extraction_event, generate_series(0, %(size)s - 1) position WHERE run_id = %(run)s"""
# From the key going down to the frame after the next tuple is in the page.
STOPWATCH = """() => {
    window.waits = [];
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
        const start = pressed;
        if (stage.firstChild) requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - start)));
    }).observe(stage, {childList: true});
}"""


def made_up_run(kind: str, documents: int, events: int, size: int) -> Run:
    """`events` events of `size` documents each, with gold for the first few hundred."""
    corpus = create_corpus(first_account(), kind, kind)
    news = kind == Corpus.Kind.ARTICLES
    values = {"corpus": corpus.pk, "documents": documents, "events": events, "size": size, "repeats": 30 if news else 3}
    with connection.cursor() as cursor:
        cursor.execute(DOCUMENTS, values)
        count_new_documents(corpus)
        run = Run.objects.create(
            corpus=corpus,
            job=Job.objects.create(kind=Job.Kind.RUN, corpus=corpus, state=Job.State.DONE),
            method=Run.Method.NEWS if news else Run.Method.TWEETS,
            settings={"seed": 0},
            last_document=corpus.last_document,
            event_count=events,
        )
        Snapshot.objects.create(run=run, terms=[])
        values |= {"run": run.pk, "first": corpus.last_document - documents + 1}
        for statement in (EVENTS, MENTIONS, "ANALYZE"):
            cursor.execute(statement, values)
    if news:
        rows = [{"id": n, "subjects": f"Name{n}", "triggers": "opens"} for n in range(120)]
    else:
        posts = [list(range(n, documents, events)) for n in range(300)]
        rows = [
            {"event": n, "entities": f"Name{n}", "keywords": "open", "documents": ids} for n, ids in enumerate(posts)
        ]
    import_gold(corpus, None, [("gold.jsonl", "\n".join(map(json.dumps, rows)).encode())], complete=False)
    return run


def report(what: str, waits: list[float]) -> None:
    high = quantiles(waits, n=20, method="inclusive")[-1]
    print(
        f"{what:<58} median {median(waits):4.0f} ms, 95th percentile {high:4.0f}, slowest {max(waits):4.0f}", flush=True
    )


def key_presses(address: str, opened: Round) -> list[float]:
    """Five keys a second, which is faster than anybody can read."""
    cookies = Visitor(address).cookies.items()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.context.add_cookies([{"name": name, "value": value, "url": address} for name, value in cookies])
        page.goto(f"{address}/rounds/{opened.pk}/")
        page.wait_for_selector(".claim")
        page.evaluate(STOPWATCH)
        for press in range(KEY_PRESSES):
            page.keyboard.press("cnw"[press % 3])
            time.sleep(0.2)
        return page.evaluate("waits")


def annotators(address: str, opened: Round) -> list[float]:
    corpus = opened.run.corpus
    users = [User.objects.create_user(f"annotator-{opened.pk}-{n}") for n in range(ANNOTATORS)]
    for user in users:
        corpus.memberships.create(user=user, role="annotator")

    visitors = [Visitor(address) for _ in users]
    for visitor, user in zip(visitors, users, strict=True):
        visitor.headers["Authorization"] = f"Bearer {create_token(user)[1]}"

    def work(visitor: Visitor) -> list[float]:
        waits: list[float] = []
        while len(waits) < VERDICTS_EACH:
            for card in visitor.post(f"{address}/api/v1/rounds/{opened.pk}/next/", json={"count": 5}).json()["results"]:
                time.sleep(random.uniform(0.5, 1.5))
                verdict = {"event": card["event"], "answer": "correct" if len(waits) % 3 else "wrong"}
                saved = visitor.post(f"{address}/api/v1/corpora/{corpus.pk}/verdicts/", json=verdict)
                saved.raise_for_status()
                waits.append(1000 * saved.elapsed.total_seconds())
        return waits

    before = corpus.verdicts.count()
    with ThreadPoolExecutor(ANNOTATORS) as pool:
        waits = [wait for some in pool.map(work, visitors) for wait in some]
    assert corpus.verdicts.count() - before == len(waits), "A verdict was lost."
    return waits


def pages(run: Run) -> list[str]:
    paths = [f"/runs/{run.pk}/scores/{rest}" for rest in ("", "rows/?result=unjudged", "rows/?result=missed")]
    lists = ("judging", "gold", "verdicts", "judging/disagreements")
    return paths + [f"/corpora/{run.corpus_id}/{rest}/" for rest in lists]


def main() -> None:
    bulk = product.corpus_of(product.data_folder(__doc__) / "news" / "bulk.jsonl.gz", "articles")
    runs = {
        "100,000 tweet events with a million mentions": made_up_run("tweets", 1_000_000, 100_000, 10),
        "300,000 triples in 20,000 articles": made_up_run("articles", 20_000, 300_000, 1),
    }
    with running(command("up", "--no-demo", "--port=0")) as up:
        assert up.stdout
        address = re.findall(r"http://[\w.]+:\d+", up.stdout.readline())[0]
        for name, run in runs.items():
            start = time.perf_counter()
            opened = open_round(run, sample=None, overlap=20)
            print(f"{name}, all opened for judging in {time.perf_counter() - start:.1f} s")
            report("  Key press to next tuple", key_presses(address, opened))
            background = launch_run(bulk, first_account())
            report(f"  A verdict, {ANNOTATORS} annotators at one a second during a run", annotators(address, opened))
            while Job.objects.get(pk=background.job_id).is_active:
                time.sleep(1)
            Visitor(address).time_each("pages of scores and judging", pages(run))


if __name__ == "__main__":
    main()
