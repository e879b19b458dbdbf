"""The processes that a command forks to work through its own job."""

import contextlib
import multiprocessing.connection
import signal
import threading
import time
from collections.abc import Callable, Sequence

from django import db

from eventsite.jobs.heartbeat import INTERVAL
from eventsite.jobs.models import silence
from eventsite.jobs.steps import CONNECTION_ERRORS

FORK = multiprocessing.get_context("fork")


class Helper:
    """It shows in shared memory that it is alive, so that a freeze is seen between steps too."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._last_alive = FORK.RawValue("d", time.monotonic())  # Without a lock, which a frozen process could keep.
        self._process = FORK.Process(target=self._run, args=[work])
        db.connections.close_all()  # A forked process must not share this one's connection.
        self._process.start()
        self.sentinel = self._process.sentinel

    def is_working(self) -> bool:
        silent_for = time.monotonic() - self._last_alive.value
        return self._process.is_alive() and silent_for < silence().total_seconds()

    def kill(self) -> None:
        """Its transaction is rolled back and its locks are released."""
        self._process.kill()
        self._process.join()

    def _run(self, work: Callable[[], None]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        threading.Thread(target=self._show_life, daemon=True).start()
        with contextlib.suppress(*CONNECTION_ERRORS):  # The parent starts another helper once the database is back.
            work()

    def _show_life(self) -> None:
        while True:
            self._last_alive.value = time.monotonic()
            time.sleep(INTERVAL / 4)


def wait_for_an_end(helpers: Sequence[Helper], seconds: float) -> None:
    """Until one of them has exited, or for so long."""
    multiprocessing.connection.wait([helper.sentinel for helper in helpers], seconds)
