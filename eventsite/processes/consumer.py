"""One Celery worker process, which does the steps of one queue, one at a time."""

import contextlib
import os
import signal
import socket
import sys
from pathlib import Path

import psutil
from celery.exceptions import WorkerTerminate
from celery.signals import task_postrun
from celery.worker import state

from eventsite import limits
from eventsite.celery import app
from eventsite.processes import child

LARGEST_IDLE_BYTES = 768 * limits.MEGABYTE


def consume(queue: str) -> None:
    if queue == "runs":
        os.nice(5)  # Pages and imports come first.
    with contextlib.suppress(OSError):
        # When memory runs out Linux should kill this process, whose step is tried again, and not the database.
        Path("/proc/self/oom_score_adj").write_text("500")
    signal.signal(signal.SIGTERM, _stop)
    # With the solo pool a process takes a message only when it is free, and has no children to lose.
    app.WorkController(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        pool_cls="solo",
        concurrency=1,
        queues=[queue],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _stop(*_: object) -> None:
    state.should_terminate = True
    raise WorkerTerminate(0)


@task_postrun.connect
def _give_memory_back(**_: object) -> None:
    """Python keeps much of what a large step has used. The supervisor starts a fresh process."""
    if psutil.Process().memory_info().rss > LARGEST_IDLE_BYTES:
        state.should_stop = True


if __name__ == "__main__":
    child.begin()
    consume(sys.argv[1])
