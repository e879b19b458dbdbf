"""Each worker's watch over all jobs: dead steps are queued again, and lost messages are sent again."""

import contextlib
import logging
import os
import socket
import threading
import time

from django import db
from django.db.models import Count
from django.db.models.functions import Now

from eventsite.jobs.disk import fail_jobs_if_disk_is_full
from eventsite.jobs.models import Step, Worker, silence
from eventsite.jobs.services import wake
from eventsite.jobs.steps import retry

logger = logging.getLogger(__name__)
LOOK_AT_DISK_EVERY = 0.2  # Seconds.


def keep_watch(stop: threading.Event) -> None:
    name = f"{socket.gethostname()}:{os.getpid()}"
    next_round = 0.0
    while not stop.is_set():
        try:
            if time.monotonic() >= next_round:
                next_round = time.monotonic() + silence().total_seconds() / 5
                _round(name)
            fail_jobs_if_disk_is_full()
        except Exception as error:  # Whatever went wrong, jobs would hang for good if the watch ended.
            logger.warning("The watch over jobs missed a round: %s", error)
            db.connection.close()
        stop.wait(LOOK_AT_DISK_EVERY)
    with contextlib.suppress(db.Error):  # The row expires by itself.
        Worker.objects.filter(name=name).delete()
    db.connection.close()


def _round(name: str) -> None:
    Worker.objects.update_or_create(name=name, defaults={"seen_at": Now()})
    Worker.objects.filter(seen_at__lt=Now() - silence()).delete()
    recover_dead_steps()
    wake_for_waiting_steps()


def recover_dead_steps() -> None:
    for step in Step.objects.filter(state=Step.State.RUNNING, heartbeat__lt=Now() - silence()):
        retry(step, "Its worker died each time, which most often means that the machine ran out of memory.")


def wake_for_waiting_steps() -> None:
    waiting = Step.objects.filter(state=Step.State.QUEUED, heartbeat__lt=Now() - silence() / 5)
    for queue, count in waiting.values_list("queue").annotate(Count("pk")):
        wake(queue, min(count, os.cpu_count() or 1))
