"""How well a list of rows covers the happenings that must be found."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from training.posts.labelled import NOTHING, Collection


class Coverage(NamedTuple):
    right: int
    given: int
    wanted: int

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.given + self.wanted, 1)


def happening_of(posts: list[str], collection: Collection) -> str:
    """The label that most of these posts have."""
    ((label, _),) = Counter(collection.labels[post] for post in posts).most_common(1)
    return label


def stream_score(about: Sequence[str], core: Set[str]) -> Coverage:
    """`about` is each row's happening. The first row on one is right if that is core, and otherwise not counted."""
    found = set(about) - {NOTHING}
    minor = found.difference(core)
    return Coverage(len(found - minor), len(about) - len(minor), len(core))
