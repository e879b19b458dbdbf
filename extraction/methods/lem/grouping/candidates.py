"""The cues to whether a cluster is a happening of its own. None of them is a word, so they serve any language."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array

from extraction.languages.posts import Trait
from extraction.methods.lem.grouping.bursts import Period, Timeline, lift, surprise
from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Judge
from extraction.methods.lem.grouping.pairs import likely_pairs
from extraction.methods.lem.sparse import largest, row_maxima, scale_columns
from extraction.methods.lem.tweets import shares_of

KEY_TERMS = 4  # The terms whose timing is looked at.
MARGIN = 0.25  # Hours added at each end of a cluster's period.
TIME_CUES = [
    *("spread", "part of the posts", "age", "hours around", "surprise", "own part of the burst"),
    *("lift by clock", "lift by posts", "lift by hour", "best lift"),
]


@dataclass
class Candidates:
    clusters: Clusters
    sameness: Judge  # The one that has merged them.

    def __len__(self) -> int:
        return len(self.clusters)

    def cues(self) -> dict[str, np.ndarray]:
        """What a judge goes by. A cue is NaN where the posts have no times."""
        return {**self._post_cues(), **self._word_cues(), **self._rival_cues(), **self._time_cues()}

    def _post_cues(self) -> dict[str, np.ndarray]:
        clusters, pool = self.clusters, self.clusters.pool
        traits, scope_voices = pool.tweets.features.traits[pool.rows], pool.scope_voices[clusters.scopes]
        scope_reporting = np.bincount(pool.scopes, pool.voices * pool.reporting)[clusters.scopes] / scope_voices
        verbs = shares_of(clusters.labels, pool.voices, pool.tweets.verbs[pool.rows])
        return {
            "voices": np.log(clusters.voices),
            "texts": np.log(clusters.voices * clusters.mean(pool.voices)),
            "copies": np.log(clusters.sizes / clusters.voices),
            "part of all": np.sqrt(clusters.voices / scope_voices),
            "reports": clusters.reporting,
            "any reports": np.log(clusters.mean(pool.reporting**2) + 0.001),
            "clear reports": np.log1p(clusters.voices * clusters.mean(pool.reporting > 0.5)),
            "reports in all": scope_reporting,
            "clustered of all": np.bincount(clusters.scopes, clusters.voices)[clusters.scopes] / scope_voices,
            "stood alone": clusters.mean(pool.stood_alone),
            "personal": clusters.mean(traits & Trait.PERSONAL.value != 0),
            "replies": clusters.mean(traits & Trait.REPLY.value != 0),
            "terms in a post": np.log1p(clusters.mean(np.diff(pool.terms.indptr))),
            "commonest verb": row_maxima(verbs),
        }

    def _word_cues(self) -> dict[str, np.ndarray]:
        clusters, pool = self.clusters, self.clusters.pool
        telling = pool.salience * pool.rarity
        own_parts = self._key_uses / pool.uses[self._key_terms.col]
        own_terms = clusters.voices * clusters.norms(np.sqrt(pool.salience / (pool.uses + 3))) ** 2
        return {
            "named": clusters.named,
            "rare name": row_maxima(scale_columns(clusters.shares, telling * pool.is_name)),
            "worded": row_maxima(scale_columns(clusters.shares, pool.salience * ~pool.is_name)),
            "agreement": np.log(clusters.norms(pool.salience) + 0.2),
            "agreement on rare terms": np.log(clusters.norms(telling) + 0.1),
            "rarity": clusters.norms(telling) / clusters.norms(pool.salience),
            "own part of its terms": self._mean_over_key_terms(own_parts),
            "own terms": np.log(own_terms + 0.1),
            "best own term": self._best_of_key_terms(own_parts * self._key_terms.data),
        }

    def _rival_cues(self) -> dict[str, np.ndarray]:
        """How near it came to joining a larger cluster, of which it may be a mere repeat."""
        pairs = likely_pairs(self.clusters)
        pair_cues = pairs.cues()
        by_pair = {
            "nearly joined": self.sameness.chances(pairs),
            "like a larger": pair_cues["cosine"],
            "rare terms like a larger's": pair_cues["cosine of rare terms"],
        }
        return {name: _maxima(pairs.small, values, len(self)) for name, values in by_pair.items()}

    def _time_cues(self) -> dict[str, np.ndarray]:
        pool, (early, middle, late) = self.clusters.pool, self.clusters.periods
        undated = np.isnan(middle)
        if undated.all():
            return {"undated": undated, **{name: np.full(len(self), np.nan) for name in TIME_CUES}}
        # Undated clusters are given a period so that the arithmetic holds, and their cues are blanked afterwards.
        start, end = (np.where(undated, pool.hours[0], hour) for hour in (early, late))
        period = Period(Timeline(pool), start - MARGIN, end + MARGIN)
        around, other_days = period.with_the_days_around(), period.on_other_days()
        hours, hours_around = period.end - period.start, around.covered_hours + 2 * MARGIN
        posts_before = period.bounds[0] - around.bounds[0]

        of, terms = self._key_terms.coords
        uses, uses_around = period.uses(terms, of), around.uses(terms, of)
        uses_outside = uses_around - uses
        by_clock = lift(uses, hours[of], uses_outside, np.maximum(hours_around - hours, 0)[of])
        by_posts = lift(uses, period.posts[of], uses_outside, (around.posts - period.posts)[of])
        by_hour = lift(uses, period.posts[of], other_days.uses(terms, of).sum(axis=0), other_days.posts.sum(axis=0)[of])
        surprises = surprise(uses, uses_around, (period.posts / around.posts)[of])
        own_parts = np.minimum(self._key_terms.data * self.clusters.sizes[of] / (uses + 1), 1)
        cues = {
            "spread": np.log(hours),
            "part of the posts": np.log(period.posts / around.posts),
            "age": posts_before / around.posts,
            "hours around": np.log(np.minimum(hours_around, 100)),
            "lift by clock": self._mean_over_key_terms(by_clock),
            "lift by posts": self._mean_over_key_terms(by_posts),
            "lift by hour": self._mean_over_key_terms(by_hour),
            "best lift": self._best_of_key_terms(np.minimum(by_clock, by_hour) * self._key_terms.data),
            "surprise": np.log1p(self._best_of_key_terms(surprises * own_parts)),
            "own part of the burst": self._mean_over_key_terms(own_parts),
        }
        return {"undated": undated} | {name: np.where(undated, np.nan, cues[name]) for name in TIME_CUES}

    @cached_property
    def _key_terms(self) -> coo_array:
        """Each cluster's most telling terms, with their shares. In the order of the terms, for quick searches."""
        pool = self.clusters.pool
        return largest(self.clusters.shares, KEY_TERMS, pool.salience * np.sqrt(pool.rarity)).tocsc().tocoo()

    @property
    def _key_uses(self) -> np.ndarray:
        return self._key_terms.data * self.clusters.voices[self._key_terms.row]

    def _mean_over_key_terms(self, values: np.ndarray) -> np.ndarray:
        clusters, shares = self._key_terms.row, self._key_terms.data
        return np.bincount(clusters, shares * values, len(self)) / (np.bincount(clusters, shares, len(self)) + 1e-6)

    def _best_of_key_terms(self, values: np.ndarray) -> np.ndarray:
        return _maxima(self._key_terms.row, values, len(self))


def _maxima(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    maxima = np.zeros(count)
    np.maximum.at(maxima, groups, values.astype(float))
    return maxima
