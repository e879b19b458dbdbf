"""Writing to a terminal: users' text made harmless, and a job's progress."""

import unicodedata

from django.core.management.base import OutputWrapper

from eventsite.jobs.models import Job


def printable(text: str) -> str:
    """Without control characters, by which a user's text could command the terminal."""
    return "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)


class ProgressLine:
    """One line that changes on a terminal; in a log, a line for each stage."""

    def __init__(self, out: OutputWrapper) -> None:
        self.out, self.stage = out, ""

    def __call__(self, job: Job) -> None:
        stage = job.stage_name if job.is_active else ""
        if self.out.isatty():
            self.out.write(f"\r\x1b[K{job.progress:4.0%} {stage}" if stage else "\r\x1b[K", str, ending="")
            self.out.flush()
        elif stage and stage != self.stage:
            self.out.write(f"{job.progress:4.0%} {stage}", str)
        self.stage = stage
