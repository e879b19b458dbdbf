"""A run's scores as plain data, for pages, the API and benchmarks."""

from django.core.cache import cache
from django.utils import timezone
from msgspec import Struct

from annotation.arithmetic.figures import CurvePoint, Score, Share
from annotation.arithmetic.outcomes import Basis, Result
from annotation.scoring.assessment import Assessment
from annotation.scoring.standard import Standard
from annotation.scoring.triples import assess_triples
from annotation.scoring.tuples import assess_tuples
from eventsite.errors import Refusal
from extraction.models import Run
from extraction.shapes.triples import TRIPLE
from extraction.shapes.tuples import TUPLE

ASSESSORS = {TUPLE.name: assess_tuples, TRIPLE.name: assess_triples}


class Scores(Struct, kw_only=True):
    run: int
    tuples: int
    measures: dict[str, Score]  # The main one first.
    categories: dict[str, Score]
    by_verdict: int  # Tuples that people's verdicts decide.
    fitted_on: int  # Those of them whose verdicts the run's ranking was fitted on.
    disputed: int
    unlinked: int  # Right tuples with no gold event, which therefore add nothing to recall.
    model_labelled: int  # Those of the gold events behind recall that a model wrote.
    from_tuples: int  # Those that were made from some run's tuples, and not found in the documents.
    curve: list[CurvePoint] = []
    duplicates: int | None = None
    grouping: float | None = None
    placed: Share | None = None  # Of the right tuples, those that give a place.
    developments: int = 0  # Tuples that only the measure with developments counts.

    @property
    def main(self) -> Score:
        return next(iter(self.measures.values()))

    @property
    def with_location(self) -> float | None:
        return self.placed.value if self.placed else None

    @property
    def available(self) -> bool:
        return any(score.precision.total or score.recall.value is not None for score in self.measures.values())


def assessment_of(run: Run, standard: Standard | None = None) -> Assessment:
    if not run.is_done:
        raise Refusal(f"{run} has not finished, so it has no tuples to score.")
    with timezone.override(run.time_zone):
        return ASSESSORS[run.shape.name](run, standard or Standard(run.corpus))


def scores_of(run: Run, standard: Standard | None = None) -> Scores:
    """Pass one `standard` to score several runs of a corpus."""
    if standard is None:
        run.refresh_from_db()
        run.corpus.refresh_from_db()
    standard = standard or Standard(run.corpus)
    name = f"scores/{run.pk}@{run.job.created_at.timestamp()}:{run.edition}/{standard.state}"
    if (scores := cache.get(name)) is None:
        scores = summarise(run, assessment_of(run, standard), standard)
        cache.set(name, scores, 3600)
    return scores


def summarise(run: Run, assessment: Assessment, standard: Standard) -> Scores:
    main = assessment.main
    right = [outcome for outcome in main.outcomes if outcome.result is Result.RIGHT]
    by_verdict = [outcome.candidate.claim.key for outcome in main.outcomes if outcome.basis is Basis.VERDICT]
    fitted_on = set(run.ranking.fitted_on if run.ranking else ())
    return Scores(
        run=run.pk,
        tuples=run.event_count,
        measures={name: measure.score() for name, measure in assessment.measures.items()},
        categories={name: measure.score() for name, measure in assessment.categories.items()},
        by_verdict=len(by_verdict),
        fitted_on=sum(key in fitted_on for key in by_verdict),
        disputed=sum(outcome.basis is Basis.DISPUTED for outcome in main.outcomes),
        unlinked=sum(outcome.gold is None and not outcome.candidate.claim.negated for outcome in right),
        model_labelled=len(main.wanted & standard.model_labelled),
        from_tuples=len(main.wanted & standard.made_from_tuples),
        curve=assessment.curve,
        duplicates=assessment.duplicates,
        grouping=assessment.grouping,
        placed=assessment.placed,
        developments=assessment.developments,
    )
