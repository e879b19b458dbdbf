"""Time and F1 on one stream of tweets, beside BERTopic's. Each is timed as a whole process, from file to result.

python -m benchmarks.stream DATA_FOLDER PYTHON_WITH_BERTOPIC [--stream NAME] [--tweets N]

The shipped judges were fitted on the streams, so our F1 here flatters them. `benchmarks.unseen` has the fair one.
"""

from benchmarks import product  # isort: skip

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.inputs import rows_in, saved
from benchmarks.measuring import command
from benchmarks.runs import forget_texts
from training.posts.labelled import STREAMS, Collection, stream
from training.posts.scores import happening_of, stream_score

PYTHON_CALL = "import sys, eventsite; eventsite.extract(sys.argv[1], 'tweets')"


def seconds_for(line: Sequence[object]) -> float:
    started = time.perf_counter()
    subprocess.run([str(part) for part in line], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def quality(groups: list[list[str]], collection: Collection) -> str:
    found = stream_score([happening_of(posts, collection) for posts in groups], collection.core)
    return f"{len(groups)} rows, {found.right} of {found.wanted} core happenings, F1 {found.f1:.2f}"


def main(data: Path, python: Path, name: str, tweets: int | None) -> None:
    collection, rows = stream(data, name), rows_in(data / "streams" / f"{name}.jsonl")[:tweets]
    source, events, topics = (
        saved(product.HOME / "stream.jsonl", rows),
        product.HOME / "e.jsonl",
        product.HOME / "t.json",
    )
    extract = command("extract", "tweets", source, "--output", events)
    seconds_for(extract)  # Compiles the sampler, as only the very first use does.
    forget_texts()
    stored, called = seconds_for(extract), seconds_for([sys.executable, "-c", PYTHON_CALL, source])
    peer = seconds_for([python, "-P", Path(__file__).with_name("topics.py"), source, topics])
    print(f"BERTopic on {len(rows):,} tweets: {peer:.1f} s; {quality(json.loads(topics.read_text()), collection)}")
    print(f"Ours: {quality([event['documents'] for event in rows_in(events)], collection)}")
    print(
        f"  the Python call {called:.1f} s: {peer / called:.0f}x; to stored events {stored:.1f} s: {peer / stored:.0f}x"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("python", type=Path, metavar="PYTHON_WITH_BERTOPIC")
    parser.add_argument("--stream", dest="name", choices=STREAMS, default="boston")
    parser.add_argument("--tweets", type=int, help="Only the first so many, for a trial.")
    main(**vars(parser.parse_args()))
