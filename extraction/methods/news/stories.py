"""Articles on one happening form a story, however they word it.

Articles are taken a day at a time. A day's are joined to each other and to stories that are still open, the likeliest
join first. Two stories of earlier days are never joined, so later days can be added to what is already grouped.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy.special import expit

from extraction.methods.news.bags import terms_of
from extraction.methods.news.likeness import SHARED, STORY_DAYS, Brief, compare
from extraction.methods.news.linear import Linear

LEAST_CHANCE = 0.3
NEGLIGIBLE_CHANCE = 0.02
# Two stories are as likely to be one as the mean of the best links between them, so one stray link joins none.
# As many links count as there are pairs between this many articles of each.
ARTICLES_COUNTED = 3

Link = tuple[int, int, float]  # A later article, an earlier one, and the probability that they are on one happening.


def group(briefs: Sequence[Brief], model: Linear, progress: Callable[[float], None]) -> list[int]:
    """For each article, the number of its story's first article. `briefs` are in order of time, undated last."""
    stories = Stories([brief.published for brief in briefs])
    for day, links in itertools.groupby(_links(briefs, model, progress), key=lambda link: briefs[link[0]].published):
        stories.add_day(day, links)
    return stories.first


def _links(briefs: Sequence[Brief], model: Linear, progress: Callable[[float], None]) -> Iterator[Link]:
    word_rows = {name.removeprefix(SHARED): row for name, row in model.rows.items() if name.startswith(SHARED)}
    word_weights = dict(zip(terms_of(word_rows).tolist(), model.weights[list(word_rows.values()), 0], strict=True))
    for pairs in compare(briefs):
        progress(pairs.later[0] / len(briefs))
        shared = pairs.shared.tocoo()
        weights = np.fromiter(map(word_weights.get, shared.col.tolist(), itertools.repeat(0.0)), float)
        log_odds = model.column_values(pairs.features) + np.bincount(shared.row, weights, len(pairs.later))
        chances = np.where(pairs.repeats, 1.0, expit(log_odds))
        kept = chances >= NEGLIGIBLE_CHANCE
        yield from zip(pairs.later[kept].tolist(), pairs.earlier[kept].tolist(), chances[kept].tolist(), strict=True)


class Stories:
    """A story goes by the number of its first article."""

    def __init__(self, published: list[int]) -> None:
        self.published = published
        self.first = list(range(len(published)))
        self.members = [[article] for article in self.first]

    def add_day(self, day: int, links: Iterable[Link]) -> None:
        between: dict[int, dict[int, list[float]]] = defaultdict(dict)  # Both ways, sharing one list of chances.
        for later, earlier, chance in links:
            story = self.first[earlier]
            if day - self.published[story] <= STORY_DAYS:
                between[story][later] = between[later].setdefault(story, [])
                between[story][later].append(chance)

        def offer(one: int, other: int) -> None:
            older, newer = sorted((one, other))
            likelihood = self._likelihood(older, newer, between[older][newer])
            if likelihood >= LEAST_CHANCE and self.published[newer] == day:
                heapq.heappush(offers, (-likelihood, older, newer, self._articles_in(older, newer)))

        offers: list[tuple[float, int, int, int]] = []
        for story, others in between.items():
            for other in others:
                if story < other:
                    offer(story, other)
        while offers:
            _, older, newer, articles = heapq.heappop(offers)
            if newer not in between.get(older, ()) or articles != self._articles_in(older, newer):
                continue  # One of the two has changed since.
            self._join(older, newer)
            for other, chances in between.pop(newer).items():
                del between[other][newer]
                if other != older:
                    between[older][other] = between[other][older] = between[older].get(other, []) + chances
            for other in between[older]:
                offer(older, other)

    def _articles_in(self, one: int, other: int) -> int:
        return len(self.members[one]) + len(self.members[other])

    def _likelihood(self, one: int, other: int, chances: list[float]) -> float:
        counted = min(len(self.members[one]), ARTICLES_COUNTED) * min(len(self.members[other]), ARTICLES_COUNTED)
        return sum(sorted(chances)[-counted:]) / counted

    def _join(self, older: int, newer: int) -> None:
        for article in self.members[newer]:
            self.first[article] = older
        self.members[older] += self.members[newer]
        self.members[newer] = []
