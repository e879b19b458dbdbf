"""Documents are being deleted. Verdicts and gold events stay, and keep none of their sentences."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.models.expressions import RawSQL

from annotation.models import GoldEvent, Hold, Item, Revision, Round, Verdict
from annotation.models.gold import GoldQuerySet
from corpora.models import Corpus
from extraction.models import Event


class Touched(NamedTuple):
    """People's work that rests on some documents, in whole or in part."""

    verdicts: int
    gold_events: int
    labelled_documents: int


def touched(corpus: Corpus, documents: Collection[int]) -> Touched:
    supports = corpus.supports.filter(document__in=documents)
    labellings = corpus.labellings.counted().filter(article__in=documents)
    labelled = supports.values("document").distinct().count() + labellings.count()
    return Touched(_verdicts_on(corpus, documents).count(), _gold_on(corpus, documents).live().count(), labelled)


def forget_documents(corpus: Corpus, documents: Collection[int]) -> None:
    """Call this in the transaction that deletes them, under `lock_for_deletion`, once their events are gone."""
    _forget_in_gold(corpus, documents)
    _forget_in_verdicts(corpus, documents)
    _forget_in_rounds(corpus)


def _verdicts_on(corpus: Corpus, documents: Collection[int]) -> QuerySet[Verdict]:
    # A subquery, since && compares every id of one array with every id of the other.
    shown = "SELECT id FROM annotation_verdict, unnest(documents) document WHERE corpus_id = %s AND document = ANY(%s)"
    return corpus.verdicts.filter(pk__in=RawSQL(shown, [corpus.pk, list(documents)]))


def _gold_on(corpus: Corpus, documents: Collection[int]) -> GoldQuerySet:
    supported = corpus.supports.filter(document__in=documents).values("gold")
    return corpus.gold_events.filter(Q(article__in=documents) | Q(pk__in=supported))


def _forget_in_gold(corpus: Corpus, documents: Collection[int]) -> None:
    golds = GoldEvent.objects.filter(pk__in=list(_gold_on(corpus, documents).values_list("pk", flat=True)))
    corpus.supports.filter(document__in=documents).delete()
    corpus.labellings.filter(article__in=documents).delete()
    golds.filter(supports=None).update(documents_deleted=True, sentence="")
    without_sentence = RawSQL("""content || '{"sentence": ""}'""", [])
    Revision.objects.filter(gold__in=golds.exclude(article=None)).update(content=without_sentence)


def _forget_in_verdicts(corpus: Corpus, documents: Collection[int]) -> None:
    gone = set(documents)
    verdicts = list(_verdicts_on(corpus, documents).only("corpus", "documents", "spans"))
    for verdict in verdicts:
        evidence = [pair for pair in zip(verdict.documents, verdict.spans, strict=True) if pair[0] not in gone]
        verdict.documents = [document for document, _ in evidence]
        verdict.spans = [spans for _, spans in evidence]
    Verdict.objects.bulk_update(verdicts, ["documents", "spans"], batch_size=200)


def _forget_in_rounds(corpus: Corpus) -> None:
    """Nobody is dealt a tuple that is gone, and progress does not wait for one."""
    remaining = Event.objects.filter(run__corpus=corpus).values("pk")
    items = Item.objects.filter(round__run__corpus=corpus).exclude(event__in=remaining)
    for round_id, count in items.values_list("round").annotate(Count("pk")):
        Round.objects.filter(pk=round_id).update(size=F("size") - count)
    Hold.objects.filter(item__in=items).delete()
    items.delete()
