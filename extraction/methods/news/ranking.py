"""The three levels of a shard's triples, and the two cuts that limit what one sentence gives."""

import itertools
import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.methods.news.levels import LEVELS, Counts, Level, Topics, report_level, sentence_level, topic_level
from extraction.methods.news.reading import Desk, ReadArticle

Parts = dict[str, float]
SUREST = 1e-6  # How near to 0 and 1 a probability may come, so that its log-odds are finite.


class Knowledge(NamedTuple):
    """What was learned from the whole corpus."""

    headlines: Counts
    topics: Topics


def log_odds(probability: float) -> float:
    bounded = min(max(probability, SUREST), 1 - SUREST)
    return math.log(bounded / (1 - bounded))


def level_parts(
    desk: Desk,
    articles: Sequence[ReadArticle],
    texts: Sequence[str],
    asked: Sequence[Sequence[int]],
    knowledge: Knowledge,
) -> list[list[Parts]]:
    """What each level says of the triples that are asked for in each article. A level that is off says 0.

    For single words that is the log-probability. For phrases it is the gain over a level that knows nothing.
    """
    single_words = desk.settings.candidates == "words"
    triples = [
        desk.elements(number, article.triples[row])
        for number, (article, rows) in enumerate(zip(articles, asked, strict=True))
        for row in rows
    ]
    columns = np.zeros((len(triples), len(LEVELS)))

    def record(name: str, level: Level) -> None:
        columns[:, LEVELS.index(name)] = level.log_probability - (0 if single_words else level.baseline)

    if triples and desk.settings.sentence_level:
        record("sentence", sentence_level(triples, knowledge.headlines))
    if triples and desk.settings.report_level:
        lengths = [len(desk.reader.words(text)) if single_words else 1 for text in texts]  # A gain needs no length.
        record("report", report_level(triples, texts, lengths))
    if triples and desk.settings.topic_level:
        record("topic", topic_level(triples, [article.bag for article in articles], knowledge.topics))
    parts = (dict(zip(LEVELS, row, strict=True)) for row in columns.tolist())
    return [list(itertools.islice(parts, len(rows))) for rows in asked]


def best_of_each_sentence(article: ReadArticle, rows: Sequence[int], scores: Sequence[float], most: int) -> list[int]:
    """The rows with their sentence's highest scores, in their first order. Of equals, the earlier wins."""
    sentences = [article.triples[row].sentence for row in rows]
    if not any(map(operator.eq, sentences, sentences[most:])):  # No sentence has too many.
        return list(rows)
    by_sentence = itertools.groupby(rows, key=lambda row: article.triples[row].sentence)
    return sorted(row for _, group in by_sentence for row in sorted(group, key=lambda row: -scores[row])[:most])


def keep(article: ReadArticle, rows: Sequence[int]) -> None:
    article.triples = [article.triples[row] for row in rows]
    article.types = [article.types[row] for row in rows]


def cut_phrases(desk: Desk, article: ReadArticle) -> None:
    most = min(desk.settings.early_cut, desk.settings.per_sentence)
    chances = [triple.probability for triple in article.triples]
    keep(article, best_of_each_sentence(article, range(len(chances)), chances, most))


def cut_words(desk: Desk, article: ReadArticle, parts: Sequence[Parts]) -> list[Parts]:
    """As in the paper: the best by the sentence level, and of those the best by the product, which is the score."""
    sums = [sum(one.values()) for one in parts]
    rows = best_of_each_sentence(
        article, range(len(parts)), [one["sentence"] for one in parts], desk.settings.early_cut
    )
    rows = best_of_each_sentence(article, rows, sums, desk.settings.per_sentence)
    rows = [row for row in rows if math.exp(sums[row]) >= desk.settings.threshold]
    for row in rows:
        article.triples[row].probability = math.exp(sums[row])
    keep(article, rows)
    return [parts[row] for row in rows]
