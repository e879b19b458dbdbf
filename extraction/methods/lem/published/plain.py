"""The Latent Event Model as published: four fields, one prior, and the ξ rule."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from extraction.methods.lem.events import RUNNERS_UP, Choice, Event, Outcome, ranked
from extraction.methods.lem.published.wording import put_in_own_words
from extraction.methods.lem.sampler.model import Sampler
from extraction.methods.lem.settings import TweetSettings
from extraction.methods.lem.sparse import largest, row
from extraction.methods.lem.tweets import Tweets, count_pairs, keep_events, members, sizes

# With no number given, the sampler is offered this many events and leaves empty those that it does not need.
OFFERED = 500
FILLED = (1, 1, 1, 2)  # How many values each slot takes.


def _fields(tweets: Tweets) -> list[tuple[csr_array, np.ndarray]]:
    """Entities, dates, places and keywords: each as counts by tweet, and the value that each column stands for."""
    features, fields = tweets.features, []
    for field in (features.entities, features.dates, features.locations, features.keywords):
        values, columns = np.unique(field.values, return_inverse=True)
        fields.append((count_pairs(field.tweets(), columns, (len(tweets), len(values))), values))
    return fields


def cluster(
    tweets: Tweets, settings: TweetSettings, random: np.random.Generator, progress: Callable[[float], None]
) -> tuple[np.ndarray, list[float]]:
    sampler = Sampler(settings.events or OFFERED, settings.prior, settings.sweeps, random)
    sampler.fit([matrix for matrix, _ in _fields(tweets)], [settings.prior] * len(FILLED), progress, scatter=True)
    return sampler.labels, sampler.trace


def confident(probabilities: list[float], xi: float) -> list[bool]:
    """The ξ rule: an element stays unless its probability is under 1/ξ of the sum of the others'."""
    return [not xi or own >= (sum(probabilities) - own) / xi for own in probabilities]


def _choices(
    field: tuple[csr_array, np.ndarray], labels: np.ndarray, filled: int, prior: float
) -> list[tuple[Choice, float]]:
    """For each event, its most probable values and the first one's smoothed probability."""
    matrix, values = field
    held, result = members(labels) @ matrix, []
    top = largest(held, filled + RUNNERS_UP)
    for event, (size, total) in enumerate(zip(sizes(labels), held.sum(axis=1), strict=True)):
        best = ranked(row(top, event))
        candidates = [(int(values[column]), min(count / size, 1.0)) for column, count in best]
        probability = (best[0][1] + prior) / (total + prior * len(values)) if best else 0.0
        result.append((Choice([value for value, _ in candidates[:filled]], candidates), float(probability)))
    return result


def conclude(tweets: Tweets, labels: np.ndarray, settings: TweetSettings) -> Outcome:
    labels = keep_events(labels, sizes(labels) >= settings.min_tweets)
    columns = [_choices(field, labels, n, settings.prior) for field, n in zip(_fields(tweets), FILLED, strict=True)]
    events = []
    for size, *slots in zip(sizes(labels).tolist(), *columns, strict=True):
        kept = confident([probability for _, probability in slots], settings.xi)
        entity, date, location, keywords = (
            choice if keep else Choice([], choice.candidates) for (choice, _), keep in zip(slots, kept, strict=True)
        )
        reason = "The day that most of its tweets state or, where they state none, were posted on."
        if not date.chosen:
            reason = "No day is probable enough for the ξ rule." if date.candidates else "Its tweets have no times."
        events.append(Event(entity, date, location, keywords, reason, {"tweets": size}))
    put_in_own_words(tweets, events, labels)
    return Outcome(events, labels)
