"""Writing, changing, merging and removing gold events. Each change leaves a revision."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation import protocol
from annotation.gold.content import fill, require_sentence, revision
from annotation.models import GoldEvent, Labelling, Revision, Support
from annotation.models.gold import LISTS
from annotation.models.signed import signature
from corpora.models import Corpus, Document
from eventsite.errors import Conflict, Refusal

Action = Revision.Action


@transaction.atomic
def create_gold(
    corpus: Corpus, user: User, content: Mapping[str, Any], documents: Collection[int] = (), origin: str = ""
) -> GoldEvent:
    """`documents` are the supporting tweets, or the one article."""
    protocol.lock(corpus)
    gold = GoldEvent(corpus=corpus, origin=origin)
    if corpus.kind == Corpus.Kind.ARTICLES:
        if len(documents) != 1:
            raise Refusal("A gold triple belongs to exactly one article.")
        [gold.article_id] = _members(corpus, documents)
    return _save(gold, user, Action.CREATED, content, documents)


@transaction.atomic
def edit_gold(
    gold: GoldEvent, user: User, version: int, content: Mapping[str, Any], documents: Collection[int] | None = None
) -> GoldEvent:
    """`version` is the one that the editor saw."""
    _take(gold)
    if gold.version != version:
        last = gold.revisions.get(version=gold.version)
        raise Conflict(f"{last.author_name or 'Somebody'} has {last.action} this gold event since you opened it.")
    if gold.article_id and documents is not None and list(documents) != [gold.article_id]:
        raise Refusal("A gold triple cannot move to another article.")
    return _save(gold, user, Action.EDITED, content, documents)


@transaction.atomic
def merge_gold(kept: GoldEvent, absorbed: GoldEvent, user: User) -> GoldEvent:
    """One event takes the other's wordings, tweets and verdicts."""
    if kept.pk == absorbed.pk or (kept.corpus_id, kept.article_id) != (absorbed.corpus_id, absorbed.article_id):
        raise Refusal("Only two different gold events of one corpus, and in news of one article, can be merged.")
    _take(kept)
    _take(absorbed)
    content: dict[str, Any] = {name: [*getattr(kept, name), *getattr(absorbed, name)] for name in LISTS}
    content |= {"summary": kept.summary or absorbed.summary, "core": kept.core or absorbed.core}
    content["sentence"] = kept.sentence if kept.sentence == absorbed.sentence else ""
    kept.model_labelled |= absorbed.model_labelled
    absorbed.verdicts.update(gold=kept)
    absorbed.removed = True
    _save(absorbed, user, Action.REMOVED, note=f"Merged into “{kept}”.")
    return _save(kept, user, Action.MERGED, content, {*supporters(kept), *supporters(absorbed)}, f"With “{absorbed}”.")


@transaction.atomic
def set_removed(gold: GoldEvent, user: User, removed: bool) -> GoldEvent:
    """A removed event counts for nothing, but keeps its history and can be restored."""
    protocol.lock(gold.corpus)
    gold.refresh_from_db()
    if gold.removed == removed:
        return gold
    gold.removed = removed
    return _save(gold, user, Action.REMOVED if removed else Action.RESTORED)


@transaction.atomic
def mark_labelled(article: Document, user: User, whole: bool) -> None:
    """Say whether every event of the article has been written down. Sentences labelled by an import stay labelled."""
    if article.corpus.kind != Corpus.Kind.ARTICLES:
        raise Refusal("Only news articles are marked as fully labelled.")
    protocol.lock(article.corpus)
    changes = {"whole": whole, **signature(user)}
    new = {**changes, "corpus": article.corpus, "category": article.category}
    labelling, _ = Labelling.objects.update_or_create(article=article, defaults=changes, create_defaults=new)
    if not (labelling.whole or labelling.sentences):
        labelling.delete()


def supporters(gold: GoldEvent) -> list[int]:
    return list(gold.supports.order_by("document").values_list("document", flat=True))


def _take(gold: GoldEvent) -> None:
    protocol.lock(gold.corpus)
    gold.refresh_from_db()
    if gold.removed:
        raise Conflict(f"“{gold}” has been removed or merged into another event.")


def _members(corpus: Corpus, documents: Collection[int]) -> Sequence[int]:
    found = list(corpus.documents.filter(pk__in=documents).values_list("pk", flat=True))
    if missing := set(documents) - set(found):
        raise Refusal(f"This corpus has no document {min(missing)}.")
    return found


def _save(
    gold: GoldEvent,
    user: User,
    action: str,
    content: Mapping[str, Any] | None = None,
    documents: Collection[int] | None = None,
    note: str = "",
) -> GoldEvent:
    fill(gold, content or {})
    if gold.article:
        require_sentence(gold.article.text, gold.sentence)
    gold.version += gold.pk is not None
    gold.save()
    if documents is not None and not gold.article_id:
        _support(gold, _members(gold.corpus, documents))
    revision(gold, user, action, supporters(gold), note).save()
    return gold


def _support(gold: GoldEvent, documents: Sequence[int]) -> None:
    gold.supports.exclude(document__in=documents).delete()
    # These were labelled as being about no event, and now somebody has found one in them.
    Support.objects.filter(gold=None, document__in=documents).delete()
    rows = [Support(corpus_id=gold.corpus_id, gold=gold, document_id=pk) for pk in documents]
    Support.objects.bulk_create(rows, ignore_conflicts=True)
