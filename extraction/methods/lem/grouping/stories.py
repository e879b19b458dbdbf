"""Whether one event is a part of a larger one's story.

Merging is wary, since a wrong merge of clusters loses a happening. An event that is taken into a story can still come
out as one of its developments, so less likeness will do.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from extraction.methods.lem.grouping.clusters import Clusters
from extraction.methods.lem.grouping.judges import Judge, Judges
from extraction.methods.lem.grouping.pairs import Pairs, likely_pairs

LARGE = 60  # An event of this many posts is searched for developments.
SUREST = 1e-3
PAIR_CUES = ("small voices", "large's part of all", "shared terms", "large's own rare terms", "undated", "pause")


@dataclass
class Parts:
    """Pairs of events, of which the larger is large enough to have developments."""

    pairs: Pairs
    sameness: Judge

    def __len__(self) -> int:
        return len(self.pairs)

    def cues(self) -> dict[str, np.ndarray]:
        pair_cues = self.pairs.cues()
        nearly_joined = logit(np.clip(self.sameness.chances(self.pairs), SUREST, 1 - SUREST))
        how_much_larger = pair_cues["large voices"] - pair_cues["small voices"]
        own_cues = {"nearly joined": nearly_joined, "how much larger": how_much_larger}
        return own_cues | {name: pair_cues[name] for name in PAIR_CUES}


def stories_of(events: Clusters, judges: Judges) -> np.ndarray:
    """For each event, the largest one of the story that it is a part of, which may be itself."""
    pairs = likely_pairs(events)
    has_room = events.sizes[pairs.large] >= LARGE
    pairs = Pairs(events, pairs.small[has_room], pairs.large[has_room])
    chances = judges.same_story.chances(Parts(pairs, judges.same_event))
    surest_last = np.argsort(chances, kind="stable")[np.count_nonzero(chances < judges.same_story.cut) :]
    stories = np.arange(len(events))
    stories[pairs.small[surest_last]] = pairs.large[surest_last]
    while (stories != stories[stories]).any():
        stories = stories[stories]
    return stories
