"""Chinese posts: their quality, scored by the product, and their cost per character beside English.

python -m benchmarks.chinese_posts DATA_FOLDER
"""

from benchmarks import product  # isort: skip

import time
import zlib
from pathlib import Path

import eventsite
from annotation.scoring.assessment import STRICT
from benchmarks.inputs import Row, rows_in, saved
from benchmarks.tweets import average, prf, scored, table
from corpora.models import Corpus

PARTS = {"Tuned on": {0}, "Held out": {1}, "Whole": {0, 1}}


def corpus_of_part(folder: Path, halves: set[int]) -> Corpus:
    """Events go to the halves in turn, in the order of their names, and chatter by a hash of its ids."""
    labels = dict(line.split() for line in (folder / "posts.labels.tsv").read_text().splitlines())
    half_of_event = {event: number % 2 for number, event in enumerate(sorted(set(labels.values()) - {"-"}))}
    kept = {
        post: event
        for post, event in labels.items()
        if half_of_event.get(event, zlib.crc32(post.encode()) % 2) in halves
    }
    posts = [post for post in rows_in(folder / "posts.jsonl") if post["id"] in kept]
    gold = [event for event in rows_in(folder / "gold.jsonl") if half_of_event[event["event"]] in halves]
    labels_file = product.HOME / "labels.tsv"
    labels_file.write_text("".join(f"{post}\t{event}\n" for post, event in kept.items()))
    gold_files = [saved(product.HOME / "gold.jsonl", gold), labels_file]
    return product.corpus_of(saved(product.HOME / "posts.jsonl", posts), "tweets", gold_files)


def figures(name: str, corpus: Corpus) -> list[str | float]:
    runs = scored(corpus)
    lowest = min(run.measures[STRICT].f1 or 0 for run in runs)
    return [name, *prf(runs, STRICT), lowest, average(runs, lambda run: run.grouping)]


def cost_per_character(posts: list[Row]) -> float:
    """Microseconds of one core from rows to events, with the models loaded. The best of three."""
    seconds = []
    for _ in range(3):
        started = time.process_time()
        eventsite.extract(posts, "tweets", processes=1, progress=False)
        seconds.append(time.process_time() - started)
    return 1e6 * min(seconds) / sum(len(post["text"]) for post in posts)


def main() -> None:
    data = product.data_folder(__doc__)
    rows = (figures(name, corpus_of_part(data / "weibo", halves)) for name, halves in PARTS.items())
    table("Default preset", "Events | P | R | Strict F1 | Lowest seed | Grouping", rows)
    chinese = cost_per_character(rows_in(data / "weibo" / "posts.jsonl"))
    english = cost_per_character(rows_in(data / "tweets" / "cased.jsonl"))
    print(f"\nA character costs {chinese:.2f} µs in Chinese and {english:.2f} µs in English: {chinese / english:.2f}x")


if __name__ == "__main__":
    main()
