"""The networks learn from the parser first and from labels after; the ranker learns from their mistakes."""

import dataclasses
from collections.abc import Mapping, Sequence
from types import ModuleType

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.news.labels import FOLDS, Article
from benchmarks.news.lessons import Course
from benchmarks.news.lexicon import roles
from benchmarks.news.teacher import Parse
from benchmarks.news.training import Lessons, Schedule, train
from extraction.languages.chinese.features import Reading, Role, Words
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.reader import Reader
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triples import Triples
from extraction.methods.news.ranking import LEVELS, Knowledge, level_functions, ranker_inputs, salience_features
from extraction.methods.news.settings import NewsSettings

POINTERS = ("trigger", "subject", "object", "beginning")
ROLES = Schedule(epochs=5, rate=0.01, dropout=0.15, width=64)
FROM_PARSER = Schedule(epochs=4, rate=0.006, dropout=0.3, width=48)
ROLES_FROM_LABELS = Schedule(epochs=3, rate=0.004, dropout=0.2)
FROM_LABELS = Schedule(epochs=8, rate=0.004, dropout=0.4)
SALIENCE = Schedule(epochs=10, rate=0.003, dropout=0.4, width=32)
OPEN_WEIGHT = 0.4  # The ranker is for whole articles, of which far fewer are labelled than lone sentences.
EVERY_FOLD = FOLDS  # No article is in this fold, so the model without it has learned from them all.


def tokens_of(articles: Sequence[Article], model: Model) -> Tokens:
    return Reader(NewsSettings(), [], model).tokens([a.text for a in articles], [a.title_length for a in articles])


def learn_from_parser(model: Model, parses: list[Parse]) -> None:
    articles = [
        Article(p.text, 0 if p.text.endswith("。") else len(p.text), list(p.labels()), [(0, len(p.text))], "parser", 0)
        for p in parses
    ]
    tokens = tokens_of(articles, model)
    role = roles(parses, tokens)
    credit = np.eye(len(Role), dtype=bool)[role]
    lessons = Lessons.of_classes([Words(tokens, model).surroundings()], credit, role >= 0, np.zeros(len(role)))
    model.networks["role"] = train(lessons, ROLES)
    course, reading = Course(articles, tokens), Reading(tokens, model)
    for name in POINTERS:
        model.networks[name] = train(getattr(course, f"{name}_lessons")(reading), FROM_PARSER)


def learn_roles(model: Model, course: Course) -> tuple[list[Model], Reading]:
    """A model without each fold, and last one that has seen all; and each article as read by a stranger to it."""
    reading = Reading(course.tokens, model)
    lessons = course.role_lessons(reading)
    networks = [train(lessons, ROLES_FROM_LABELS, model.networks["role"], fold) for fold in range(FOLDS + 1)]
    models = [dataclasses.replace(model, networks=model.networks | {"role": network}) for network in networks]
    unseen = Reading(course.tokens, model)
    unseen.chances = sum(Reading(course.tokens, models[f]).chances * (course.fold == f) for f in range(FOLDS))
    return models, unseen


def learn_to_point(models: list[Model], course: Course, reading: Reading) -> None:
    for name in POINTERS:
        lessons = getattr(course, f"{name}_lessons")(reading)
        for fold, fitted in enumerate(models):
            fitted.networks[name] = train(lessons, FROM_LABELS, fitted.networks[name], fold)


def unseen_candidates(models: list[Model], course: Course, reading: Reading) -> Triples:
    """Each labelled sentence's candidates, by the model that has not seen its labels."""
    parts = []
    for fold, model in enumerate(models[:FOLDS]):
        triples = Reader(NewsSettings(), [], model).candidates(reading, ())
        parts.append(triples[(course.labelled & (course.fold == fold))[triples.trigger]])
    columns = {name: np.concatenate([vars(p)[name] for p in parts]) for name in vars(parts[0]) if name != "inputs"}
    return Triples(
        **columns, inputs={name: np.concatenate([p.inputs[name] for p in parts]) for name in parts[0].inputs}
    )


def learn_to_rank(
    models: list[Model], course: Course, reading: Reading, knowledge: Mapping[str, Knowledge], scorer: ModuleType
) -> None:
    """`knowledge` is what a run over each source's corpus learns."""
    triples = unseen_candidates(models, course, reading)
    (right, weight), fold = course.verdicts(triples, scorer), course.fold[triples.trigger]
    source = np.array([article.source for article in course.articles])[course.tokens.document[triples.trigger]]
    weight = weight * np.where(source == "open", OPEN_WEIGHT, 1)
    features = salience_features(reading, triples)
    lessons = Lessons.of_classes(features, np.column_stack([~right, right]), weight, fold)
    salience = np.zeros(len(triples))
    for number, model in enumerate(models):
        model.networks["salience"] = train(lessons, SALIENCE, None, number)
        salience += np.diff(model.networks["salience"](features), axis=0)[0] * (fold == number)

    inputs = ranker_inputs(reading, triples, salience) | {name: np.zeros(len(triples)) for name in LEVELS}
    for corpus, known in knowledge.items():
        for name, level in level_functions(course.tokens, known).items():
            inputs[name] += np.subtract(*level(triples)) * (source == corpus)
    table = np.column_stack(list(inputs.values()))
    for number, model in enumerate(models):
        seen = fold != number
        regression = LogisticRegression(fit_intercept=False, max_iter=2000).fit(table[seen], right[seen], weight[seen])
        model.weights = dict(zip(inputs, regression.coef_[0].tolist(), strict=True))
