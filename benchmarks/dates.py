"""Score the date resolver on the SynTime tweets: `python -m benchmarks.dates DATA_FOLDER [--errors]`.

Its tweets have a day but no time, so each is taken as posted at noon.
"""

import argparse
import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path

from extraction.languages.english.dates.expressions import find_days

DAY = re.compile(r"\d{4}-\d\d-\d\d")


def score(tweets: list[dict], errors: bool = False) -> str:
    counts: Counter[str] = Counter()
    for tweet in tweets:
        found = find_days(tweet["text"], datetime.fromisoformat(tweet["reference"]).replace(hour=12))
        for timex in tweet["timexes"]:
            if timex["type"] == "DATE" and DAY.fullmatch(timex["value"]):
                days = [str(day) for start, end, day in found if start < timex["end"] and timex["start"] < end]
                counts.update(days=1, resolved=timex["value"] in days)
                if errors and timex["value"] not in days:
                    print("missed", repr(timex["text"]), timex["value"], days, tweet["reference"], repr(tweet["text"]))
        if not any(DAY.search(timex["value"] or "") for timex in tweet["timexes"]):
            counts.update(dayless=1, invented=bool(found))
            if errors and found:
                print("invented", [tweet["text"][start:end] for start, end, _ in found], repr(tweet["text"]))
    return "; ".join(
        f"{part} {counts[part]}/{counts[whole]} ({counts[part] / counts[whole]:.1%})"
        for part, whole in (("resolved", "days"), ("invented", "dayless"))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    with (arguments.data / "language/dates.jsonl").open(encoding="utf-8") as lines:
        tweets = [json.loads(line) for line in lines]
    print("odd lines:", score(tweets[::2]))
    print("even lines:", score(tweets[1::2]))
    print("all:", score(tweets, arguments.errors))


if __name__ == "__main__":
    main()
