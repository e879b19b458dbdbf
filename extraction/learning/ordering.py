"""Moving doubted events down the list. The others keep their importance, and so their order. No Django."""

import numpy as np
from msgspec import Struct

NO_PARENT = 0
# An event with half the usual odds of approval goes 2² times as far down the list.
STRENGTH = 2.0
KNOTS = 200


class Scale(Struct):
    """The importance at some ranks of one run.

    Each method has its own units of importance, and an update ranks a few findings among older events by it. So a move
    is not reckoned from a run's own ranks, but by this scale, which is stored with the ranking.
    """

    log_ranks: list[float]
    importances: list[float]  # Falling.

    @staticmethod
    def ranks_to_read(count: int) -> list[int]:
        return np.unique(np.geomspace(1, count, KNOTS).round().astype(int)).tolist()

    @classmethod
    def of(cls, importance_by_rank: dict[int, float]) -> "Scale":
        ranks = np.array(sorted(importance_by_rank))
        falling, firsts = np.unique([-importance_by_rank[rank] for rank in ranks], return_index=True)
        return cls(np.log(ranks[firsts]).tolist(), (-falling).tolist())

    def lowered(self, importance: np.ndarray, doubts: np.ndarray) -> np.ndarray:
        log_ranks = np.interp(-importance, -np.array(self.importances), self.log_ranks)
        drop = self._importance_at(log_ranks) - self._importance_at(log_ranks + STRENGTH * doubts)
        return importance - drop

    def _importance_at(self, log_ranks: np.ndarray) -> np.ndarray:
        beyond_the_end = np.maximum(log_ranks - self.log_ranks[-1], 0)
        return np.interp(log_ranks, self.log_ranks, self.importances) - beyond_the_end


class Standings(Struct):
    """A row for each event. `story` and `parent` are ranks."""

    rank: np.ndarray
    story: np.ndarray
    parent: np.ndarray
    importance: np.ndarray


def reranked(before: Standings) -> Standings:
    """By importances that no longer follow the ranks. A development sinks with the event that it belongs to."""
    count = len(before.rank)
    row_of_rank = np.zeros(before.rank.max() + 1, int)
    row_of_rank[before.rank] = np.arange(count)
    has_parent, parent_row = before.parent != NO_PARENT, row_of_rank[before.parent]
    importance = np.where(has_parent, np.minimum(before.importance, before.importance[parent_row]), before.importance)

    rank = np.empty(count, int)
    rank[np.lexsort((before.rank, -importance))] = np.arange(1, count + 1)
    best_of_story = np.full(len(row_of_rank), count)
    np.minimum.at(best_of_story, before.story, rank)
    parent = np.where(has_parent, rank[parent_row], NO_PARENT)
    return Standings(rank, best_of_story[before.story], parent, importance)
