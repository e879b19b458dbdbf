"""Add documents a day at a time, update after each day, and check what is announced.

python -m benchmarks.replay DATA_FOLDER
"""

from benchmarks import product  # isort: skip

import dataclasses
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

from benchmarks.inputs import Row, rows_in, saved
from corpora.imports.service import add_batch
from corpora.services import create_corpus
from eventsite.batching import batched
from eventsite.first_account import first_account
from eventsite.jobs.local import complete
from eventsite.jobs.services import without_workers
from eventsite.limits import BATCH_DOCUMENTS
from extraction.exports import save_events
from extraction.methods.interface import Context
from extraction.methods.registry import METHODS
from extraction.models import Run
from extraction.runs.services import launch_update

SMALL_WINDOW = 3000  # Posts. The usual window would hold the whole corpus, and nothing would be carried over.


def exported(run: Run) -> list[Row]:
    save_events(product.HOME / "export.jsonl", run)
    return rows_in(product.HOME / "export.jsonl")


def replayed(rows: list[Row], kind: str, time_column: str) -> Iterator[tuple[set[str], list[Row]]]:
    """For each day, the ids of its documents and the events after its update."""
    corpus = create_corpus(first_account(), "Replay", kind)
    for _, group in groupby(sorted(rows, key=lambda row: row[time_column]), lambda row: row[time_column][:10]):
        day = list(group)
        for batch in batched(day, BATCH_DOCUMENTS):
            add_batch(corpus, first_account(), batch)
        with without_workers():
            run = launch_update(corpus, None)
            complete(run.job)
        run.refresh_from_db()
        yield {row["id"] for row in day}, exported(run)


def strict_f1(events: list[Row], folder: Path) -> float:
    export = saved(product.HOME / "events.jsonl", events)
    files = [export, folder / "tweets" / "noisy.labels.tsv", folder / "tweets" / "gold.jsonl"]
    scores = json.loads(subprocess.check_output([sys.executable, folder.parent / "score.py", "tweets", *files]))
    return scores["strict"]["f1"]


def replay_posts(folder: Path) -> None:
    """An event is announced twice if most posts of two announced ones are of one gold event."""
    gold_of = dict(line.split("\t") for line in (folder / "tweets" / "noisy.labels.tsv").read_text().splitlines())
    announced_keys: Counter[str] = Counter()
    days_announced = defaultdict(set)
    groundless = 0
    for day, (added, events) in enumerate(replayed(rows_in(folder / "tweets" / "noisy.jsonl"), "tweets", "created_at")):
        groundless += sum(bool(event["change"]) and added.isdisjoint(event["documents"]) for event in events)
        for event in (event for event in events if event["change"] == "new"):
            announced_keys[event["key"]] += 1
            [(gold, posts)] = Counter(map(gold_of.get, event["documents"])).most_common(1)
            if gold != "-" and 2 * posts > len(event["documents"]) and not event["parent"]:
                days_announced[gold].add(day)
    again = sum(len(days) - 1 for days in days_announced.values())
    print(f"  {announced_keys.total()} announced, {announced_keys.total() - len(announced_keys)} of them twice by key")
    print(f"  and {again} on a gold event announced on an earlier day; {groundless} marks without an added post")
    print(f"  strict F1 at the end: {strict_f1(events, folder):.3f}")


def replay_news(folder: Path) -> None:
    dated = [row for row in rows_in(folder / "news" / "bulk.jsonl.gz") if row.get("published_at")]
    [(month, _)] = Counter(row["published_at"][:7] for row in dated).most_common(1)
    rows = [row for row in dated if row["published_at"].startswith(month)]
    marks: Counter[str] = Counter()
    groundless = 0
    for added, events in replayed(rows, "articles", "published_at"):
        marks.update(event["key"] for event in events if event["change"])
        groundless += sum(bool(event["change"]) and event["document"] not in added for event in events)
    print(f"{len(rows):,} articles of {month}: {marks.total():,} marks, {marks.total() - len(marks)} of them twice,")
    print(f"  {groundless} without an added article")


if __name__ == "__main__":
    data = product.data_folder(__doc__)
    whole = product.run_on(product.corpus_of(data / "tweets" / "noisy.jsonl", "tweets"))
    print(f"One run of noisy: strict F1 {strict_f1(exported(whole), data):.3f}")
    print("A day at a time:")
    replay_posts(data)
    print(f"The same with a window of {SMALL_WINDOW:,} older posts:")
    narrow = dataclasses.replace(METHODS["tweets"], context=lambda settings: Context(SMALL_WINDOW))
    with patch.dict(METHODS, tweets=narrow):
        replay_posts(data)
    replay_news(data)
