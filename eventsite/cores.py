import os

# For a process that does steps. They build millions of objects and hardly a cycle, so looking often is wasted time.
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def usable_cores() -> int:
    """The cores that this process may run on, which `taskset` or a container can make fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
