"""Writing, changing and removing gold events. Each change leaves a revision."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from annotation import protocol
from annotation.gold.content import Content, content_of, fill, require_sentence, revision
from annotation.models import GoldEvent, GoldImport, Labelling, Revision, Support
from annotation.models.signed import signature
from annotation.shapes import shape_of
from corpora.models import Corpus, Document
from eventsite.errors import Conflict, Refusal

Action = Revision.Action


@transaction.atomic
def create_gold(
    corpus: Corpus, user: User, content: Content, documents: Collection[int] = (), origin: str = ""
) -> GoldEvent:
    """`documents` are the supporting posts, or the one article. Writing the same event twice gives it once."""
    protocol.lock(corpus)
    gold = GoldEvent(corpus=corpus, origin=origin)
    if shape_of(corpus).in_one_sentence:
        if len(documents) != 1:
            raise Refusal("A gold triple belongs to exactly one article.")
        [gold.article_id] = _members(corpus, documents)
    fill(gold, content)
    twins = corpus.gold_events.live().filter(article=gold.article_id, **content_of(gold)).order_by("pk")
    for twin in twins:
        if twin.article_id or set(documents) <= set(supporters(twin)):
            return twin
    return save_revised(gold, user, Action.CREATED, posts=documents)


@transaction.atomic
def edit_gold(
    gold: GoldEvent, user: User, version: int, content: Content, documents: Collection[int] | None = None
) -> GoldEvent:
    """`version` is the one that the editor saw. An edit that changes nothing is no edit, and conflicts with none."""
    take(gold)
    if gold.article_id and documents is not None and list(documents) != [gold.article_id]:
        raise Refusal("A gold triple cannot move to another article.")
    wanted = fill(GoldEvent(article_id=gold.article_id), {**content_of(gold), **content})
    has_same_posts = documents is None or gold.article_id or set(documents) == set(supporters(gold))
    if has_same_posts and content_of(wanted) == content_of(gold):
        return gold
    if gold.version != version:
        last = gold.revisions.get(version=gold.version)
        done = "undone an import of" if last.action == Action.UNDONE else last.action
        raise Conflict(f"{last.author_name or 'Somebody'} has {done} this gold event since you opened it.")
    return save_revised(gold, user, Action.EDITED, content, documents)


@transaction.atomic
def remove_gold(gold: GoldEvent, user: User) -> GoldEvent:
    """A removed event counts for nothing, but keeps its history and can be restored."""
    protocol.lock(gold.corpus)
    gold.refresh_from_db()
    if gold.removed:
        return gold
    gold.removed = True
    return save_revised(gold, user, Action.REMOVED)


@transaction.atomic
def mark_labelled(article: Document, user: User, whole: bool) -> None:
    """Say whether every event of the article has been written down. Sentences labelled by an import stay labelled."""
    if not shape_of(article.corpus).in_one_sentence:
        raise Refusal("Only news articles are marked as fully labelled.")
    protocol.lock(article.corpus)
    _members(article.corpus, [article.pk])
    changes = {"whole": whole, "by_person": True, **signature(user)}
    new = {**changes, "corpus": article.corpus, "category": article.category}
    Labelling.objects.update_or_create(article=article, defaults=changes, create_defaults=new)


def supporters(gold: GoldEvent) -> list[int]:
    return list(gold.supports.order_by("document").values_list("document", flat=True))


def take(gold: GoldEvent) -> None:
    """Lock the corpus's gold, and read the event again."""
    protocol.lock(gold.corpus)
    gold.refresh_from_db()
    if gold.removed:
        raise Conflict(f"“{gold}” has been removed or merged into another event.")


def save_revised(
    gold: GoldEvent,
    user: User,
    action: str,
    content: Content | None = None,
    posts: Collection[int] | None = None,
    note: str = "",
    source: GoldImport | None = None,
) -> GoldEvent:
    """Store the event as its next version. The caller holds the lock on the gold."""
    fill(gold, content or {})
    if gold.article_id:
        text = Document.objects.filter(pk=gold.article_id).values_list("text", flat=True).first()
        require_sentence(text or "", gold.sentence)
        posts = None
    if posts:
        gold.documents_deleted = False
    gold.version += gold.pk is not None
    gold.save()
    if posts is not None:
        _support(gold, _members(gold.corpus, posts))
    made = revision(gold, user, action, supporters(gold), note)
    made.source = source
    made.save()
    return gold


def _members(corpus: Corpus, documents: Collection[int]) -> Sequence[int]:
    found = list(corpus.documents.filter(pk__in=documents).values_list("pk", flat=True))
    if missing := set(documents) - set(found):
        raise Refusal(f"This corpus has no document {min(missing)}.")
    return found


def _support(gold: GoldEvent, documents: Sequence[int]) -> None:
    gold.supports.exclude(document__in=documents).delete()
    # These were labelled as being about no event, and now somebody has found one in them.
    Support.objects.filter(gold=None, document__in=documents).delete()
    rows = [Support(corpus_id=gold.corpus_id, gold=gold, document_id=pk) for pk in documents]
    Support.objects.bulk_create(rows, ignore_conflicts=True)
