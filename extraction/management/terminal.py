"""What `eventsite extract` shows: progress, a table of events and a summary."""

import unicodedata
from collections.abc import Iterator

from django.core.management.base import OutputWrapper
from django.db.models import F
from django.template.defaultfilters import pluralize

from eventsite.jobs.models import Job
from extraction.models import Event, Run

ROWS = 100
HEADINGS: dict[str, list[str]] = {
    Run.Method.TWEETS: ["Score", "Posts", "Date", "Entity", "Location", "Keywords"],
    Run.Method.NEWS: ["Score", "Articles", "Date", "Subject", "Trigger", "Object"],
}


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


def table(run: Run) -> str:
    """The best events, one row for each happening."""
    events = run.events.filter(story=F("rank")).order_by("rank")[:ROWS]
    rows = [HEADINGS[run.method], *([printable(cell) for cell in _cells(run, event)] for event in events)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
    if run.story_count > ROWS:
        lines.append(f"… and {run.story_count - ROWS:,} more, which --output saves too.")
    return "\n".join(lines)


def _cells(run: Run, event: Event) -> list[str]:
    keywords = ", ".join(event.words) + " (negated)" * event.negated + " (planned)" * event.planned
    slots = [event.location, keywords] if run.method == Run.Method.TWEETS else [keywords, event.object]
    return [f"{event.score:.2f}", str(event.size), str(event.date or ""), event.entity, *slots]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def summary(run: Run) -> Iterator[str]:
    for reason, count in run.facts["skipped"].items():
        yield f"Left out, {reason}: {count:,}."
    yield from run.facts["notes"]
    yield f"{run} of “{run.corpus}” found {run.event_count:,} event{pluralize(run.event_count)}. See the dashboard too."
