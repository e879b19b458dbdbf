"""Timing the product's own processes from outside, and weighing them."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import psutil
from django.conf import settings


@dataclass
class Cost:
    seconds: float = 0
    gigabytes: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


@contextlib.contextmanager
def measured() -> Iterator[Cost]:
    """Wall-clock time, and the peak memory of this process's descendants and the database together."""
    cost, over = Cost(), threading.Event()

    def weigh() -> None:
        pause = 0.5
        while not over.wait(pause):
            pause = min(pause + 0.25, 2)  # Weighing takes time from the cores that are being timed.
            cost.gigabytes = max(cost.gigabytes, gigabytes(*psutil.Process().children(recursive=True), *_database()))

    threading.Thread(target=weigh, daemon=True).start()
    started = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        over.set()


def _database() -> list[psutil.Process]:
    server = settings.EMBEDDED_DATABASE.server()
    return [server, *server.children()]


def gigabytes(*processes: psutil.Process) -> float:
    """Memory that several processes share is counted once."""
    total = 0
    for process in set(processes):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e9


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "eventsite", *map(str, arguments)]


@contextlib.contextmanager
def running(line: Sequence[str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
