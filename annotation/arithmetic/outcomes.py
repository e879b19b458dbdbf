"""What scoring takes in and gives out, for tweets and news alike."""

import datetime
from enum import StrEnum

from msgspec import Struct

from annotation.arithmetic.claims import Claim


class Gold(Struct, gc=False):
    """All that a judge would accept for one event."""

    id: int
    entities: list[str]  # Subjects, in news.
    keywords: list[str]
    objects: list[str] = []
    locations: list[str] = []
    dates: list[datetime.date] = []
    triggers: list[str] = []
    core: bool = True  # A minor event is not missed, and a tuple that matches it counts neither way.
    sentence: str = ""  # In news; empty for anywhere in the article.
    development: bool = False
    documents_deleted: bool = False


class Candidate(Struct, gc=False):
    """One of a run's tuples."""

    id: int
    claim: Claim
    score: float = 0.0
    category: str = ""
    sampled: bool = False  # It is in the random sample drawn for judging.
    size: int = 0  # Its tweets.
    end: int | None = None  # Where its sentence ends.
    sentence: str = ""
    rank: int = 0
    parent: int | None = None  # The rank of the event that it is a development of.


class Result(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    DUPLICATE = "duplicate"
    UNJUDGED = "unjudged"
    IGNORED = "ignored"


class Basis(StrEnum):
    VERDICT = "verdict"
    GOLD = "gold"
    DISPUTED = "disputed"
    NONE = ""


class Outcome(Struct, gc=False):
    candidate: Candidate
    result: Result
    basis: Basis = Basis.NONE
    gold: int | None = None
    reason: str = ""


def by_verdict(candidate: Candidate, right: bool | None, gold: int | None) -> Outcome:
    if right is None:
        return Outcome(candidate, Result.UNJUDGED, Basis.DISPUTED)
    return Outcome(candidate, Result.RIGHT if right else Result.WRONG, Basis.VERDICT, gold)
