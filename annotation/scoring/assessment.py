"""A run's outcomes under every measure, whatever the shape of its events."""

from django.db.models import Q
from msgspec import Struct

from annotation.arithmetic.figures import CurvePoint, Measure, Share
from extraction.models import Run

WITH_KEYWORDS, WITHOUT_KEYWORDS, STRICT, ALL = "with_keywords", "without_keywords", "strict", "all"
WITH_DEVELOPMENTS = "with_developments"
MEASURES = {
    WITH_KEYWORDS: "With keywords",
    WITHOUT_KEYWORDS: "Without keywords",
    STRICT: "Strict: duplicates are wrong",
    WITH_DEVELOPMENTS: "Developments too, with keywords",
    ALL: "All categories",
}


class Assessment(Struct):
    measures: dict[str, Measure]  # The main one first.
    categories: dict[str, Measure] = {}
    curve: list[CurvePoint] = []
    duplicates: int | None = None
    grouping: float | None = None
    placed: Share | None = None
    developments: int = 0  # Events that only WITH_DEVELOPMENTS counts.

    @property
    def main(self) -> Measure:
        return next(iter(self.measures.values()))

    def estimate_if_sampled(self) -> None:
        if not self.main.rests_on_sample():
            return
        # Whether a sampled tuple repeats another depends on tuples outside the sample, so strict has no estimate.
        measures = [measure for name, measure in self.measures.items() if name != STRICT]
        for measure in [*measures, *self.categories.values()]:
            measure.estimated = True


def read_by(run: Run, document: str) -> Q:
    """Whether the run read the document at that path."""
    days = {"gte": run.since, "lte": run.until}
    tests = {f"{document}__published_at__date__{test}": day for test, day in days.items() if day}
    return Q(**{f"{document}__lte": run.last_document}, **tests)
