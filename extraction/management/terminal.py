"""What `eventsite extract` shows: progress, a table of events and a summary."""

import unicodedata
from collections.abc import Iterator

from django.core.management.base import OutputWrapper
from django.template.defaultfilters import pluralize

from eventsite.jobs.models import Job
from extraction.exploring.headlines import narrowed
from extraction.exploring.listing import Listed, Listing
from extraction.exploring.views import view_with
from extraction.models import Event, Run

ROWS = 100
DEVELOPMENTS = 20  # Under each event.
HEADLINE_WIDTH = 100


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
    """What the events page opens on. Each event has a line for its headline, and under that one for its slots."""
    listing = Listing(view_with(run, {}))
    rows = [["Score", f"{run.shape.document.capitalize()}s", "First reported", "Event"]]
    for listed in listing.listed(listing.leading[:ROWS], DEVELOPMENTS):
        rows += [_cells(run, listed), ["", "", "", f"  {_slots(run, listed.event)}"]]
        rows += [_cells(run, development, "  ↳ ") for development in listed.developments]
        if more := listed.development_count - len(listed.developments):
            rows.append(["", "", "", f"  ↳ and {more:,} more"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [printable("  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
    if len(listing.leading) > ROWS:
        lines.append(f"… and {len(listing.leading) - ROWS:,} more, which --output saves too.")
    return "\n".join(lines)


def _cells(run: Run, listed: Listed, indent: str = "") -> list[str]:
    event = listed.event
    reported = f"{event.first_reported.astimezone(run.corpus.zone):%Y-%m-%d %H:%M}" if event.first_reported else ""
    return [f"{event.score:.2f}", str(event.size), reported, narrowed(indent + listed.headline, HEADLINE_WIDTH)]


def _slots(run: Run, event: Event) -> str:
    fields = dict.fromkeys([*run.shape.slots.values(), "date", "location"])
    values = [", ".join(event.keywords) if field == "keywords" else getattr(event, field) for field in fields]
    standing = " (negated)" * event.negated + " (planned)" * event.planned
    return " | ".join(str(value) for value in values if value) + standing


def summary(run: Run) -> Iterator[str]:
    for reason, count in run.facts["skipped"].items():
        yield f"Left out, {reason}: {count:,}."
    yield from run.facts["notes"]
    found = f"{run.story_count:,} event{pluralize(run.story_count)}"
    others = run.event_count - run.story_count
    if others and run.shape.in_one_sentence:
        found += f" among {run.event_count:,} {run.shape.name}s"
    elif others:
        found += f" and {others:,} development{pluralize(others)}"
    yield f"{run} of “{run.corpus}” found {found}. See the dashboard too."
