"""Who gets which tuple. People are handed a few at a time, so nobody waits for another's share."""

import datetime
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Hold, Item, Queue, Round
from corpora.locks import hold_off_deletions
from eventsite import bulk
from eventsite.errors import Refusal

HOLD = datetime.timedelta(minutes=10)  # After this long without a word, a person's tuples go to others.

WAITING = """
    FROM annotation_item item, LATERAL (
        SELECT count(*) AS given, coalesce(bool_or(settles OR author_id = %(user)s), false) AS closed
        FROM annotation_verdict WHERE corpus_id = %(corpus)s AND key = item.key) verdicts
    WHERE round_id = %(round)s AND position >= %(start)s AND given < wanted AND NOT closed
      AND NOT EXISTS (
        SELECT FROM annotation_hold WHERE item_id = event_id AND queue_id = %(queue)s AND until IS NULL)"""
FIRST = f"SELECT position {WAITING} ORDER BY position LIMIT 1"
FREE = f"""SELECT event_id {WAITING} AND event_id <> ALL(%(held)s::bigint[]) AND wanted > given + (
               SELECT count(*) FROM annotation_hold
               WHERE item_id = event_id AND queue_id <> %(queue)s AND until > now())
           ORDER BY position LIMIT %(count)s"""


@transaction.atomic
def take(opened: Round, user: User, count: int, held: Collection[int] = ()) -> list[int]:
    """The ids of the person's next events, beyond those that they still hold. Any others that they held are freed."""
    queue = _locked_queue(opened, user)
    values = {"round": opened.pk, "corpus": opened.corpus_id, "user": user.pk, "queue": queue.pk}
    [(queue.position,)] = bulk.select(FIRST, {**values, "start": queue.position}) or [(opened.size,)]
    queue.save(update_fields=["position"])
    taken = [row[0] for row in bulk.select(FREE, {**values, "start": queue.position, "held": [*held], "count": count})]
    queue.holds.exclude(until=None).delete()
    kept = opened.items.filter(pk__in=held).values_list("pk", flat=True)
    holds = [Hold(queue=queue, item_id=pk, until=timezone.now() + HOLD) for pk in [*kept, *taken]]
    Hold.objects.bulk_create(holds, ignore_conflicts=True)
    return taken


@transaction.atomic
def skip(opened: Round, user: User, event: int) -> None:
    """Leave a tuple to the others."""
    queue = _locked_queue(opened, user)
    if not opened.items.filter(pk=event).exists():
        raise Refusal("That tuple is not in this round.")
    Hold.objects.update_or_create(queue=queue, item_id=event, defaults={"until": None})


@transaction.atomic
def bring_back(opened: Round, user: User, event: int | None = None) -> None:
    """Return a skipped tuple, or all of them, to the person's queue."""
    queue = _locked_queue(opened, user)
    skipped = queue.holds.filter(until=None, **({"item": event} if event else {}))
    queue.position = min([queue.position, *skipped.values_list("item__position", flat=True)])
    queue.save(update_fields=["position"])
    skipped.delete()


def release(user: User, key: str) -> None:
    Hold.objects.filter(queue__user=user, item__key=key).delete()


def reopen(corpus_id: int, key: str) -> None:
    """A verdict on this tuple is being withdrawn, so queues that have passed it must look again."""
    for item in Item.objects.filter(key=key, round__run__corpus=corpus_id).order_by("round"):
        list(Round.objects.select_for_update(no_key=True).filter(pk=item.round_id))
        Queue.objects.filter(round=item.round_id, position__gt=item.position).update(position=item.position)


def _locked_queue(opened: Round, user: User) -> Queue:
    hold_off_deletions(opened.corpus_id)
    if not Round.objects.select_for_update(no_key=True).filter(pk=opened.pk):
        raise Refusal("This round has been closed, or its run deleted.")
    return Queue.objects.get_or_create(round=opened, user=user)[0]
