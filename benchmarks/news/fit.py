"""Fit the news model, and one without each fold for `benchmarks.news.quality` to score.

    python -m benchmarks.news.fit DATA_FOLDER parses.jsonl MODELS_FOLDER

The parses come from `benchmarks.news.parse`. It takes about six minutes on one core.
"""

import argparse
from pathlib import Path

from benchmarks.news import fitting
from benchmarks.news.corpus import learn_from, load_scorer
from benchmarks.news.labels import gold_articles, invented_articles, own_articles, read_rows, read_set, text_of
from benchmarks.news.lessons import Course
from benchmarks.news.lexicon import fit_lexicon
from benchmarks.news.teacher import read_parses
from extraction.languages.chinese.network import MODEL_FILE, Model
from extraction.methods.news.settings import NewsSettings

INVENTED_REPEATS = 3


def fit_without_gold(folder: Path, parses_file: Path) -> Model:
    parses = read_parses(parses_file)
    texts = [text_of(row) for row in read_rows(folder / "news/bulk.jsonl.gz")]
    texts += [row["title"] for row in read_rows(folder / "news/headlines.jsonl.gz")]
    own = own_articles(read_set(folder, "four")[0])
    verbs = {article.text[slice(*span)] for article in own for label in article.labels for span in label.triggers}
    model = fit_lexicon(parses, texts, verbs)
    fitting.learn_from_parser(model, parses)
    return model


def fit_with_gold(folder: Path, start: Model) -> list[Model]:
    sets = {name: read_set(folder, name) for name in ("four", "open")}
    articles = [article for name, (rows, gold) in sets.items() for article in gold_articles(rows, gold, name)]
    articles += own_articles(sets["four"][0]) + list(invented_articles()) * INVENTED_REPEATS
    course = Course(articles, fitting.tokens_of(articles, start))
    models, reading = fitting.learn_roles(start, course)
    fitting.learn_to_point(models, course, reading)
    knowledge = {name: learn_from(rows, start, NewsSettings())[0] for name, (rows, _) in sets.items()}
    fitting.learn_to_rank(models, course, reading, knowledge | {"own": knowledge["four"]}, load_scorer(folder))
    return models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("folder", "parses", "models"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    arguments.models.mkdir(parents=True, exist_ok=True)
    without_gold = arguments.models / "without-gold.npz"
    if not without_gold.exists():
        fit_without_gold(arguments.folder, arguments.parses).save(without_gold)
    *folds, whole = fit_with_gold(arguments.folder, Model.load(without_gold))
    for number, model in enumerate(folds):
        model.save(arguments.models / f"without-fold-{number}.npz")
    whole.save(MODEL_FILE)


if __name__ == "__main__":
    main()
