"""File locks. The system releases one when its holder dies, however it dies."""

import fcntl
from pathlib import Path
from typing import BinaryIO

# Held shared by every process that uses the database, and exclusively by the supervisor while it stops the server.
USERS = "users.lock"
# Held by the supervisor for as long as it lives.
SUPERVISOR = "supervisor.lock"
# Held while a cluster is made and a supervisor started.
STARTING = "starting.lock"


def hold(path: Path, mode: int = fcntl.LOCK_EX) -> BinaryIO:
    """Wait for the lock. Closing the file releases it."""
    file = path.open("ab")
    try:
        fcntl.flock(file, mode)
    except BaseException:
        file.close()
        raise
    return file


def is_free(path: Path, mode: int = fcntl.LOCK_EX) -> bool:
    try:
        hold(path, mode | fcntl.LOCK_NB).close()
    except BlockingIOError:
        return False
    return True
