"""What every supervised process does first."""

import os
import signal
import sys
import threading
import time

import django

SECONDS_TO_STOP = 3


def begin() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(SECONDS_TO_STOP)  # Compiled code does not look at signals.
    os._exit(1)
