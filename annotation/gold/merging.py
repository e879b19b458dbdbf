"""Making one gold event of two, and restoring an event, which takes it out of a merge again."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation import protocol
from annotation.gold.content import content_of, content_then, lack_of, posts_then
from annotation.gold.services import save_revised, supporters, take
from annotation.models import GoldEvent, Revision
from annotation.models.gold import LISTS
from eventsite.errors import Refusal

Action = Revision.Action
Parts = dict[str, set[Any]]  # An event's wordings by field, and its posts under POSTS.
POSTS = "posts"
SINGLE_FIELDS = ("summary", "sentence", "core", "development")


@transaction.atomic
def merge_gold(kept: GoldEvent, absorbed: GoldEvent, user: User) -> GoldEvent:
    """One event takes the other's wordings, posts and verdicts."""
    if kept.pk == absorbed.pk or (kept.corpus_id, kept.article_id) != (absorbed.corpus_id, absorbed.article_id):
        raise Refusal("Only two different gold events of one corpus, and in news of one article, can be merged.")
    take(kept)
    take(absorbed)
    content: dict[str, Any] = {name: [*getattr(kept, name), *getattr(absorbed, name)] for name in LISTS}
    content["summary"] = kept.summary or absorbed.summary
    content["sentence"] = kept.sentence if kept.sentence == absorbed.sentence else ""
    content["core"] = kept.core or absorbed.core
    content["development"] = kept.development and absorbed.development
    kept.model_labelled |= absorbed.model_labelled

    absorbed.removed, absorbed.merged_into, absorbed.merged_after = True, kept, kept.version
    absorbed.moved_verdicts = list(absorbed.verdicts.values_list("pk", flat=True))
    absorbed.verdicts.update(gold=kept)
    save_revised(absorbed, user, Action.REMOVED, note=f"Merged into “{kept}”.")
    posts = {*supporters(kept), *supporters(absorbed)}
    return save_revised(kept, user, Action.MERGED, content, posts, f"With “{absorbed}”.")


@transaction.atomic
def restore_gold(gold: GoldEvent, user: User) -> GoldEvent:
    """Bring a removed event back. If it was merged, it takes back its verdicts, and what it alone brought."""
    protocol.lock(gold.corpus)
    gold.refresh_from_db()
    if not gold.removed:
        return gold
    brought, carrier = _parts(gold), gold
    while holder := carrier.merged_into:  # The event that took it in may have been merged in its turn.
        brought = _give_back(holder, carrier, brought, user, f"“{gold}” was taken out of it again.")
        holder.verdicts.filter(pk__in=gold.moved_verdicts).update(gold=gold)
        carrier = holder
    gold.removed, gold.merged_into, gold.merged_after, gold.moved_verdicts = False, None, None, []
    return save_revised(gold, user, Action.RESTORED)


def survivor(gold: GoldEvent) -> GoldEvent:
    """The event that stands for this one after all merges."""
    while gold.merged_into:
        gold = gold.merged_into
    return gold


def _parts(gold: GoldEvent) -> Parts:
    return {name: set(getattr(gold, name)) for name in LISTS} | {POSTS: set(supporters(gold))}


def _give_back(holder: GoldEvent, carrier: GoldEvent, brought: Parts, user: User, note: str) -> Parts:
    """Take from `holder` what it has only through `carrier`, among the parts `brought`, and say what that was."""
    assert carrier.merged_after is not None
    before, after = (holder.revisions.get(version=carrier.merged_after + step) for step in (0, 1))
    own, merged = content_then(holder, before), content_then(holder, after)
    others = [_parts(other) for other in holder.absorbed.exclude(pk=carrier.pk)]
    sources = [{name: set(own[name]) for name in LISTS} | {POSTS: posts_then(before)}, *others]
    given = {name: parts.difference(*(source[name] for source in sources)) for name, parts in brought.items()}

    content = content_of(holder)
    content |= {name: [wording for wording in content[name] if wording not in given[name]] for name in LISTS}
    if not others:
        content |= {name: own[name] for name in SINGLE_FIELDS if content[name] == merged[name]}
    if lack_of(GoldEvent(article_id=holder.article_id, **content)):
        content = {}  # Somebody has deleted its own names since, so it needs the ones that it was given.
    save_revised(holder, user, Action.EDITED, content, set(supporters(holder)) - given[POSTS], note)
    return given
