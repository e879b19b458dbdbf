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

from extraction.languages.articles import Article
from extraction.methods.news.editing import edit
from extraction.methods.news.findings import amendment, findings
from extraction.methods.news.levels import LEVELS
from extraction.methods.news.reading import Desk
from extraction.methods.news.references import likeliest_name
from extraction.methods.news.standings import standings, summarise
from extraction.methods.news.types import Typist
from extraction.pipeline.findings import Finding
from training.stories.days import FOLDS, Batch
from training.stories.fit import Answers, fit, prepare
from training.stories.labels import load_articles
from training.stories.phrases import fit_references, fit_types, invented_types, labelled_types, reference_choices

TOP = 20
Marks = dict[str, list[float]]  # For each measure, a mark for each thing that it counts.


def _findings(desk: Desk, batch: Batch) -> list[Finding]:
    rows = list(range(len(batch.ids)))
    edited = edit(desk, batch.pages, batch.knowledge)
    standing = amendment(standings([summarise(desk, batch.pages, edited, rows, 0)], desk.models))
    return sorted(standing.apply(list(findings(desk, edited, rows))), key=lambda finding: finding.rank)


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
    found_pairs = counted_pairs = 0
    for one, other in itertools.combinations(reports, 2):
        wanted = reports[one].story == reports[other].story
        given = one in first and other in first and first[one].story == first[other].story
        marks["story precision"] += [wanted] * given
        marks["story recall"] += [given] * wanted
        found_pairs += given and wanted
        counted_pairs += given + wanted
    if counted_pairs:
        marks["story F1, mean of batches"].append(2 * found_pairs / counted_pairs)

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
            if batch.has_stories:
                mark(desk, batch, marks)
    return _means(marks)


def validate_types(desk: Desk, articles: dict[str, Article]) -> dict[str, float]:
    """The labelled triples were drawn to be unlike each other, so they are harder than a run's."""
    labelled = list(labelled_types(articles))
    marks: Marks = defaultdict(list)
    for fold in range(FOLDS):
        taught = [example for number, example in enumerate(labelled) if number % FOLDS != fold]
        typist = Typist(desk.clues, fit_types(desk, [*taught, *invented_types()]), (), desk.reader.plain)
        triples, wanted, _ = zip(*labelled[fold::FOLDS], strict=True)
        for given, right in zip(typist.types(triples), wanted, strict=True):
            marks["type precision"] += [given == right] * bool(given)
            marks["type recall"] += [given == right] * bool(right)
    return _means(marks)


def validate_references(desk: Desk, articles: dict[str, Article]) -> dict[str, float]:
    choices = reference_choices(desk, articles)
    marks: Marks = defaultdict(list)
    for fold in range(FOLDS):
        model = fit_references([choice for number, choice in enumerate(choices) if number % FOLDS != fold])
        for text, names, (options, right) in choices[fold::FOLDS]:
            given = likeliest_name(text, names, model.chances([options])[0]).text
            accepted = {text[name.start : name.end] for name, is_right in zip(names, right, strict=False) if is_right}
            marks["references resolved"].append(bool(given))
            marks["resolved rightly"] += [given in accepted] * bool(given)
    return _means(marks)


def _means(marks: Marks) -> dict[str, float]:
    return {name: round(float(np.mean(values)), 3) for name, values in sorted(marks.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--levels", action="store_true", help="also refit without each level, and without all three")
    arguments = parser.parse_args()
    articles = load_articles(arguments.data)
    desk, batches, run_of_days, answers = prepare(articles)
    print(validate_types(desk, articles), validate_references(desk, articles))
    whole = desk.settings
    for without in [(), *([*((level,) for level in LEVELS), LEVELS] if arguments.levels else [])]:
        desk.settings = replace(whole, **{f"{level}_level": False for level in without})
        print("without", ", ".join(without) or "nothing", validate(desk, batches, run_of_days, answers), flush=True)


if __name__ == "__main__":
    main()
