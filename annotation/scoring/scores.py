"""A run's scores as plain data, for pages, the API and benchmarks."""

from django.core.cache import cache
from msgspec import Struct

from annotation.arithmetic.figures import CurvePoint, Score, Share, share
from annotation.arithmetic.outcomes import Basis, Result
from annotation.arithmetic.tweets import is_placed
from annotation.candidates import is_news
from annotation.scoring.assessing import STRICT, Assessment, assess
from annotation.scoring.standard import Standard
from eventsite.errors import Refusal
from extraction.models import Run


class Scores(Struct, kw_only=True):
    run: int
    tuples: int
    measures: dict[str, Score]  # The main one first.
    categories: dict[str, Score]
    by_verdict: int  # Tuples that people's verdicts decide.
    disputed: int
    unlinked: int  # Right tuples with no gold event, which therefore add nothing to recall.
    model_labelled: int  # Those of the gold events behind recall that a model wrote.
    from_tuples: int  # Those that were made from some run's tuples, and not found in the documents.
    curve: list[CurvePoint] = []
    duplicates: int | None = None
    grouping: float | None = None
    placed: Share | None = None  # Of the right tuples, those that give a place.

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
    return assess(run, standard or Standard(run.corpus))


def scores_of(run: Run, standard: Standard | None = None) -> Scores:
    """Pass one `standard` to score several runs of a corpus."""
    if standard is None:
        run.refresh_from_db()
    standard = standard or Standard(run.corpus)
    name = f"scores/{run.pk}@{run.job.created_at.timestamp()}/{standard.state}"
    if (scores := cache.get(name)) is None:
        scores = summarise(run, assessment_of(run, standard), standard)
        cache.set(name, scores, 3600)
    return scores


def summarise(run: Run, assessment: Assessment, standard: Standard) -> Scores:
    main = assessment.main
    right = [outcome for outcome in main.outcomes if outcome.result is Result.RIGHT]
    scores = Scores(
        run=run.pk,
        tuples=run.event_count,
        measures={name: tally.score() for name, tally in assessment.measures.items()},
        categories={name: tally.score() for name, tally in assessment.categories.items()},
        by_verdict=sum(outcome.basis is Basis.VERDICT for outcome in main.outcomes),
        disputed=sum(outcome.basis is Basis.DISPUTED for outcome in main.outcomes),
        unlinked=sum(outcome.gold is None and not outcome.candidate.claim.negated for outcome in right),
        model_labelled=len(main.wanted & standard.model_labelled),
        from_tuples=len(main.wanted & standard.made_from_tuples),
        grouping=assessment.grouping,
    )
    if is_news(run):
        scores.curve = main.curve()
    else:
        scores.duplicates = assessment.measures[STRICT].count(Result.DUPLICATE)
        scores.placed = share(sum(is_placed(outcome.candidate.claim) for outcome in right), len(right))
    return scores
