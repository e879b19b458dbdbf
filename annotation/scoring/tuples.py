"""Assessing a run of tuples. The work follows the verdicts and the gold, so a large run costs little more."""

from collections import defaultdict

from django.db.models import Count

from annotation.arithmetic import tweets
from annotation.arithmetic.figures import Measure, share
from annotation.arithmetic.outcomes import Gold, Outcome, Result
from annotation.candidates import candidates, events_named
from annotation.scoring.assessment import (
    STRICT,
    WITH_DEVELOPMENTS,
    WITH_KEYWORDS,
    WITHOUT_KEYWORDS,
    Assessment,
    read_by,
)
from annotation.scoring.standard import Standard
from eventsite import bulk
from extraction.models import Run


def assess_tuples(run: Run, standard: Standard) -> Assessment:
    """A development shares its posts with its parent, so it has a measure of its own and no part in the others."""
    matcher = tweets.Matcher(standard.golds.values(), complete=0 < run.last_document <= standard.complete_until)
    votes = _votes(run, standard)
    relevant = {*votes, *events_named(run, matcher.names | standard.judged_names)}
    tuples = candidates(run, relevant, standard.samples.get(run.pk, ""))
    pairs = [
        matcher.assess(one, votes.get(one.id, {}), standard.rulings.on(one.claim, one.parent is not None))
        for one in tuples
    ]
    without_keywords = [outcome for outcome, _ in pairs if outcome.candidate.parent is None]
    with_keywords = [outcome for _, outcome in pairs if outcome.candidate.parent is None]

    supporters = _supporters(run)
    all_wanted = {pk for pk, gold in standard.golds.items() if _is_wanted(gold, supporters, run)}
    wanted = {pk for pk in all_wanted if not standard.golds[pk].development}
    developments = run.events.exclude(parent=None).count()
    rest = Result.WRONG if matcher.complete else Result.UNJUDGED

    def measure(outcomes: list[Outcome]) -> Measure:
        return Measure(outcomes, wanted, run.event_count - developments, rest, matches_all=False, developments=False)

    measures = {
        WITH_KEYWORDS: measure(with_keywords),
        WITHOUT_KEYWORDS: measure(without_keywords),
        STRICT: measure(list(tweets.strictly(with_keywords))),
    }
    if developments or all_wanted != wanted:
        everything = [outcome for _, outcome in pairs]
        measures[WITH_DEVELOPMENTS] = Measure(everything, all_wanted, run.event_count, rest, matches_all=False)

    right = [outcome.candidate.claim for outcome in with_keywords if outcome.result is Result.RIGHT]
    voted = [(one.size, votes[one.id]) for one in tuples if one.id in votes and one.parent is None]
    assessment = Assessment(
        measures,
        duplicates=measures[STRICT].count(Result.DUPLICATE),
        grouping=tweets.grouping(voted, {pk: count for pk, count in supporters.items() if pk in wanted}),
        placed=share(sum(map(tweets.is_placed, right)), len(right)),
        developments=developments,
    )
    assessment.estimate_if_sampled()
    return assessment


def _votes(run: Run, standard: Standard) -> dict[int, tweets.Votes]:
    query = """SELECT event_id, gold_id, count(*) FROM annotation_support support
               JOIN extraction_mention mention ON mention.document_id = support.document_id
               WHERE corpus_id = %s AND run_id = %s GROUP BY 1, 2 ORDER BY min(position), 2"""
    votes: dict[int, dict[int | None, int]] = defaultdict(dict)
    for event, gold, count in bulk.select(query, [run.corpus_id, run.pk]):
        if gold is None or gold in standard.golds:
            votes[event][gold] = count
    return dict(votes)


def _supporters(run: Run) -> dict[int, int]:
    """For each gold event that has posts, how many of them the run read."""
    supports = run.corpus.supports.exclude(gold=None).values_list("gold")
    return dict(supports.annotate(read=Count("pk", read_by(run, "document"))))


def _is_wanted(gold: Gold, supporters: dict[int, int], run: Run) -> bool:
    """Whether the run could have found it."""
    if not gold.core or gold.documents_deleted:
        return False
    if gold.id in supporters:
        return supporters[gold.id] > 0
    return not gold.dates or any((run.since or day) <= day <= (run.until or day) for day in gold.dates)
