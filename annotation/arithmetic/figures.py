"""Precision, recall and F1 with their 95% intervals. None means "not available", which is never the same as 0."""

import math
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from annotation.arithmetic.outcomes import Basis, Outcome, Result

Z = 1.959964
CURVE_POINTS = 40
TELLING_SAMPLE = 385  # Verdicts that put precision within 5 points, 19 times in 20.
COUNTED = (Result.RIGHT, Result.WRONG, Result.DUPLICATE)


class Share(Struct):
    count: int
    total: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


class Score(Struct):
    precision: Share
    recall: Share
    f1: float | None
    f1_low: float | None
    f1_high: float | None
    unjudged: int
    ignored: int
    estimated: bool  # Precision comes from the random sample.


class CurvePoint(Struct):
    threshold: float
    precision: float
    recall: float
    f1: float


def share(count: int, total: int) -> Share:
    """With Wilson's interval, which stays sensible for small counts and at 0% and 100%."""
    if not total:
        return Share(count, total)
    centre = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * math.sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    low, high = centre - reach if count else 0.0, centre + reach if count < total else 1.0
    return Share(count, total, count / total, low, high)


def f1(precision: float | None, recall: float | None) -> float | None:
    if precision is None or recall is None:
        return 0.0 if recall == 0 else None
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


class Measure(Struct):
    """A run's outcomes under one measure, or in one category."""

    outcomes: Sequence[Outcome]
    wanted: set[int]  # The gold events that count toward recall.
    tuples: int
    rest: Result = Result.UNJUDGED  # What holds for the tuples that have no outcome of their own.
    estimated: bool = False
    matches_all: bool = True  # Whether matching alone tells that a wanted event is missed.
    developments: bool = True  # Whether those are among its tuples.

    def count(self, result: Result) -> int:
        others = self.tuples - len(self.outcomes) if result is self.rest else 0
        return others + sum(outcome.result is result for outcome in self.outcomes)

    def rests_on_sample(self) -> bool:
        """Whether the sample is the better guide by now. Fewer verdicts should not displace labelled articles."""
        if self.rest is not Result.UNJUDGED or not self.count(Result.UNJUDGED):
            return False
        matched = sum(outcome.basis is Basis.GOLD for outcome in self.counted()) if self.matches_all else 0
        sample_verdicts = sum(map(_is_sample_verdict, self.outcomes))
        return sample_verdicts > 0 and sample_verdicts >= min(matched, TELLING_SAMPLE)

    def counted(self) -> list[Outcome]:
        """What precision rests on."""
        judged = [outcome for outcome in self.outcomes if outcome.result in COUNTED]
        return [outcome for outcome in judged if _is_sample_verdict(outcome)] if self.estimated else judged

    def found(self) -> dict[int, float]:
        """The wanted gold events that a right tuple reports, each with the best score of one."""
        best: dict[int, float] = {}
        for outcome in self.outcomes:
            if outcome.result is Result.RIGHT and outcome.gold in self.wanted:
                best[outcome.gold] = max(outcome.candidate.score, best.get(outcome.gold, -math.inf))
        return best

    def score(self) -> Score:
        counted, unjudged = self.counted(), self.count(Result.UNJUDGED)
        total = len(counted) + (self.tuples - len(self.outcomes) if self.rest is Result.WRONG else 0)
        precision = share(sum(outcome.result is Result.RIGHT for outcome in counted), total)
        recall = share(len(self.found()), len(self.wanted))
        if unjudged and not (recall.count or self.matches_all):
            recall = Share(0, recall.total)  # Nobody has looked yet, which is no reason to show 0%.
        bounds = f1(precision.low, recall.low), f1(precision.high, recall.high)
        low, high = bounds if None not in bounds else (None, None)
        ignored = self.count(Result.IGNORED)
        return Score(precision, recall, f1(precision.value, recall.value), low, high, unjudged, ignored, self.estimated)

    def curve(self) -> list[CurvePoint]:
        """Precision and recall if only tuples of at least each score were kept: evenly spaced points and the best."""
        if not self.wanted:
            return []
        finds = sorted(self.found().values())
        counted = sorted(self.counted(), key=_score_of, reverse=True)
        points, kept, right, found = [], 0, 0, 0
        for threshold, tied in groupby(counted, key=_score_of):
            for outcome in tied:
                kept, right = kept + 1, right + (outcome.result is Result.RIGHT)
            while finds and finds[-1] >= threshold:
                found += 1
                finds.pop()
            precision, recall = right / kept, found / len(self.wanted)
            points.append(CurvePoint(threshold, precision, recall, f1(precision, recall) or 0.0))
        best = max(points, key=lambda point: point.f1, default=None)
        step = math.ceil(len(points) / (CURVE_POINTS - 1))
        return [point for place, point in enumerate(reversed(points)) if place % step == 0 or point is best]


def _is_sample_verdict(outcome: Outcome) -> bool:
    return outcome.candidate.sampled and outcome.basis is Basis.VERDICT


def _score_of(outcome: Outcome) -> float:
    return outcome.candidate.score
