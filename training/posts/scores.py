"""How well a list of rows covers the happenings that must be found."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from training.posts.labelled import NOTHING


class Coverage(NamedTuple):
    right: int
    given: int
    wanted: int

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.given + self.wanted, 1)


def stream_score(about: Sequence[str], core: Collection[str]) -> Coverage:
    """`about` is each row's happening. The first row on one is right if that is core, and otherwise not counted."""
    found = set(about) - {NOTHING}
    minor = found.difference(core)
    return Coverage(len(found - minor), len(about) - len(minor), len(core))
