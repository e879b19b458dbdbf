"""A shard's articles, each with its main event chosen, dated, placed and weighed."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from scipy.special import expit

from extraction.languages.articles import Article, Triple
from extraction.methods.news.circumstances import (
    LEAST_CHANCES,
    Option,
    V,
    day_options,
    likeliest,
    none_option,
    place_options,
)
from extraction.methods.news.main_events import Page, article_features, candidate_rows, main_options
from extraction.methods.news.ranking import Knowledge, Parts, cut_phrases, cut_words, level_parts
from extraction.methods.news.reading import Desk, ReadArticle

LEAST_REPORTING = 0.4  # An article that is less likely than this to report an event is commentary.


class Pick(NamedTuple):
    """An article's likeliest main event."""

    page: Page
    row: int  # Among the article's triples.
    chance: float  # That it is the main event and is read rightly.
    levels: Parts

    @property
    def triple(self) -> Triple:
        return self.page.article.triples[self.row]


class Main(Struct, array_like=True, gc=False):
    """A pick as later stages need it. A commentary has one too, which is only the first of its triples."""

    row: int
    chance: float
    reporting: float  # The probability that the article reports an event.
    weight: float  # What an editor would give it alone: 0 for routine, 1 for a section's page, 2 for the front page.
    levels: Parts
    day: datetime.date | None = None
    day_reason: str = ""
    place: str = ""
    place_reason: str = ""

    @property
    def is_reported(self) -> bool:
        return self.reporting >= LEAST_REPORTING


class EditedArticle(Struct, array_like=True, gc=False):
    article: ReadArticle
    main: Main | None = None
    parts: list[Parts] = []  # For triples of single words: the levels, whose product is the score.


def pages_of(desk: Desk, read: Sequence[ReadArticle], articles: Sequence[Article]) -> list[Page]:
    sources = [articles[one.row] for one in read]
    return [
        Page(one, source.text, desk.reader.plain(source.text), source.title_length)
        for one, source in zip(read, sources, strict=True)
    ]


def edit(desk: Desk, pages: Sequence[Page], knowledge: Knowledge) -> list[EditedArticle]:
    if desk.settings.candidates == "words":
        return _edit_as_published(desk, pages, knowledge)
    for page in pages:
        cut_phrases(desk, page.article)
    picks = pick(desk, pages, candidates(desk, pages, knowledge))
    mains = {one.page.article.row: main for one, main in zip(picks, _mains(desk, picks), strict=True)}
    return [EditedArticle(page.article, mains.get(page.article.row)) for page in pages]


def candidates(desk: Desk, pages: Sequence[Page], knowledge: Knowledge) -> list[tuple[list[int], list[Parts]]]:
    """For each article, the rows of the triples that may be its main event, and what the levels say of them."""
    articles = [page.article for page in pages]
    rows = [candidate_rows(article) for article in articles]
    levels = level_parts(desk, articles, [page.plain_text for page in pages], rows, knowledge)
    return list(zip(rows, levels, strict=True))


def pick(desk: Desk, pages: Sequence[Page], found: Sequence[tuple[list[int], list[Parts]]]) -> list[Pick]:
    """One for each article that has a candidate."""
    choices = [(page, rows, levels) for page, (rows, levels) in zip(pages, found, strict=True) if rows]
    all_chances = desk.models["main"].chances([main_options(desk, *choice) for choice in choices])
    picks = []
    for (page, rows, levels), chances in zip(choices, all_chances, strict=True):
        best = max(range(len(rows)), key=chances.__getitem__)
        # A headline and its lead often say one thing twice, and then either is right.
        picks.append(Pick(page, rows[best], chances[best] / (chances[best] + chances[-1]), levels[best]))
    return picks


def _mains(desk: Desk, picks: Sequence[Pick]) -> list[Main]:
    features = [article_features(desk, *one) for one in picks]
    reporting = expit(desk.models["reporting"].values(features)).tolist()
    weights = desk.models["weight"].values(features).tolist()
    days = _choose(desk, "day", day_options, [one for one in picks if not one.triple.day])
    places = _choose(desk, "place", place_options, [one for one in picks if not one.triple.place.text])
    mains = []
    for one, reports, weight in zip(picks, reporting, weights, strict=True):
        main = Main(one.row, one.chance, reports, weight, one.levels)
        if main.is_reported and (day := days.get(one.page.article.row)):
            main.day, main.day_reason = day.value, day.reason
        if main.is_reported and (place := places.get(one.page.article.row)):
            main.place, main.place_reason = place.value, place.reason
        mains.append(main)
    return mains


def _choose(
    desk: Desk, model: str, options_of: Callable[[Desk, Page, Triple], list[Option[V]]], picks: Sequence[Pick]
) -> dict[int, Option[V] | None]:
    """By the row of each article that has an option."""
    choices = [(one, options) for one in picks if (options := options_of(desk, one.page, one.triple))]
    features = [
        [*(option.features for option in options), none_option(one.page, one.page.article.types[one.row])]
        for one, options in choices
    ]
    all_chances = desk.models[model].chances(features)
    return {
        one.page.article.row: likeliest(options, chances, LEAST_CHANCES[model])
        for (one, options), chances in zip(choices, all_chances, strict=True)
    }


def _edit_as_published(desk: Desk, pages: Sequence[Page], knowledge: Knowledge) -> list[EditedArticle]:
    """The paper weighs a triple by its score alone, so an article's best is its main event."""
    articles = [page.article for page in pages]
    every_row = [range(len(article.triples)) for article in articles]
    levels = level_parts(desk, articles, [page.plain_text for page in pages], every_row, knowledge)
    edited = []
    for article, all_parts in zip(articles, levels, strict=True):
        parts = cut_words(desk, article, all_parts)
        scores = [triple.probability for triple in article.triples]
        main = Main(scores.index(max(scores)), 1.0, 1.0, 0.0, {}) if scores else None
        edited.append(EditedArticle(article, main, parts))
    return edited
