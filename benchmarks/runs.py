"""Time whole runs, from file to stored events, beside what tweetopic and jieba take for a part of the work.

python -m benchmarks.runs DATA_FOLDER [--only tweets|news] [--workers]
"""

import argparse
import contextlib
import io
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from django.db import connection

from benchmarks import product
from benchmarks.inputs import Row, rows_in, saved, tenfold
from benchmarks.measuring import Cost, command, measured, running
from corpora.models import Corpus
from extraction.runs.services import launch_run


def forget_texts() -> None:
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE extraction_cachedtext")
        cursor.execute("CHECKPOINT")


def extract(method: str, path: Path) -> Cost:
    forget_texts()
    with measured() as cost:
        subprocess.run(command("extract", method, path), check=True, capture_output=True)
    return cost


def latest_corpus() -> Corpus:
    return Corpus.objects.latest("pk")


def tweetopic_seconds(tweets: list[Row]) -> float:
    from sklearn.feature_extraction.text import CountVectorizer
    from tweetopic import DMM

    matrix = CountVectorizer(min_df=3, stop_words="english").fit_transform(tweet["text"] for tweet in tweets)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        DMM(2, n_iterations=1).fit(matrix[:100])  # Compiles it.
        started = time.perf_counter()
        DMM(200, n_iterations=30).fit(matrix)
    return time.perf_counter() - started


def jieba_seconds(articles: list[Row]) -> float:
    import jieba.posseg

    jieba.setLogLevel("ERROR")
    jieba.dt.tmp_dir = str(product.HOME)
    jieba.initialize()
    texts = [f"{article['title']}\n{article['body']}" for article in articles]
    started = time.perf_counter()
    for text in texts:
        jieba.posseg.lcut(text)
    return time.perf_counter() - started


@contextlib.contextmanager
def workers(count: int, small: Corpus) -> Iterator[None]:
    """Workers that have one core each, and that have done a small run before."""
    with contextlib.ExitStack() as stack:
        for core in sorted(os.sched_getaffinity(0))[:count]:
            stack.enter_context(running(["taskset", "--cpu-list", str(core), *command("worker")]))
        time.sleep(4)
        wait_for_runs(*[small] * 2 * count)
        yield


def wait_for_runs(*corpora: Corpus) -> float:
    started = time.perf_counter()
    jobs = [launch_run(corpus, None).job for corpus in corpora]
    for job in jobs:
        while job.is_active:
            time.sleep(0.1)
            job.refresh_from_db()
        assert job.state == job.State.DONE, job.error
    return time.perf_counter() - started


def show_workers(corpus: Corpus, small: Corpus) -> None:
    seconds = {}
    for count in (1, 2):
        corpus.runs.all().delete()
        with workers(count, small):
            forget_texts()
            seconds[count] = wait_for_runs(corpus)
    print(f"  one worker {seconds[1]:.1f} s, two {seconds[2]:.1f} s: {seconds[1] / seconds[2]:.2f}x")


def time_tweets(folder: Path, compare_workers: bool) -> None:
    few = saved(product.HOME / "few.jsonl", rows_in(folder / "cased.jsonl")[:2500])
    print(f"2,500 tweets, first use: {extract('tweets', few)}; afterwards: {extract('tweets', few)}")
    small, tweets = latest_corpus(), rows_in(folder / "bulk.jsonl.gz")
    first, peer = extract("tweets", folder / "bulk.jsonl.gz"), tweetopic_seconds(tweets)
    print(f"{len(tweets):,} tweets: {first}; tweetopic fits them in {peer:.0f} s: {peer / first.seconds:.1f}x")
    corpus = latest_corpus()
    with workers(2, small):
        rerun = wait_for_runs(corpus)
    print(f"  rerun {rerun:.1f} s: {rerun / first.seconds:.2f} of the first")
    if compare_workers:
        show_workers(corpus, small)
    cost = extract("tweets", saved(product.HOME / "many.jsonl", tenfold(tweets, days_apart=1000)))
    print(f"  ten times as many: {cost}: {cost.seconds / first.seconds:.1f}x the time")


def time_news(folder: Path, compare_workers: bool) -> None:
    articles = rows_in(folder / "bulk.jsonl.gz")
    one = saved(product.HOME / "one.jsonl", articles[:1])
    print(f"One article, first use: {extract('news', one)}; afterwards: {extract('news', one)}")
    small = latest_corpus()
    cost, peer = extract("news", folder / "bulk.jsonl.gz"), jieba_seconds(articles)
    print(f"{len(articles):,} articles: {cost}; jieba.posseg tags them in {peer:.0f} s: {peer / cost.seconds:.1f}x")
    if compare_workers:
        show_workers(latest_corpus(), small)


if __name__ == "__main__":
    timings = {"tweets": time_tweets, "news": time_news}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--only", choices=list(timings))
    parser.add_argument("--workers", action="store_true", help="also time one worker against two")
    options = parser.parse_args()
    for method in [options.only] if options.only else timings:
        timings[method](options.data / method, options.workers)
