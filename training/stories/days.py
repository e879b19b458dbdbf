"""The models that work on whole articles, fitted on labelled days of news, each read as a corpus of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from extraction.languages.articles import Article, Triple
from extraction.methods.news.bags import terms_of
from extraction.methods.news.circumstances import Option, day_options, none_option, place_options
from extraction.methods.news.editing import Pick, candidates, edit, pages_of, pick
from extraction.methods.news.levels import count_headlines
from extraction.methods.news.likeness import SHARED, compare
from extraction.methods.news.linear import Features, Linear, present
from extraction.methods.news.main_events import Page, article_features, main_options
from extraction.methods.news.ranking import Knowledge, cut_phrases
from extraction.methods.news.reading import Desk
from extraction.methods.news.standings import Lead, lead_of, story_features
from extraction.methods.news.stories import group
from extraction.methods.news.topics import best_topics, fit_topics, topic_counts
from training.stories.labels import UNKNOWN, Label
from training.stories.solving import Choice, fit_amounts, fit_choices, fit_yes_or_no

# Chosen by `training.stories.validate`.
PENALTIES = {"main": 3.0, "day": 2.0, "place": 2.0, "reporting": 0.5, "weight": 2.0, "pair": 5.0, "story": 1.0}
FOLDS = 4
SNIPPET_TURNS = 6  # Four in so many articles are also read without their headline.


class Batch(NamedTuple):
    name: str
    ids: list[str]
    pages: list[Page]
    labels: list[Label]  # By the row of a page's article.
    knowledge: Knowledge
    snippets: "Batch | None" = None  # Its articles as people also bring them: cut short, or without a headline.

    @property
    def has_stories(self) -> bool:
        return self.labels[0].story != UNKNOWN

    def label(self, page: Page) -> Label:
        return self.labels[page.article.row]


def read_batch(desk: Desk, name: str, articles: dict[str, Article], labels: list[Label]) -> Batch:
    sources = list(articles.values())
    read = desk.read(sources)
    in_headlines = [triple for article in read for triple in article.triples if triple.sentence_number == 0]
    headlines = count_headlines([desk.elements(0, triple) for triple in in_headlines])
    bags = [article.bag for article in read if article.bag]
    counts = topic_counts(None, len(bags))
    topics = best_topics([fit_topics(bags, count, desk.settings.iterations, 0, lambda _: None) for count in counts])
    for article in read:
        cut_phrases(desk, article)
    return Batch(name, list(articles), pages_of(desk, read, sources), labels, Knowledge(headlines, topics))


def read_batches(desk: Desk, articles: dict[str, Article], labels: dict[str, Label]) -> list[Batch]:
    by_batch: dict[str, dict[str, Article]] = defaultdict(dict)
    for name, article in articles.items():
        if name in labels:
            by_batch[labels[name].batch][name] = article
    batches = [read_batch(desk, name, part, [labels[one] for one in part]) for name, part in sorted(by_batch.items())]
    return [batch._replace(snippets=_snippets(desk, batch)) for batch in batches]


def _snippet(page: Page, label: Label, turn: int) -> str:
    """Its body or, of a report, its lead or one sentence of that. A piece of a commentary need not be commentary."""
    lead_start = page.article.opening.lead
    in_lead = [one.sentence for one in page.article.triples if one.sentence[0] >= lead_start]
    pieces = [page.plain_text[lead_start:]]
    if label.weight is not None and in_lead:
        pieces += [page.lead, page.plain_text[slice(*in_lead[0])], page.plain_text[slice(*in_lead[-1])]]
    return pieces[turn] if turn < len(pieces) else ""


def _snippets(desk: Desk, batch: Batch) -> Batch:
    titled = [page for page in batch.pages if page.title_length]
    texts = [_snippet(page, batch.label(page), number % SNIPPET_TURNS) for number, page in enumerate(titled)]
    pages = list(compress(titled, texts))
    sources = [Article(text, 0, page.article.published) for page, text in zip(pages, filter(None, texts), strict=True)]
    ids, labels = [batch.ids[page.article.row] for page in pages], list(map(batch.label, pages))
    return Batch(batch.name, ids, pages_of(desk, desk.read(sources), sources), labels, batch.knowledge)


def is_main(desk: Desk, triple: Triple, label: Label) -> bool:
    return any(wanted.accepts(*desk.plain_words(triple)) for wanted in label.main)


def _with_none(right: list[bool]) -> list[bool]:
    return [*right, not any(right)]


def _main_choices(desk: Desk, batch: Batch) -> Iterator[Choice]:
    for page, (rows, levels) in zip(batch.pages, candidates(desk, batch.pages, batch.knowledge), strict=True):
        if rows and batch.label(page).main:
            right = [is_main(desk, page.article.triples[row], batch.label(page)) for row in rows]
            yield main_options(desk, page, rows, levels), _with_none(right)


def _picks(desk: Desk, batch: Batch) -> list[Pick]:
    return pick(desk, batch.pages, candidates(desk, batch.pages, batch.knowledge))


def _circumstance_choices(
    desk: Desk,
    picks: Sequence[tuple[Pick, Label]],
    options_of: Callable[[Desk, Page, Triple], list[Option[Any]]],
    accepts: Callable[[Label, Any], bool],
) -> Iterator[Choice]:
    for one, label in picks:
        if label.main and (options := options_of(desk, one.page, one.triple)):
            features = [
                *(option.features for option in options),
                none_option(one.page, one.page.article.types[one.row]),
            ]
            yield features, _with_none([accepts(label, option.value) for option in options])


def fit_articles(desk: Desk, batches: Sequence[Batch]) -> dict[str, float]:
    """Sets the desk's models for single articles. Gives each article's weight by a model that never saw it."""
    models = desk.models
    models["main"] = fit_choices([one for batch in batches for one in _main_choices(desk, batch)], PENALTIES["main"])
    found = [(one, batch) for batch in batches for one in _picks(desk, batch)]
    picks = [(one, batch.label(one.page)) for one, batch in found]
    days = _circumstance_choices(desk, picks, day_options, lambda label, day: day in label.days)
    models["day"] = fit_choices(list(days), PENALTIES["day"])
    places = _circumstance_choices(desk, picks, place_options, Label.accepts_place)
    models["place"] = fit_choices(list(places), PENALTIES["place"])

    features = [article_features(desk, *one) for one, _ in picks]
    reporting = [label.weight is not None for _, label in picks]
    snippets = [batch.snippets for batch in batches if batch.snippets]
    short = [(one, batch.label(one.page)) for batch in snippets for one in _picks(desk, batch)]
    models["reporting"] = fit_yes_or_no(
        features + [article_features(desk, *one) for one, _ in short],
        reporting + [label.weight is not None for _, label in short],
        PENALTIES["reporting"],
    )

    def fit_weight(rows: Sequence[int]) -> Linear:
        weighed = [row for row in rows if reporting[row]]
        weights = [picks[row][1].weight or 0 for row in weighed]
        return fit_amounts([features[row] for row in weighed], weights, PENALTIES["weight"])

    models["weight"] = fit_weight(range(len(picks)))
    fold_of_batch = {batch.name: number % FOLDS for number, batch in enumerate(batches)}
    unseen: dict[str, float] = {}
    for fold in range(FOLDS):
        inside = [row for row, (_, label) in enumerate(picks) if fold_of_batch[label.batch] == fold]
        model = fit_weight(sorted(set(range(len(picks))).difference(inside)))
        names = [found[row][1].ids[picks[row][0].page.article.row] for row in inside]
        unseen.update(zip(names, model.values([features[row] for row in inside]).tolist(), strict=True))
    return unseen


def leads_of(desk: Desk, batch: Batch) -> dict[str, Lead]:
    """By id, in order of time."""
    edited = edit(desk, batch.pages, batch.knowledge)
    pairs = zip(batch.pages, edited, strict=True)
    return {batch.ids[page.article.row]: lead_of(desk, page, one, 0) for page, one in pairs if one.main}


def compared(leads: dict[str, Lead]) -> Iterator[tuple[str, str, Features]]:
    """The pairs that grouping would weigh: the later article, the earlier one, and what they have in common."""
    names = list(leads)
    briefs = [lead.brief for lead in leads.values()]
    words = sorted({word for brief in briefs for word in brief.headline_words + brief.lead_words})
    cue_of_term = dict(zip(terms_of(words).tolist(), (SHARED + word for word in words), strict=True))
    for pairs in compare(briefs):
        shared = np.split(pairs.shared.indices, pairs.shared.indptr[1:-1])
        rows = zip(*(column.tolist() for column in pairs.features.values()), strict=True)
        for later, earlier, values, terms in zip(pairs.later, pairs.earlier, rows, shared, strict=True):
            cues = present(cue_of_term[term] for term in terms.tolist())
            yield names[later], names[earlier], dict(zip(pairs.features, values, strict=True)) | cues


def fit_stories(
    desk: Desk, batches: Sequence[Batch], unseen_weights: dict[str, float], across_days: list[tuple[Features, bool]]
) -> None:
    """Sets the desk's models for pairs of articles and for the weight of a story."""
    pairs = list(across_days)
    days = []
    for batch in (batch for batch in batches if batch.has_stories):
        labels = dict(zip(batch.ids, batch.labels, strict=True))
        leads = {name: lead for name, lead in leads_of(desk, batch).items() if labels[name].weight is not None}
        for name, lead in leads.items():
            lead.brief.weight = unseen_weights[name]
        pairs += [(features, labels[one].story == labels[other].story) for one, other, features in compared(leads)]
        days.append((leads, labels))
    features, answers = zip(*pairs, strict=True)
    desk.models["pair"] = fit_yes_or_no(features, answers, PENALTIES["pair"])
    examples, weights = zip(*(story for day in days for story in _weighed_stories(desk, *day)), strict=True)
    desk.models["story"] = fit_amounts(examples, weights, PENALTIES["story"])


def _weighed_stories(desk: Desk, leads: dict[str, Lead], labels: dict[str, Label]) -> Iterator[tuple[Features, float]]:
    """Stories as grouping makes them, wrong joins and all, so that the model trusts their size no more than it may."""
    weights: dict[str, int] = defaultdict(int)
    for label in labels.values():
        weights[label.story] = max(weights[label.story], label.weight or 0)
    firsts = group([lead.brief for lead in leads.values()], desk.models["pair"], lambda fraction: None)
    stories = defaultdict(list)
    for name, first in zip(leads, firsts, strict=True):
        stories[first].append(name)
    for names in stories.values():
        yield story_features([leads[name] for name in names]), fmean(weights[labels[name].story] for name in names)


def pairs_across_days(desk: Desk, batch: Batch, answers: dict[tuple[str, str], bool]) -> list[tuple[Features, bool]]:
    found = compared(leads_of(desk, batch))
    return [(features, answers[one, other]) for one, other, features in found if (one, other) in answers]
