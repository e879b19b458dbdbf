"""Putting a run before the annotators."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from annotation.arithmetic.rulings import Ruling
from annotation.candidates import candidates
from annotation.models import Hold, Item, Round
from annotation.scoring.standard import Standard
from corpora.access import Right, object_for
from corpora.locks import hold_off_deletions, lock_for_deletion
from corpora.models import Corpus
from eventsite import bulk, limits
from eventsite.errors import Conflict, Refusal
from extraction.models import Run

USUAL_SAMPLE = 400  # Enough to put precision within 5 points, 19 times in 20.
USUAL_OVERLAP = 20
BATCH = 20_000


def rounds_of(corpus: Corpus) -> QuerySet[Round]:
    return Round.objects.filter(run__corpus=corpus).select_related("run").defer("run__facts").order_by("-pk")


def round_for(user: Any, round_id: int, right: Right = Right.ANNOTATE) -> Round:
    return object_for(user, Round.objects.select_related("run__corpus").defer("run__facts"), right, pk=round_id)


def usual_overlap(corpus: Corpus) -> int:
    return USUAL_OVERLAP if corpus.memberships.filter(role__in=Right.ANNOTATE.value).count() > 1 else 0


@transaction.atomic
def open_round(run: Run, sample: int | None = USUAL_SAMPLE, overlap: int | None = None, judges: int = 2) -> Round:
    """Have `sample` tuples judged, or all if it is None, and `overlap` percent of them by `judges` people.

    Opening a run again changes these numbers. It loses nothing, since verdicts do not belong to a round.
    """
    hold_off_deletions(run.corpus_id)
    if not Run.objects.filter(pk=run.pk).exists():
        raise Conflict(f"{run} has just been deleted.")
    if not (run.is_done and run.event_count):
        raise Refusal(f"{run} has no tuples to judge.")
    if sample and sample >= run.event_count:
        sample = None
    if (sample or run.event_count) > limits.ROUND_TUPLES:
        raise Refusal(f"At most {limits.ROUND_TUPLES:,} tuples can be judged in one round. Judge a sample.")
    # Keys are hashes that stay the same from run to run. Their order is random, and a rerun draws nearly the same.
    chosen = list(run.events.order_by("key" if sample else "rank").values_list("pk", "key")[:sample])
    rules = {
        "sample": sample,
        "last_key": chosen[-1][1] if sample else "",
        "overlap": usual_overlap(run.corpus) if overlap is None else overlap,
        "judges": judges,
    }
    opened, _ = Round.objects.update_or_create(run=run, defaults=rules)
    Hold.objects.filter(queue__round=opened).delete()
    opened.queues.update(position=0)
    opened.items.all().delete()
    _fill(opened, [pk for pk, _ in chosen])
    return opened


@transaction.atomic
def close_round(opened: Round) -> None:
    """End its queues. Its verdicts stay."""
    lock_for_deletion(opened.corpus_id)
    opened.delete()


def _judged_on(run: Run) -> set[str]:
    """The keys of the verdicts given on this run. One that does not say counts if it is younger than the run."""
    given_here = Q(given_on=run.pk) | Q(given_on=None, created_at__gte=run.job.created_at)
    return set(run.corpus.verdicts.filter(given_here).values_list("key", flat=True))


def _wanted(opened: Round, key: str, ruling: Ruling | None, is_judged_here: bool) -> int:
    """How many verdicts a tuple should have. Second opinions are sought on this run's verdicts, not inherited ones."""
    if ruling and not ruling.exact and ruling.whole is not None:
        return 0  # A verdict under other keywords decides it.
    is_inherited = ruling is not None and ruling.exact and not is_judged_here
    is_shared = int(key, 16) % 100 < opened.overlap
    return opened.judges if is_shared and not is_inherited else 1


def _fill(opened: Round, ids: list[int]) -> None:
    rulings = Standard(opened.run.corpus).rulings
    judged_here = _judged_on(opened.run)
    keys: set[str] = set()
    opened.inherited = 0
    for start in range(0, len(ids), BATCH):
        tuples = {one.id: one for one in candidates(opened.run, ids[start : start + BATCH])}
        rows = []
        for pk in ids[start : start + BATCH]:
            claim = tuples[pk].claim
            key, ruling = claim.key, rulings.on(claim, is_development=tuples[pk].parent is not None)
            if key in keys:
                continue
            wanted = _wanted(opened, key, ruling, key in judged_here)
            opened.inherited += ruling is not None and (ruling.exact or not wanted)
            rows.append((opened.pk, len(keys), pk, key, wanted))
            keys.add(key)
        bulk.copy_rows(Item, ["round", "position", "event", "key", "wanted"], rows)
    opened.size = len(keys)
    opened.save()
    bulk.analyse(Item, "round_id", "position", "key")
