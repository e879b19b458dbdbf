"""Fits every model of the English clues on the shipped reader's triples, in about a minute.

    python -m training.stories.english.fit DATA [--validate]

With --validate nothing is saved: the models are measured on labelled days that are left out of their fitting in turn.
The reader has seen nine tenths of those headlines, so `main` comes out too high there.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from extraction.languages.articles import Article
from extraction.languages.english.language import ENGLISH
from extraction.methods.news.linear import save_models
from extraction.methods.news.reading import Desk
from extraction.methods.news.settings import PRESETS
from extraction.methods.news.types import Typist
from training.news.english.sources import headlines
from training.stories.days import FOLDS, Batch, read_batch, read_batches
from training.stories.english.labels import Headline, headline_label, invented_articles, labelled_headlines, rows_of
from training.stories.english.phrases import labelled_types, reference_choices, type_examples
from training.stories.fit import Answers, fit
from training.stories.phrases import REFERENCE_PENALTY, fit_types
from training.stories.solving import fit_choices
from training.stories.validate import Marks, mark

RETOLD_DAYS = ("2012-10-12", "2012-10-20", "2012-10-21")


def labelled_days(desk: Desk, labelled: dict[str, Headline]) -> list[Batch]:
    """Each as it is, and some again with invented leads. A retold day follows its own, so that they share a fold."""
    articles = {name: one.article for name, one in labelled.items()}
    labels = {name: headline_label(one) for name, one in labelled.items()}
    retold = invented_articles([one for one in labelled.values() if one.row["batch"] in RETOLD_DAYS], seed=0)
    for number, (article, label) in enumerate(retold):
        articles[f"retold-{number}"], labels[f"retold-{number}"] = article, label
    return read_batches(desk, articles, labels)


def run_of_days(desk: Desk, articles: dict[str, Article]) -> tuple[Batch, Answers]:
    answers = {(row["later"], row["earlier"]): row["same"] == "1" for row in rows_of("pairs.tsv")}
    days = {articles[name].published for pair in answers for name in pair}
    return read_batch(
        desk, "pairs", {name: one for name, one in articles.items() if one.published in days}, []
    ), answers


def validate(desk: Desk, labelled: Sequence[Headline], batches: Sequence[Batch], pairs: tuple[Batch, Answers]) -> Marks:
    marks: Marks = defaultdict(list)
    days = [batch.name for batch in batches if not batch.name.endswith("retold")]
    for fold in range(FOLDS):
        left_out = tuple(days[fold::FOLDS])
        fit(desk, [batch for batch in batches if not batch.name.startswith(left_out)], *pairs)
        for batch in (batch for batch in batches if batch.name in left_out):
            mark(desk, batch, marks)
    typed_by_others = fit_types(desk, list(type_examples(one for one in labelled if one.row["batch"] != days[-3])))
    triples, wanted = zip(*labelled_types(one for one in labelled if one.row["batch"] == days[-3]), strict=True)
    for given, right in zip(Typist(desk.clues, typed_by_others, (), str).types(triples), wanted, strict=True):
        marks["type precision"] += [given == right] * bool(given)
        marks["type recall"] += [given == right] * bool(right)
    return marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--validate", action="store_true")
    arguments = parser.parse_args()
    articles = headlines(arguments.data)
    labelled = labelled_headlines(articles)
    desk = Desk(ENGLISH, PRESETS["default"], models={})
    desk.models["type"] = fit_types(desk, list(type_examples(labelled.values())))
    desk.models["reference"] = fit_choices(list(reference_choices(desk)), REFERENCE_PENALTY)
    batches, pairs = labelled_days(desk, labelled), run_of_days(desk, articles)
    if arguments.validate:
        marks = validate(desk, list(labelled.values()), batches, pairs)
        print({name: round(float(np.mean(values)), 3) for name, values in sorted(marks.items())})
    else:
        fit(desk, batches, *pairs)
        save_models(desk.clues.weights, desk.models)


if __name__ == "__main__":
    main()
