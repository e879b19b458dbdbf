"""The tuples and gold events behind each figure."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from annotation.arithmetic.figures import COUNTED, Measure
from annotation.arithmetic.outcomes import Basis, Result
from annotation.models import GoldEvent
from annotation.scoring.scores import assessment_of
from eventsite.errors import Refusal
from extraction.exploring.reading import TELLING
from extraction.models import Event, Run

RESULTS = [result.value for result in Result]
FINDINGS = ["missed", "found"]
EVENT_ORDERINGS = {"rank": ["rank"]}


class Rows:
    def __init__(self, run: Run, measure: str = "", category: str = "") -> None:
        assessment = assessment_of(run)
        self.run, self.category = run, category
        self.measure = measure or next(iter(assessment.measures))
        if self.measure not in assessment.measures:
            raise Refusal(f"measure must be one of: {', '.join(assessment.measures)}.")
        if category and category not in assessment.categories:
            raise Refusal(f"Nothing in the category “{category}” has been judged or labelled.")
        self.scored: Measure = assessment.categories[category] if category else assessment.measures[self.measure]
        self.outcomes = {outcome.candidate.id: outcome for outcome in self.scored.outcomes}

    def counts(self) -> dict[str, int]:
        found = len(self.scored.found())
        tuples = {
            result.value: len(self._ids(result))
            + (self.scored.tuples - len(self.outcomes)) * (result is self.scored.rest)
            for result in Result
        }
        return tuples | {"missed": len(self.scored.wanted) - found, "found": found}

    def events(self, result: str) -> QuerySet[Event]:
        if result not in RESULTS:
            raise Refusal(f"result must be one of: {', '.join(RESULTS)}.")
        events = self.run.events.prefetch_related(TELLING)
        if not self.scored.developments:
            events = events.filter(parent=None)
        ids = self._ids(Result(result))
        if result != self.scored.rest:
            return events.filter(pk__in=ids)
        events = events.exclude(pk__in=self.outcomes.keys() - ids)
        return events.filter(category=self.category) if self.category else events

    def golds(self, finding: str) -> QuerySet[GoldEvent]:
        if finding not in FINDINGS:
            raise Refusal(f"result must be one of: {', '.join(FINDINGS)}.")
        found = self.scored.found().keys()
        return GoldEvent.objects.filter(pk__in=found if finding == "found" else self.scored.wanted - found)

    def explain(self, events: Iterable[Any]) -> None:
        """Give each event its `basis`, `reason` and `gold`."""
        unmatched = (Basis.GOLD, "no gold event") if self.scored.rest is Result.WRONG else (Basis.NONE, "")
        outcomes = [(event, self.outcomes.get(event.pk)) for event in events]
        golds = GoldEvent.objects.in_bulk([outcome.gold for _, outcome in outcomes if outcome and outcome.gold])
        for event, outcome in outcomes:
            event.basis, event.reason = (outcome.basis, outcome.reason) if outcome else unmatched
            event.gold = golds.get(outcome.gold) if outcome else None

    def _ids(self, result: Result) -> set[int]:
        outcomes = self.scored.counted() if result in COUNTED else self.scored.outcomes
        return {outcome.candidate.id for outcome in outcomes if outcome.result is result}
