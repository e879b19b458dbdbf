"""What workers do by themselves, again and again.

A chore looks in the database for what is due, and does it. Several workers may be at one chore at once.
"""

import logging
import threading

from django import db
from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)
PAUSE_AFTER_FAILURE = 5


def start_chores(stop: threading.Event) -> None:
    """Each has a thread, so that a slow one holds up no other."""
    for name, pause in settings.CHORES.items():
        threading.Thread(target=_repeat, args=[name, pause, stop], daemon=True).start()


def do_parting_chores() -> None:
    for name in settings.PARTING_CHORES:
        import_string(name)()


def _repeat(name: str, pause: float, stop: threading.Event) -> None:
    while not stop.wait(pause):
        try:
            import_string(name)()
        except Exception as error:  # Whatever went wrong, it must be tried again.
            logger.warning("The chore %s missed a round: %r", name, error)
            db.connection.close()
            stop.wait(PAUSE_AFTER_FAILURE)
    db.connection.close()
