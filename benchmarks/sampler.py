"""Time a sweep of our sampler beside one of tweetopic's, on the same token matrix and with the same model.

python -m benchmarks.sampler DATA_FOLDER
"""

import argparse
import contextlib
import io
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from tweetopic import DMM

from extraction.methods.lem.sampler.model import Sampler

# tweetopic's defaults. Both samplers start from random events.
PRIOR, SWEEPS = 0.1, 50
TURNS = 3


def ours(matrix: csr_matrix, events: int, sweeps: int) -> int:
    sampler = Sampler(events, PRIOR, sweeps, np.random.default_rng(0), tolerance=None)
    return len(np.unique(sampler.fit([csr_array(matrix)], [PRIOR], scatter=True).labels))


def theirs(matrix: csr_matrix, events: int, sweeps: int) -> int:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        model = DMM(events, n_iterations=sweeps, alpha=PRIOR, beta=PRIOR).fit(matrix)
    return int(np.count_nonzero(model.cluster_doc_count))


def time_a_sweep(fit: Callable[[csr_matrix, int, int], int], matrix: csr_matrix, events: int) -> tuple[float, int]:
    """CPU seconds, and the events left with tweets. A fit of one sweep is taken off, to leave out setting up."""
    fastest = {1: np.inf, 1 + SWEEPS: np.inf}
    for _ in range(TURNS):
        for sweeps in fastest:
            started = time.process_time()
            filled = fit(matrix, events, sweeps)
            fastest[sweeps] = min(fastest[sweeps], time.process_time() - started)
    return (fastest[1 + SWEEPS] - fastest[1]) / SWEEPS, filled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with (parser.parse_args().data / "tweets" / "cased.jsonl").open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    matrix = CountVectorizer(min_df=3, stop_words="english").fit_transform(texts)
    print(f"{matrix.shape[0]:,} tweets, {matrix.shape[1]:,} words, {matrix.sum():,} tokens\n")
    print("| E | Ours | tweetopic | Ratio | Events with tweets: ours, tweetopic |\n|---|---|---|---|---|")
    for events in (25, 500):
        (our, our_events), (their, their_events) = (time_a_sweep(fit, matrix, events) for fit in (ours, theirs))
        times = f"{our * 1e3:.2f} ms | {their * 1e3:.1f} ms | {their / our:.0f}x"
        print(f"| {events} | {times} | {our_events}, {their_events} |")


if __name__ == "__main__":
    main()
