"""For each cluster, the few larger ones that it is most like, and the cues to whether the two are one."""

from dataclasses import dataclass

import numpy as np

from eventsite.cores import map_on_cores
from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.kernels import nearest_before
from extraction.methods.lem.sparse import row_maxima, scale_columns, unit_rows

NEAR = 120.0  # Hours between two clusters' middles beyond which they are not compared.
NEIGHBOURS = 2  # By each of the two ways of weighing terms.
LEAST_COSINE = 0.08


@dataclass
class Pairs:
    clusters: Clusters
    small: np.ndarray
    large: np.ndarray

    def __len__(self) -> int:
        return len(self.small)

    def cues(self) -> dict[str, np.ndarray]:
        """What a judge goes by. A cue is NaN where the posts have no times."""
        clusters, small, large = self.clusters, self.small, self.large
        return {
            "small voices": np.log(clusters.voices[small]),
            "large voices": np.log(clusters.voices[large]),
            "large's part of all": np.sqrt(clusters.voices / clusters.pool.scope_voices[clusters.scopes])[large],
            "small reports": clusters.reporting[small],
            "large reports": clusters.reporting[large],
            "gap in reporting": np.abs(clusters.reporting[small] - clusters.reporting[large]),
            "small is named": clusters.named[small],
            "large is named": clusters.named[large],
            **self._word_cues(),
            **self._time_cues(),
        }

    def _word_cues(self) -> dict[str, np.ndarray]:
        clusters, pool = self.clusters, self.clusters.pool
        in_small, in_large = clusters.shares[self.small], clusters.shares[self.large]
        products, in_both = in_small.multiply(in_large), in_small.minimum(in_large)
        telling = pool.salience * pool.rarity

        def cosine(weights: np.ndarray) -> np.ndarray:
            norms = clusters.norms(weights)
            return products @ weights**2 / (norms[self.small] * norms[self.large])

        return {
            "cosine": cosine(pool.salience),
            "cosine of rare terms": cosine(telling),
            "cosine of names": cosine(pool.salience * pool.is_name),
            "cosine of keywords": cosine(telling * ~pool.is_name),
            "shared terms": np.sqrt(in_both @ pool.salience),
            "shared rare terms": np.sqrt(in_both @ telling),
            "best shared name": row_maxima(scale_columns(in_both, pool.salience * pool.is_name)),
            "best shared rare term": row_maxima(scale_columns(in_both, telling)),
            "small's own rare terms": np.sqrt((in_small - in_both).power(2) @ telling**2),
            "large's own rare terms": np.sqrt((in_large - in_both).power(2) @ telling**2),
        }

    def _time_cues(self) -> dict[str, np.ndarray]:
        small, large, hours = self.small, self.large, self.clusters.pool.hours
        early, middle, late = self.clusters.periods
        spread, gap = late - early, np.abs(middle[small] - middle[large])
        pause = np.maximum(early[small], early[large]) - np.minimum(late[small], late[large])
        # In a corpus of one afternoon everything is simultaneous, and being so says nothing.
        first, end = np.searchsorted(hours, [middle[large] - 24, middle[large] + 24])
        padded = np.append(hours, np.nan)
        return {
            "undated": np.isnan(gap),
            "hours around": np.log(padded[end - 1] - padded[first] + 0.5) + 0 * gap,
            "gap": np.log(gap + 0.25),
            "pause": np.log1p(np.maximum(pause, 0)),
            "gap for the spread": np.log1p(gap / (spread[large] + 0.5)),
            "small's spread": np.log(spread[small] + 0.25),
            "large's spread": np.log(spread[large] + 0.25),
        }


def likely_pairs(clusters: Clusters) -> Pairs:
    """Neighbours by all terms, which finds a story's parts, and by rare terms, which finds a happening's."""
    pool, count = clusters.pool, len(clusters)
    largest_first = np.argsort(-clusters.voices, kind="stable")
    shares, middles = clusters.shares[largest_first], clusters.periods[1][largest_first]

    def pairs_by(weights: np.ndarray) -> np.ndarray:
        profiles = unit_rows(scale_columns(shares, weights))
        neighbours = nearest_before(profiles, middles, NEAR, LEAST_COSINE, NEIGHBOURS)
        rows, places = np.nonzero(neighbours >= 0)
        return rows * count + neighbours[rows, places]

    found = map_on_cores(pairs_by, [pool.salience, pool.salience * pool.rarity])
    small, large = np.divmod(np.union1d(*found), max(count, 1))
    return Pairs(clusters, largest_first[small], largest_first[large])
