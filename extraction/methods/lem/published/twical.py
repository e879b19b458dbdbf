"""The paper's baseline, TwiCal (Ritter et al. 2012): an entity and a date that go together, and a phrase."""

import numpy as np
from scipy.special import rel_entr

from extraction.methods.lem.events import Choice, Event, Outcome, ranked
from extraction.methods.lem.published.wording import put_in_own_words
from extraction.methods.lem.settings import TweetSettings
from extraction.methods.lem.sparse import columns_of, largest, row
from extraction.methods.lem.tweets import NONE, Tweets, count_pairs

SIGNIFICANT = 10.83  # G² at p = 0.001


def g_squared(both: np.ndarray, first: np.ndarray, second: np.ndarray, total: int) -> np.ndarray:
    """The log-likelihood ratio of each two-by-two table, negative where the two avoid each other."""
    observed = np.array([both, first - both, second - both, total - first - second + both])
    margins = np.array([first, first, total - first, total - first]) * np.array([second, total - second] * 2)
    return 2 * rel_entr(observed, margins / total).sum(axis=0) * np.sign(both - margins[0] / total)


def _pairs(tweets: Tweets, settings: TweetSettings) -> tuple[list[tuple[int, int, float]], np.ndarray]:
    """Entity, day and G², strongest first. A pair whose tweets mostly belong to a stronger one is passed over."""
    dates = tweets.features.dates
    days, columns = np.unique(dates.values, return_inverse=True)
    by_day = count_pairs(dates.tweets(), columns, (len(tweets), len(days))).sign().T.tocsr()
    by_entity = tweets.entities.T.tocsr()
    both = (by_entity @ by_day.T).tocoo()
    entity_totals, day_totals = by_entity.sum(axis=1, dtype=float), by_day.sum(axis=1, dtype=float)
    strengths = g_squared(both.data.astype(float), entity_totals[both.row], day_totals[both.col], len(tweets))
    strong = (both.data >= settings.min_tweets) & (strengths >= (0 if settings.events else SIGNIFICANT))
    pairs: list[tuple[int, int, float]] = []
    labels = np.full(len(tweets), NONE)
    for at in np.lexsort((both.col, both.row, -both.data, -strengths, ~strong))[: strong.sum()]:
        entity, day = both.row[at], both.col[at]
        own = np.intersect1d(columns_of(by_entity, entity), columns_of(by_day, day), assume_unique=True)
        free = own[labels[own] == NONE]
        if 2 * len(free) > len(own):
            labels[free] = len(pairs)
            pairs.append((int(entity), int(days[day]), float(strengths[at])))
        if len(pairs) == settings.events:
            break
    return pairs, labels


def conclude(tweets: Tweets, settings: TweetSettings) -> Outcome:
    pairs, labels = _pairs(tweets, settings)
    # TwiCal's tagger of event phrases is not public. The commonest verb stands in, or failing that any word.
    phrases = [largest(tweets.shares(labels, matrix), 6) for matrix in (tweets.verbs, tweets.keywords)]
    events = []
    for event, (entity, day, strength) in enumerate(pairs):
        candidates = ranked(row(phrases[0], event) or row(phrases[1], event))
        phrase = Choice([word for word, _ in candidates[:1]], candidates)
        reason = f"The entity goes with this day more than chance would have it (G² = {strength:.1f})."
        events.append(Event(Choice([entity]), Choice([day]), Choice(), phrase, reason, {"G²": strength}))
    put_in_own_words(tweets, events, labels)
    undated = not len(tweets.features.dates.values)
    return Outcome(events, labels, ["TwiCal pairs names with dates, and these tweets have none."] * undated)
