"""Fetching runs and events for a user, and a page of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Prefetch, QuerySet

from corpora.access import Right, object_for
from eventsite.errors import Refusal
from eventsite.web.paging import PAGE_SIZE, Page
from extraction.exploring.decisions import corrected
from extraction.exploring.selection import Selection
from extraction.models import Event, Mention, Run

RUN_ORDERINGS = {"-id": ["-id"], "id": ["id"]}
TELLING = Prefetch("mentions", Mention.objects.filter(position=0).prefetch_related("document"), to_attr="telling")


def run_for(user: Any, run_id: int, right: Right = Right.VIEW) -> Run:
    return object_for(user, Run.objects.select_related("corpus", "job"), right, pk=run_id)


def done_run_for(user: Any, run_id: int) -> Run:
    run = run_for(user, run_id)
    if not run.is_done:
        raise Refusal(f"{run} is {run.job.state}. Only a run that is done has events.")
    return run


def event_for(user: Any, event_id: int) -> Event:
    events = Event.objects.filter(run__job__state="done").select_related("run__corpus", "run__job")
    return object_for(user, events.defer("run__facts").prefetch_related(TELLING), Right.VIEW, pk=event_id)


def runs_of(corpus_id: int) -> QuerySet[Run]:
    return Run.objects.filter(corpus=corpus_id).select_related("job__created_by").defer("facts").order_by("-pk")


def events_at(run: Run, ranks: Sequence[int]) -> list[Event]:
    """In the order given, each with its most telling mention in the list `telling`."""
    events = {event.rank: event for event in run.events.filter(rank__in=ranks).prefetch_related(TELLING)}
    return [events[rank] for rank in ranks if rank in events]


def events_in(selection: Selection, ranks: Sequence[int]) -> list[Event]:
    """As `events_at`, with people's corrections in place if the selection asks for that."""
    events = events_at(selection.run, ranks)
    if len(events) < len(ranks):
        raise Refusal("The run, or some of its documents, were deleted just now. Ask again.")
    if not selection.filters.get("corrected"):
        return events
    return [corrected(event, selection.decisions.get(event.rank), selection.run.shape) for event in events]


def page_of_events(selection: Selection, cursor: str | None, size: int = PAGE_SIZE) -> Page[Any]:
    ranks = selection.ranks()
    page = places(len(ranks), cursor, size)
    return replace(page, rows=events_in(selection, ranks[page.rows].tolist()))


def places(length: int, cursor: str | None, size: int) -> Page[Any]:
    """A page of places in a list that never changes, where a place is all that a cursor needs to be."""
    if cursor and not (cursor.isdecimal() and len(cursor) < 10):
        raise Refusal("That cursor does not belong to this list. Start from the first page.")
    start = min(int(cursor or 0), length)
    end = min(start + size, length)
    return Page(
        list(range(start, end)), str(end) if end < length else None, str(max(start - size, 0)) if start else None
    )
