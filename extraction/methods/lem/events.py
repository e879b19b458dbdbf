"""An event as the three models leave it: slots as positions in the vocabulary."""

import math
from dataclasses import dataclass, field

import numpy as np

from extraction.methods.lem.tweets import NONE

Shares = list[tuple[int, float]]  # Values, best first, with the share of the event's tweets that have each.
RUNNERS_UP = 5


@dataclass
class Choice:
    """What fills a slot, which may be nothing, and all that was in the running."""

    chosen: list[int] = field(default_factory=list)
    candidates: Shares = field(default_factory=list)
    place: int = NONE  # For a location: its row in the gazetteer.

    @property
    def first(self) -> int:
        return self.chosen[0] if self.chosen else NONE

    @property
    def runners_up(self) -> Shares:
        return [(value, share) for value, share in self.candidates if value not in self.chosen][:RUNNERS_UP]


@dataclass
class Event:
    entity: Choice  # This and the location are rows of the vocabulary's spellings.
    date: Choice  # Days since 1970.
    location: Choice
    keywords: Choice
    date_reason: str
    parts: dict[str, float] = field(default_factory=dict)  # The factors of its score.
    reach: float = 1.0  # How widely it is told of.
    parent: int = NONE  # For a development, its event's position.

    @property
    def score(self) -> float:
        return math.prod(self.parts.values())

    @property
    def importance(self) -> float:
        return self.score * self.reach


@dataclass
class Outcome:
    events: list[Event]
    labels: np.ndarray  # For each tweet, a position in `events`, or NONE.
    notes: list[str] = field(default_factory=list)
    developments: "Outcome | None" = None


def ranked(shares: dict[int, float], merits: dict[int, float] | None = None) -> Shares:
    """Best first: by merit if given, and otherwise by share. Ties go by the vocabulary's order."""
    by = shares if merits is None else merits
    return [(value, shares[value]) for value in sorted(by, key=lambda value: (-by[value], value))]
