"""How well news sentences are read, on the labelled articles that were left out of fitting and tuning.

python -m benchmarks.news.quality DATA [--part tune] [--preset paper]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import eventsite
from benchmarks.news.corpus import load_scorer
from extraction.languages.articles import Article, Floors, Triple
from extraction.languages.chinese.articles import ChineseArticles
from extraction.methods.news.settings import PRESETS
from training.news.chinese.sources import Sources
from training.news.data import Row, part_of, read_set
from training.news.examples import Example, Label


def show_triples(folder: Path, name: str, rows: Sequence[Row], golds: Sequence[Row], preset: str) -> None:
    events = eventsite.extract(list(rows), "news", preset=preset, processes=1).events
    for category, score in load_scorer(folder).score_news(events, golds).items():
        print(name, category, score["counts"], *(f"{score[key]:.3f}" for key in ("p", "r", "f1")), sep=" | ")


def as_gold(number: int, example: Example) -> Row:
    """What is denied, wished for or supposed counts neither way."""
    events = []
    for label in (label for label in example.labels if "subject" in label.slots):
        phrases = {f"{slot}s": _phrases(example, label, slot) for slot in ("subject", "trigger", "object")}
        events.append({"s": 0, "core": not label.minor and label.marks <= {"planned"}, **phrases})
    return {"id": str(number), "sentences": [example.text], "events": events}


def _phrases(example: Example, label: Label, slot: str) -> list[str]:
    return [example.text[start:end] for start, end in label.slots.get(slot, [])]


def show_details(examples: Sequence[Example]) -> None:
    """Names, places and marks, of the triples whose trigger is a labelled one. Spans count as right if they nest."""
    threshold = PRESETS["default"].threshold
    read = ChineseArticles().phrase_triples([Article(e.text) for e in examples], Floors(threshold, threshold))
    counts: dict[str, Counter[str]] = {}
    for example, triples in zip(examples, read, strict=True):
        by_last = {triple.trigger.span[1]: triple for triple in triples}
        for label in example.labels:
            if "subject" in label.slots and (triple := by_last.get(label.slots["trigger"][0][1])):
                for detail, (given, wanted) in _details(example, label, triple).items():
                    is_right = bool(given and wanted and (given in wanted or wanted in given))
                    counts.setdefault(detail, Counter()).update(given=bool(given), wanted=bool(wanted), right=is_right)
    for detail, count in counts.items():
        print(detail, f"{count['right']:d}/{count['given']:d} {count['right']:d}/{count['wanted']:d}", sep=" | ")


def _details(example: Example, label: Label, triple: Triple) -> dict[str, tuple[str, str]]:
    """What was given and what is wanted; an empty text for nothing."""
    details = {
        slot: (example.text[slice(*getattr(triple, slot).span)], "".join(_phrases(example, label, slot)[:1]))
        for slot in ("subject_name", "object_name", "place")
    }
    details["negated"] = "yes" * triple.negated, "yes" * ("negated" in label.marks)
    details["planned"] = "yes" * triple.planned, "yes" * bool(label.marks & {"planned", "wished"})
    return details


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["test", "tune"], default="test")
    parser.add_argument("--preset", choices=PRESETS, default="default")
    arguments = parser.parse_args()
    folder, preset = arguments.folder, arguments.preset
    print("set | category | right/given found/wanted | precision | recall | F1")
    for name in ("four", "open"):
        rows, golds = read_set(folder, name)
        show_triples(folder, name, rows, [g for g in golds if part_of(name, g["id"]) == arguments.part], preset)
    if examples := list(Sources(folder).own("kinds", arguments.part)):
        rows = [{"id": str(number), "text": example.text} for number, example in enumerate(examples)]
        show_triples(folder, "kinds", rows, [as_gold(*numbered) for numbered in enumerate(examples)], preset)
        show_details(examples)


if __name__ == "__main__":
    main()
