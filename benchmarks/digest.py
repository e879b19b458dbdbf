"""Whole days of news: main events, their dates and places, stories, and the order of the first page.

python -m benchmarks.digest DATA_FOLDER [--levels]     --levels also measures with each of the three levels off
"""

import argparse
import itertools
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

import eventsite
from annotation.arithmetic.phrases import bare, phrase_fits, trigger_fits
from benchmarks.inputs import Row, rows_in
from extraction.methods.news.levels import LEVELS

TOP = 20


def is_main(event: Row, gold: Row) -> bool:
    def fits(triple: Row) -> bool:
        objects = [phrase_fits(event["object"] or "", accepted) for accepted in triple["objects"]]
        return (
            any(trigger_fits(event["trigger"], accepted) for accepted in triple["triggers"])
            and any(phrase_fits(event["subject"], accepted) for accepted in triple["subjects"])
            and (any(objects) if objects else not event["object"])
        )

    return any(map(fits, gold["main"]))


def has_date(event: Row, gold: Row) -> bool:
    return event["date"] in gold["dates"]


def has_place(event: Row, gold: Row) -> bool:
    given = bare(event["location"] or "")
    return len(given) > 1 and any(given in place or place in given for place in map(bare, gold["places"]))


def story_f1(first: dict[str, Row], reports: Sequence[Row]) -> float:
    """Over pairs of articles."""
    pairs = list(itertools.combinations(reports, 2))
    wanted = {(one["id"], other["id"]) for one, other in pairs if one["story"] == other["story"]}
    story = {gold["id"]: first[gold["id"]]["story"] if gold["id"] in first else gold["id"] for gold in reports}
    given = {(one["id"], other["id"]) for one, other in pairs if story[one["id"]] == story[other["id"]]}
    return 2 * len(given & wanted) / (len(given) + len(wanted))


def first_page_gain(events: Sequence[Row], golds: dict[str, Row]) -> float:
    """nDCG. A story's first row earns the story's weight once, if it is its article's main event."""
    heads: dict[object, Row] = {}
    for event in events:
        heads.setdefault(event["story"], event)
    unearned = {gold["story"]: gold["weight"] for gold in golds.values() if gold["main"]}
    best = sorted(unearned.values(), reverse=True)
    gains = []
    for event in list(heads.values())[:TOP]:
        gold = golds[event["document"]]
        gains.append(unearned.pop(gold["story"], 0) if is_main(event, gold) else 0)
    return _discounted(gains) / _discounted(best[:TOP])


def _discounted(gains: Sequence[int]) -> float:
    return sum(gain / math.log2(position + 2) for position, gain in enumerate(gains))


def measures(events: Sequence[Row], golds: Sequence[Row]) -> dict[str, float]:
    first = {event["document"]: event for event in reversed(events)}
    reports = [gold for gold in golds if gold["main"]]

    def share(is_right: Callable[[Row, Row], bool], stated: str) -> float:
        marks = [gold["id"] in first and is_right(first[gold["id"]], gold) for gold in reports if gold[stated]]
        return mean(marks) if marks else math.nan

    with_main = {event["document"] for event in events if event["main"]}
    return {
        "main": share(is_main, "main"),
        "date": share(has_date, "dates"),
        "place": share(has_place, "places"),
        "stories": story_f1(first, reports),
        "top": first_page_gain(events, {gold["id"]: gold for gold in golds}),
        "commentary left out": mean(gold["id"] not in with_main for gold in golds if not gold["main"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--levels", action="store_true")
    arguments = parser.parse_args()
    for without in [(), *([*((level,) for level in LEVELS), LEVELS] if arguments.levels else [])]:
        for gold_file in sorted((arguments.data / "digest").glob("*.gold.jsonl")):
            day = gold_file.name.partition(".")[0]
            switches: Row = {f"{level}_level": False for level in without}
            found = eventsite.extract(gold_file.with_name(f"{day}.jsonl"), "news", progress=False, **switches)
            figures = ", ".join(
                f"{name} {value:.3f}" for name, value in measures(found.events, rows_in(gold_file)).items()
            )
            print(f"{day} without {', '.join(without) or 'nothing'}: {figures}", flush=True)


if __name__ == "__main__":
    main()
