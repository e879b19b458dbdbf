"""What pages and the API do with a corpus's feeds. The polling itself is left to a worker."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpora.access import Right, object_for
from corpora.locks import hold_off_deletions
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal
from monitoring.models import Address, Feed


def feeds_of(corpus: Corpus) -> QuerySet[Feed]:
    return corpus.feeds.select_related("address")


def feed_for(user: User, feed_id: int, right: Right = Right.ANALYSE) -> Feed:
    return object_for(user, Feed.objects.select_related("address"), right, pk=feed_id)


@transaction.atomic
def add_feed(corpus: Corpus, address: Address, minutes: int = 15) -> Feed:
    hold_off_deletions(corpus.pk)
    if corpus.feeds.count() >= limits.FEEDS_PER_CORPUS:
        raise Refusal(f"A corpus polls at most {limits.FEEDS_PER_CORPUS:,} feeds.")
    feed, is_new = corpus.feeds.get_or_create(address=address, defaults={"minutes": minutes})
    if not is_new:
        raise Refusal(f"This corpus polls “{address}” already.")
    return feed


def poll_soon(feed: Feed, minutes: int | None = None) -> None:
    """With `minutes`, that is how often it is polled from then on."""
    feed.due_at, feed.minutes = timezone.now(), minutes or feed.minutes
    Feed.objects.filter(pk=feed.pk).update(due_at=feed.due_at, minutes=feed.minutes)
