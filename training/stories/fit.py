"""Fits every model of the Chinese clues on the shipped reader's triples, in about a minute.

python -m training.stories.fit DATA
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from extraction.languages.articles import Article
from extraction.languages.chinese.language import CHINESE
from extraction.methods.news.linear import save_models
from extraction.methods.news.reading import Desk
from extraction.methods.news.settings import PRESETS
from training.stories.days import Batch, fit_articles, fit_stories, pairs_across_days, read_batch, read_batches
from training.stories.labels import article_labels, load_articles, rows_of
from training.stories.phrases import fit_references, fit_types, invented_types, labelled_types, reference_choices

Answers = dict[tuple[str, str], bool]


def prepare(articles: dict[str, Article]) -> tuple[Desk, list[Batch], Batch, Answers]:
    """A desk that can read, the labelled days as it reads them, and the run of days that pairs.tsv is about."""
    desk = Desk(CHINESE, PRESETS["default"], models={})
    desk.models["type"] = fit_types(desk, [*labelled_types(articles), *invented_types()])
    desk.models["reference"] = fit_references(reference_choices(desk, articles))
    answers = {(row["later"], row["earlier"]): row["same"] == "1" for row in rows_of("pairs.tsv")}
    days = {articles[name].published for pair in answers for name in pair}
    in_those_days = {name: article for name, article in articles.items() if article.published in days}
    batches = read_batches(desk, articles, article_labels(articles))
    return desk, batches, read_batch(desk, "pairs", in_those_days, []), answers


def fit(desk: Desk, batches: Sequence[Batch], run_of_days: Batch, answers: Answers) -> None:
    unseen_weights = fit_articles(desk, batches)
    fit_stories(desk, batches, unseen_weights, pairs_across_days(desk, run_of_days, answers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    desk, batches, run_of_days, answers = prepare(load_articles(parser.parse_args().data))
    fit(desk, batches, run_of_days, answers)
    save_models(desk.clues.weights, desk.models)


if __name__ == "__main__":
    main()
