"""The small process that keeps the server running while it has users and stops it after the last one.

It is a process of its own because the last user may be killed and get no chance to tidy up.
"""

import contextlib
import sys
import threading
from pathlib import Path

from eventsite.postgres import locks
from eventsite.postgres.cluster import Cluster

LOOK_EVERY_SECONDS = 0.5


def supervise(cluster: Cluster, programs: Path) -> None:
    deserted = threading.Event()

    def wait_for_last_user() -> None:
        # Keeping the lock until we exit makes a newcomer wait until the server has stopped, and then start it afresh.
        with locks.hold(cluster.home / locks.USERS):
            deserted.set()
            threading.Event().wait()

    threading.Thread(target=wait_for_last_user, daemon=True).start()
    child = None
    while not deserted.is_set():
        # A server that is not our child was left by a supervisor that was killed.
        if (child is None or child.poll() is not None) and cluster.server() is None:
            with contextlib.suppress(OSError):  # A full disk, say. Try again.
                child = cluster.start(programs)
        deserted.wait(LOOK_EVERY_SECONDS)
    if child and cluster.server() is None:
        child.terminate()  # It is still too young to have written its process id.
    cluster.stop()
    if child:
        child.wait()


if __name__ == "__main__":
    supervise(Cluster(Path(sys.argv[1])), Path(sys.argv[2]))
