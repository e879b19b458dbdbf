"""Running child processes: started again when they die, and stopped with us, however we stop."""

import contextlib
import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings

from eventsite.jobs.chores import start_chores
from eventsite.jobs.watchdog import keep_watch
from eventsite.postgres import sharing
from eventsite.processes.child import SECONDS_TO_STOP

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_STARTS = 2  # A child that cannot start must not take a core for trying.


@dataclass
class Child:
    name: str
    module: str  # In this package.
    arguments: Sequence[str] = ()
    pass_fds: Sequence[int] = ()
    once: bool = False
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0

    def keep_running(self) -> None:
        if self.process:
            too_soon = time.monotonic() - self.started_at < SECONDS_BETWEEN_STARTS
            if self.process.poll() is None or self.once or too_soon:
                return
            if self.process.returncode:
                logger.warning("The %s ended with status %s. Starting it again.", self.name, self.process.returncode)
            self.let_go()
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"eventsite.processes.{self.module}", *self.arguments],
            stdin=subprocess.PIPE,
            pass_fds=self.pass_fds,
            process_group=0,  # Ctrl-C comes to us alone, and we stop things in order.
        )

    def let_go(self) -> None:
        """A child stops when its standard input closes, which also happens when we are killed."""
        if self.process and self.process.stdin:
            self.process.stdin.close()

    def wait(self) -> None:
        if self.process:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(SECONDS_TO_STOP)
            self.process.kill()
            self.process.wait()


def supervise(children: Sequence[Child]) -> None:
    """Return after Ctrl-C or a request to terminate, once every child has gone."""
    signals: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: signals.append(number))
    signal.signal(signal.SIGTERM, lambda number, _: signals.append(number))
    stop = threading.Event()
    watch = threading.Thread(target=keep_watch, args=[stop], daemon=True)
    watch.start()
    start_chores(stop)
    try:
        while not signals:
            for child in children:
                child.keep_running()
            if settings.EMBEDDED_DATABASE:
                sharing.ensure_supervisor(settings.EMBEDDED_DATABASE)
            time.sleep(0.2)
    finally:
        stop.set()
        for child in children:
            child.let_go()
        for child in children:
            child.wait()
        watch.join(SECONDS_TO_STOP)
