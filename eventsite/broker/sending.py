"""Telling workers that a queue has work. A message may be lost: the watchdog sends it again from the job's rows."""

import contextlib
import logging
import queue
import threading
from functools import cache

from django.conf import settings

logger = logging.getLogger(__name__)
TASK = "eventsite.jobs.tasks.do_step"  # Messages that wait in a broker through an upgrade hold this name.
MOST_MESSAGES = 64  # A woken worker goes on to further steps, so more messages than workers would be wasted.
OUTBOX_SIZE = 100


def announce(queue_name: str, steps: int) -> None:
    """Never waits for an outside broker, which may accept a connection and then say nothing."""
    count = min(steps, MOST_MESSAGES)
    if settings.BROKER_URL:
        with contextlib.suppress(queue.Full):
            _outbox().put_nowait((queue_name, count))
    else:
        _send(queue_name, count)


@cache
def _outbox() -> queue.Queue[tuple[str, int]]:
    outbox: queue.Queue[tuple[str, int]] = queue.Queue(OUTBOX_SIZE)

    def keep_sending() -> None:
        while True:
            _send(*outbox.get())

    threading.Thread(target=keep_sending, name="broker", daemon=True).start()
    return outbox


def _send(queue_name: str, count: int) -> None:
    from eventsite.celery import app  # Celery is slow to import, and most commands never need it.

    try:
        for _ in range(count):
            app.send_task(TASK, [queue_name], queue=queue_name, retry=False, ignore_result=True)
    except Exception as error:  # Each broker has errors of its own.
        logger.warning("The broker cannot be reached: %s", error)
