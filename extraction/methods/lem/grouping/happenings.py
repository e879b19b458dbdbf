"""Events, and the developments within the large ones, are found by one procedure with two pairs of judges."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from extraction.methods.lem.grouping.assigning import assign
from extraction.methods.lem.grouping.candidates import Candidates
from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Judge, Judges
from extraction.methods.lem.grouping.merging import merge
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.grouping.stories import LARGE, stories_of
from extraction.methods.lem.tweets import NONE, fold, keep_events, members, sizes

SEED_POSTS = 3  # A cluster of this size may still grow into a happening when posts are assigned,
SEED_CHANCE = 0.03  # if it has this chance of being one.
USUAL_VOICES = 20  # Of a development.


@dataclass
class Happenings:
    labels: np.ndarray  # For each tweet, its happening or NONE.
    chances: np.ndarray  # For each happening, that it is one.

    def only(self, kept: np.ndarray) -> "Happenings":
        return Happenings(keep_events(self.labels, kept), self.chances[kept])


@dataclass
class Events(Happenings):
    stood_alone: np.ndarray  # For each tweet, whether it came into its event with a smaller one.


def _judged(pool: Pool, labels: np.ndarray, least: int, sameness: Judge, reality: Judge) -> Happenings:
    merged = merge(pool, labels, sameness)
    clusters = Clusters(pool, keep_events(merged.labels, merged.sizes >= least))
    return Happenings(clusters.labels, reality.chances(Candidates(clusters, sameness)))


def _settle(pool: Pool, labels: np.ndarray, least: int, sameness: Judge, reality: Judge) -> Happenings:
    """The likelier clusters draw in the posts that suit them, and are then merged and judged once more."""
    seeds = _judged(pool, labels, min(least, SEED_POSTS), sameness, reality)
    seeds = seeds.only(seeds.chances >= SEED_CHANCE)
    return _judged(pool, assign(pool, seeds.labels), least, sameness, reality)


def worth(pool: Pool, developments: Happenings) -> np.ndarray:
    """Their chances, raised for large ones and lowered for small ones, since a timeline can least spare the large."""
    voices = members(developments.labels, pool.voices).sum(axis=1)
    return expit(logit(developments.chances) + np.log(voices / USUAL_VOICES) / 2)


def find_events(pool: Pool, clusters: np.ndarray, least: int, judges: Judges) -> Events:
    found = _settle(pool, clusters, least, judges.same_event, judges.is_event)
    found = found.only(found.chances >= judges.is_event.cut)
    stories = stories_of(Clusters(pool, found.labels), judges)
    leads = stories == np.arange(len(stories))
    return Events(fold(found.labels, stories), found.chances[leads], stood_alone=np.append(~leads, False)[found.labels])


def find_developments(pool: Pool, events: Events, fragments: np.ndarray, least: int, judges: Judges) -> Happenings:
    """Starts again from the sampler's fragments, each cut down to its posts in one event."""
    labels, large = np.full(len(pool), NONE), sizes(events.labels) >= LARGE
    if not large.any():
        return Happenings(labels, np.zeros(0))
    inner = pool.within(keep_events(events.labels, large), events.stood_alone)
    own_fragments = fragments[inner.rows]
    _, pieces = np.unique(own_fragments * len(large) + inner.scopes, return_inverse=True)
    pieces[own_fragments == NONE] = NONE
    pieces = keep_events(pieces, sizes(pieces) > 1)
    found = _settle(inner, pieces, least, judges.same_development, judges.is_development)
    labels[inner.rows] = found.labels
    found = Happenings(labels, found.chances)
    return found.only(worth(pool, found) >= judges.is_development.cut)
