"""Measures the models on labelled days that are left out of fitting in turn. Penalties and thresholds are chosen by it.

python -m training.stories.validate DATA
"""

import argparse
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from extraction.methods.news.editing import edit
from extraction.methods.news.findings import findings
from extraction.methods.news.levels import LEVELS
from extraction.methods.news.reading import Desk
from extraction.methods.news.standings import standings, summarise
from extraction.pipeline.findings import Finding
from training.stories.days import FOLDS, Batch
from training.stories.fit import Answers, fit, prepare
from training.stories.labels import load_articles

TOP = 20
Marks = dict[str, list[float]]  # For each measure, a mark for each thing that it counts.


def _findings(desk: Desk, batch: Batch) -> list[Finding]:
    rows = list(range(len(batch.ids)))
    edited = edit(desk, batch.pages, batch.knowledge)
    [standing] = standings([summarise(desk, batch.pages, edited, rows, 0)], desk.models)
    return sorted(findings(desk, edited, rows, standing), key=lambda finding: finding.rank)


def mark(desk: Desk, batch: Batch, marks: Marks) -> None:
    """Each article's first finding against its label, and the first stories against their weights."""
    ranked = _findings(desk, batch)
    first = {finding.evidence[0].document: finding for finding in reversed(ranked)}
    right = {}
    for row, label in enumerate(batch.labels):
        found = first.get(row)
        has_main = bool(found and found.main)
        marks["commentary without a main event" if label.weight is None else "reports with one"].append(
            has_main == (label.weight is not None)
        )
        if label.main:
            right[row] = bool(
                found and any(one.accepts(found.entity, found.trigger, found.object) for one in label.main)
            )
            marks["main"].append(right[row])
        if label.main and found and found.location:
            marks["place, of those given"].append(label.accepts_place(found.location))
        if label.days:
            marks["date"].append(bool(found and found.date in label.days))
        if label.places:
            marks["place"].append(bool(found and label.accepts_place(found.location)))
    reports = {row: label for row, label in enumerate(batch.labels) if label.weight is not None}
    for one, other in itertools.combinations(reports, 2):
        wanted = reports[one].story == reports[other].story
        given = one in first and other in first and first[one].story == first[other].story
        marks["story precision"] += [wanted] * given
        marks["story recall"] += [given] * wanted

    weights = {label.story: label.weight or 0 for label in sorted(reports.values(), key=lambda one: one.weight or 0)}
    best = sorted(weights.values(), reverse=True)
    heads = [finding.evidence[0].document for finding in ranked if finding.rank == finding.story][:TOP]
    gains = [weights.pop(batch.labels[row].story, 0) if right.get(row, True) else 0 for row in heads]
    marks["top" if right else "top, taking every triple as right"].append(_discounted(gains) / _discounted(best[:TOP]))


def _discounted(gains: Sequence[int]) -> float:
    return sum(gain / math.log2(position + 2) for position, gain in enumerate(gains))


def validate(desk: Desk, batches: Sequence[Batch], run_of_days: Batch, answers: Answers) -> dict[str, float]:
    marks: Marks = defaultdict(list)
    for fold in range(FOLDS):
        fit(desk, [batch for number, batch in enumerate(batches) if number % FOLDS != fold], run_of_days, answers)
        for batch in batches[fold::FOLDS]:
            mark(desk, batch, marks)
    return {name: round(float(np.mean(values)), 3) for name, values in sorted(marks.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--levels", action="store_true", help="also refit without each level, and without all three")
    arguments = parser.parse_args()
    desk, *lessons = prepare(load_articles(arguments.data))
    whole = desk.settings
    for without in [(), *([*((level,) for level in LEVELS), LEVELS] if arguments.levels else [])]:
        desk.settings = replace(whole, **{f"{level}_level": False for level in without})
        print("without", ", ".join(without) or "nothing", validate(desk, *lessons), flush=True)


if __name__ == "__main__":
    main()
