"""Undoing a gold import. What a person has changed since, or another import also says, stays."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Max, QuerySet
from msgspec import Struct

from annotation import protocol
from annotation.gold.content import content_then, posts_then, revision
from annotation.gold.intake.labels import document_of, noise_label, sentence_label, whole_label
from annotation.gold.services import save_revised
from annotation.models import GoldEvent, GoldImport, Revision, Support
from corpora.access import Right, object_for
from corpora.models import Corpus
from eventsite import bulk

UNDONE = Revision.Action.UNDONE
LARGE_FIELDS = ("events", "labels", "labels_added", "noise_replaced")


class Undoing(Struct):
    removed: int = 0
    reverted: int = 0  # Events that the import had changed.
    kept: int = 0

    def __str__(self) -> str:
        done = f"The import is undone. Gold events: {self.removed:,} removed, {self.reverted:,} put back as they were."
        kept = f" {self.kept:,} stay, since people have changed them or another import has them too."
        return done + kept if self.kept else done


def imports_of(corpus: Corpus) -> QuerySet[GoldImport]:
    return corpus.gold_imports.defer(*LARGE_FIELDS)


def import_for(user: Any, import_id: int) -> GoldImport:
    return object_for(user, GoldImport.objects.defer(*LARGE_FIELDS), Right.ANALYSE, pk=import_id)


@transaction.atomic
def undo_import(record: GoldImport, user: User) -> Undoing:
    rules = protocol.lock(record.corpus)
    record = GoldImport.objects.get(pk=record.pk)
    if record.undone:
        return Undoing()
    record.undone = True
    record.save(update_fields=["undone"])
    done = _undo_events(record, user)
    _undo_labels(record)
    if record.complete_before is not None and rules.complete_until == record.complete_after:
        rules.complete_until = record.complete_before
        rules.save()
    return done


def _undo_events(record: GoldImport, user: User) -> Undoing:
    """Each event becomes what its last revision says, not counting those that undone imports made."""
    corpus, done = record.corpus, Undoing()
    touched = set(record.revisions.values_list("gold", flat=True))
    golds = corpus.gold_events.live().filter(pk__in=touched.union(record.events))
    standing = Revision.objects.filter(gold__in=golds).standing()
    last_standing = dict(standing.values_list("gold").annotate(Max("version")))
    other_imports = corpus.gold_imports.filter(undone=False)
    listed_elsewhere = {pk for events in other_imports.values_list("events", flat=True) for pk in events}
    unfounded = []
    for gold in golds.order_by("pk"):
        version = last_standing.get(gold.pk)
        if version is None and gold.pk not in listed_elsewhere:
            unfounded.append(gold)
        elif gold.pk not in touched:
            continue
        elif version is None or version == gold.version:
            done.kept += 1
        else:
            _revert(gold, gold.revisions.get(version=version), user, record)
            done.reverted += 1
    _remove(unfounded, user, record)
    done.removed = len(unfounded)
    return done


def _revert(gold: GoldEvent, past: Revision, user: User, record: GoldImport) -> None:
    posts = posts_then(past)
    remaining = list(gold.corpus.documents.filter(pk__in=posts).values_list("pk", flat=True))
    gold.documents_deleted |= bool(posts) and not remaining
    gold.model_labelled = past.content.get("model_labelled", gold.model_labelled)
    save_revised(gold, user, UNDONE, content_then(gold, past), remaining, _note(record), record)


def _remove(golds: list[GoldEvent], user: User, record: GoldImport) -> None:
    """In bulk, since an import may have brought many thousands."""
    ids = [gold.pk for gold in golds]
    GoldEvent.objects.filter(pk__in=ids).update(removed=True, version=F("version") + 1)
    posts = defaultdict(list)
    for gold_id, post in Support.objects.filter(gold__in=ids).values_list("gold", "document"):
        posts[gold_id].append(post)
    revisions = []
    for gold in golds:
        gold.version += 1
        revisions.append(revision(gold, user, UNDONE, posts[gold.pk], _note(record)))
        revisions[-1].source = record
    Revision.objects.bulk_create(revisions)


def _note(record: GoldImport) -> str:
    return f"The import of {record.name} was undone."


def _undo_labels(record: GoldImport) -> None:
    corpus = record.corpus
    added, still_said = set[str](), set[str]()
    for undone, labels, labels_added in corpus.gold_imports.values_list("undone", "labels", "labels_added"):
        added.update(labels_added)
        still_said.update(() if undone else labels)
    unfounded = added - still_said
    void = unfounded.intersection(record.labels)
    documents = {document_of(label) for label in void}

    for labelling in corpus.labellings.filter(article__in=documents):
        article = labelling.article_id
        labelling.whole &= labelling.by_person or whole_label(article) not in void
        labelling.sentences = [text for text in labelling.sentences if sentence_label(article, text) not in void]
        labelling.save()

    corpus.supports.filter(gold=None, document__in=[pk for pk in documents if noise_label(pk) in void]).delete()
    was_noise = [pk for pk in record.noise_replaced if noise_label(pk) not in unfounded]
    labelled_now = corpus.supports.exclude(gold__removed=True).values("document")
    noise_again = corpus.documents.filter(pk__in=was_noise).exclude(pk__in=labelled_now).values_list("pk", flat=True)
    bulk.copy_rows(Support, ["corpus", "document"], [(corpus.pk, pk) for pk in noise_again])
