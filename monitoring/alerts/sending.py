"""The chore that sends the messages which are due.

A message's row stays locked while it is sent, so no other worker takes it, and it is free again the moment that its
worker dies. Only a death between the service's answer and the commit can send one twice.
"""

import datetime
import logging

from django.db import connection, transaction
from django.utils import timezone

from eventsite import limits
from eventsite.text import plain
from monitoring.alerts.delivery import Undelivered, deliver
from monitoring.models import Address, Message, Watch
from monitoring.retrying import doubled

logger = logging.getLogger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = datetime.timedelta(seconds=15), datetime.timedelta(hours=1)
FROZEN_AFTER = "2min"  # Then PostgreSQL ends the transaction of a worker that has stopped without dying.


def send_due_messages() -> None:
    """An address that fails is left alone for the rest of the round, so that it holds up the others only once."""
    failing: set[int | None] = set()
    due = Message.objects.filter(state=Message.State.WAITING, due_at__lte=timezone.now())
    while (left := due.exclude(watch__address__in=failing)).exists():
        with transaction.atomic():
            free = left.select_for_update(skip_locked=True, of=["self"])
            message = free.select_related("watch__address", "watch__member__corpus").order_by("due_at", "pk").first()
            if message is None:
                return
            with connection.cursor() as cursor:
                cursor.execute("SELECT set_config('idle_in_transaction_session_timeout', %s, true)", [FROZEN_AFTER])
            _send(message)
            message.save()
        if message.state in (Message.State.WAITING, Message.State.FAILED):
            failing.add(message.watch.address_id)


def _send(message: Message) -> None:
    watch, address = message.watch, message.watch.address
    alerts = list(watch.alerts.filter(message=message).standing().order_by("-size", "-pk"))
    if not Watch.objects.entitled().filter(pk=watch.pk).exists():
        return _drop(message, "Its member may no longer read this corpus.")
    if address is None:
        return _drop(message, "The watch no longer has an address.")
    if not alerts and message.kind != Message.Kind.TEST:
        return _drop(message, "Its documents were deleted.")

    message.tries += 1
    try:
        deliver(address.url, message, alerts)
    except Exception as error:  # Whatever went wrong, the try must count, or this message would block the others.
        failure = error if isinstance(error, Undelivered) else Undelivered(repr(error))
        logger.warning("%s to “%s” was not sent. %s", message, address, failure.summary)
        _try_later(message, failure.summary)
        return _note_on(address, plain(str(failure)) or failure.summary)
    message.state, message.sent_at, message.error = Message.State.SENT, timezone.now(), ""
    return _note_on(address, "")


def _drop(message: Message, reason: str) -> None:
    message.state, message.error = Message.State.DROPPED, reason


def _try_later(message: Message, reason: str) -> None:
    message.error = reason
    message.due_at = timezone.now() + doubled(FIRST_PAUSE, message.tries - 1, LONGEST_PAUSE)
    if message.tries >= limits.MESSAGE_TRIES or message.kind == Message.Kind.TEST:
        message.state = Message.State.FAILED


def _note_on(address: Address, error: str) -> None:
    """After the commit, so that nothing about the address can undo the record of a message that has left."""
    if error != address.error:
        transaction.on_commit(lambda: Address.objects.filter(pk=address.pk).update(error=error))
