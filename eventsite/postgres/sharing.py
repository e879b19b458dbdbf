"""Using the embedded server: the first user starts it, the others join, and it stops after the last has left."""

import contextlib
import fcntl
import subprocess
import sys
import threading
import time
from collections.abc import Iterator

from psycopg import pq

from eventsite.errors import Refusal
from eventsite.postgres import locks
from eventsite.postgres.cluster import Cluster

SECONDS_TO_START = 60


@contextlib.contextmanager
def running(cluster: Cluster) -> Iterator[None]:
    try:
        with locks.hold(cluster.home / locks.USERS, fcntl.LOCK_SH):
            _wait_until_ready(cluster)
            try:
                yield
            finally:
                if cluster.server():
                    ensure_supervisor(cluster)  # Somebody has to stop it.
    finally:
        _wait_for_stop_if_last(cluster)


def ensure_supervisor(cluster: Cluster) -> None:
    """Start the supervisor unless there is one. Only for a user of the cluster."""
    with locks.hold(cluster.home / locks.STARTING):
        if _has_supervisor(cluster):
            return
        programs = cluster.prepare()
        # The supervisor inherits its lock, so that it counts as there from this moment.
        with locks.hold(cluster.home / locks.SUPERVISOR) as lock, cluster.log.open("ab") as log:
            supervisor = subprocess.Popen(
                [sys.executable, "-P", "-m", "eventsite.postgres.supervisor", cluster.home, programs],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Our Ctrl-C must not stop the database under its other users.
            )
        threading.Thread(target=supervisor.wait, daemon=True).start()  # Leaves no zombie.


def _has_supervisor(cluster: Cluster) -> bool:
    return not locks.is_free(cluster.home / locks.SUPERVISOR, fcntl.LOCK_SH)


def _wait_until_ready(cluster: Cluster) -> None:
    ensure_supervisor(cluster)
    deadline = time.monotonic() + SECONDS_TO_START
    while (answer := pq.PGconn.ping(cluster.url().encode())) != pq.Ping.OK:
        if answer == pq.Ping.REJECT:  # It is replaying its log after a crash, which takes as long as it takes.
            deadline = time.monotonic() + SECONDS_TO_START
        if time.monotonic() > deadline:
            raise Refusal(f"The database did not start. {cluster.last_words()}")
        time.sleep(0.02)
        ensure_supervisor(cluster)


def _wait_for_stop_if_last(cluster: Cluster) -> None:
    """Once a command has returned, its data folder can be moved or deleted."""
    users = cluster.home / locks.USERS
    while _has_supervisor(cluster):
        others_are_using_it = not locks.is_free(users) and locks.is_free(users, fcntl.LOCK_SH)
        if others_are_using_it:
            return
        time.sleep(0.01)
