"""What `eventsite extract` prints of a run: a table of its events, and a summary."""

from collections.abc import Iterator

from django.template.defaultfilters import pluralize

from extraction.exploring.headlines import narrowed
from extraction.exploring.listing import Listed, Listing
from extraction.exploring.views import view_with
from extraction.management.terminal import printable
from extraction.models import Event, Run

ROWS = 100
DEVELOPMENTS = 20  # Under each event.
HEADLINE_WIDTH = 100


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
