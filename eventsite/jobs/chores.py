"""What workers do by themselves, again and again. A chore looks in the database for what is due, and does it."""

import logging
import threading
import zlib

from django import db
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

# Each chore, and the seconds between its rounds. Each has a thread, so that a slow one holds up no other.
CHORES = {
    "extraction.updating.keeping_up.launch_due_updates": 0.25,
    "extraction.updating.keeping_up.delete_superseded_updates": 10,
}
LOCK_SPACE = 3  # Tells these from the site's other advisory locks.
PAUSE_AFTER_FAILURE = 5


def do_chore(name: str) -> None:
    """One round, unless another worker is at it. A lock of the session goes with a worker that is killed."""
    lock = [LOCK_SPACE, zlib.crc32(name.encode()) // 2]
    with db.connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", lock)
        if cursor.fetchone()[0]:
            try:
                import_string(name)()
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", lock)


def start_chores(stop: threading.Event) -> None:
    for name, pause in CHORES.items():
        threading.Thread(target=_repeat, args=[name, pause, stop], daemon=True).start()


def _repeat(name: str, pause: float, stop: threading.Event) -> None:
    while not stop.wait(pause):
        try:
            do_chore(name)
        except Exception as error:  # Whatever went wrong, it must be tried again.
            logger.warning("The chore %s missed a round: %r", name, error)
            db.connection.close()
            stop.wait(PAUSE_AFTER_FAILURE)
    db.connection.close()
