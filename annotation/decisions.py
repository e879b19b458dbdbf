"""What verdicts come to for each event of a run, for lists, event pages and exports. Scores do not use this."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.core.cache import cache

from annotation.arithmetic.outcomes import Candidate
from annotation.arithmetic.rulings import Opinion, Ruling, Rulings
from annotation.candidates import candidates, events_named, triples_in
from annotation.judging.linking import corrected
from annotation.models import Verdict
from eventsite import bulk
from extraction.exploring import decisions
from extraction.exploring.decisions import Decision
from extraction.models import Run

STAMP = """SELECT count(*), sum(hashtext((id, answer, wrong_slot, correction)::text))
           FROM annotation_verdict WHERE corpus_id = %s"""


def decisions_on(run: Run) -> Mapping[int, Decision]:
    """By rank."""
    [(count, stamp)] = bulk.select(STAMP, [run.corpus_id])
    if not count:
        return {}
    name = f"decisions/{run.pk}@{run.job.created_at.timestamp()}:{run.edition}/{count}:{stamp}"
    return cache.get_or_set(name, lambda: {one.rank: decision for one, decision in decided(run)}, 3600) or {}


def decided(run: Run) -> Iterator[tuple[Candidate, Decision]]:
    """The run's events that verdicts decide, best first."""
    verdicts = Verdict.objects.filter(corpus=run.corpus_id).order_by("pk")
    rows = list(
        verdicts.values_list("key", "event_key", "answer", "settles", "development", "name", "article", "offset")
    )
    if run.shape.in_one_sentence:
        found = candidates(run, triples_in(run, {row[-2:] for row in rows}))
    else:
        found = candidates(run, events_named(run, {row[-3] for row in rows}))
    opinions = [Opinion(key, event_key, answer, None, *flags) for key, event_key, answer, *flags, _, _, _ in rows]
    exact = Rulings(opinions)
    # A verdict on one of this run's tuples says nothing of another with the same names and day: that is another event.
    said_here = {one.claim.key for one in found}
    carried = Rulings(opinion for opinion in opinions if opinion.key not in said_here)
    settled = {opinion.key for opinion in opinions if opinion.settles}
    corrections = defaultdict(list)
    for verdict in verdicts.exclude(correction="").defer("documents", "spans", "replaced"):
        if verdict.settles or verdict.key not in settled:
            corrections[verdict.event_key].append(verdict)

    for one in found:
        claim, related = one.claim, corrections.get(one.claim.event_key, [])
        if ruling := exact.exactly_on(claim):
            yield one, _decision(ruling, [verdict for verdict in related if verdict.key == claim.key])
        elif ruling := carried.on(claim, is_development=one.parent is not None):
            others = [verdict for verdict in related if verdict.key not in said_here and not verdict.development]
            yield one, _decision(ruling, [verdict for verdict in others if verdict.wrong_slot != "keywords"])


def _decision(ruling: Ruling, correcting: Sequence[Verdict]) -> Decision:
    """Of two corrections of one slot, the later holds."""
    if ruling.event is None or (ruling.exact and ruling.whole is None):
        return Decision(decisions.Verdict.DISPUTED.value, {})
    corrections = {}
    for verdict in correcting:
        field = verdict.claim.shape.slots[verdict.wrong_slot]
        corrections[field] = getattr(corrected(verdict), field)
    if not ruling.event:
        outcome = decisions.Verdict.CORRECTED if corrections else decisions.Verdict.WRONG
    else:
        outcome = decisions.Verdict.KEYWORDS if ruling.whole is False else decisions.Verdict.CORRECT
    return Decision(outcome.value, corrections)
