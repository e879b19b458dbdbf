import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# For a process that does steps. They build millions of objects and hardly a cycle, so looking often is wasted time.
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def usable_cores() -> int:
    """The cores that this process may run on, which `taskset` or a container can make fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_on_cores(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """In threads, for work on large arrays, which frees Python's lock. It must change nothing that the items share."""
    with ThreadPoolExecutor(usable_cores()) as threads:
        return list(threads.map(work, items))
