"""The chore that polls the feeds which are due."""

import datetime
import logging

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from corpora.models import Corpus
from corpora.models.documents import lock_documents
from eventsite.errors import Refusal
from eventsite.text import plain
from monitoring.feeds.fetching import Rebuffed, fetch
from monitoring.feeds.items import add_new, records_in
from monitoring.models import Feed
from monitoring.retrying import doubled

logger = logging.getLogger(__name__)
LEASE = datetime.timedelta(minutes=2)  # After this, a poll whose worker has died is due again.
LONGEST_PAUSE = datetime.timedelta(hours=6)


def poll_due_feeds() -> None:
    started = timezone.now()
    while feed := _claim(started):
        try:
            _poll(feed)
        except Corpus.DoesNotExist:  # It was deleted meanwhile.
            continue
        except Refusal as refusal:
            _back_off(feed, str(refusal), refusal.seconds if isinstance(refusal, Rebuffed) else 0)
        except Exception as error:  # One feed must not stop the others.
            logger.error("Feed %s could not be polled", feed.pk, exc_info=error)
            _back_off(feed, f"An internal error ({type(error).__name__}). The worker's log has the details.")


@transaction.atomic
def _claim(due_by: datetime.datetime) -> Feed | None:
    free = Feed.objects.select_related("corpus", "address").select_for_update(skip_locked=True, of=["self"])
    feed = free.filter(due_at__lte=due_by).order_by("due_at").first()
    if feed:
        Feed.objects.filter(pk=feed.pk).update(due_at=timezone.now() + LEASE)
    return feed


def _poll(feed: Feed) -> None:
    answer = fetch(feed.address.url, feed.address.private, feed.etag, feed.last_modified)
    has_changed = answer.status == 200
    records = records_in(feed, answer.body) if has_changed else []
    row = Feed.objects.filter(pk=feed.pk)
    with transaction.atomic():  # The validators are kept together with the documents, or not at all.
        if records:
            lock_documents(feed.corpus)
        now = timezone.now()
        is_still_wanted = row.update(polled_at=now, due_at=now + _interval(feed), failures=0, error="")
        if is_still_wanted and has_changed:
            etag, modified = (_validator(answer.headers.get(name, "")) for name in ("ETag", "Last-Modified"))
            added = add_new(feed, answer.body, records)
            row.update(etag=etag, last_modified=modified, imported=F("imported") + added)


def _validator(value: str) -> str:
    """One that could not be sent back as a header would fail every later poll."""
    return value if value.isprintable() and len(value) <= 1000 else ""


def _interval(feed: Feed) -> datetime.timedelta:
    return datetime.timedelta(minutes=feed.minutes)


def _back_off(feed: Feed, reason: str, seconds_asked: float = 0) -> None:
    failures, now = feed.failures + 1, timezone.now()
    asked = datetime.timedelta(seconds=min(seconds_asked, LONGEST_PAUSE.total_seconds()))
    pause = max(_interval(feed), doubled(_interval(feed), failures, LONGEST_PAUSE), asked)
    Feed.objects.filter(pk=feed.pk).update(polled_at=now, due_at=now + pause, failures=failures, error=plain(reason))
