"""The best event of each recent day and of each category."""

import datetime
from typing import Any, NamedTuple

import numpy as np

from extraction.exploring.listing import Listed, Listing
from extraction.exploring.selection import Selection

MOST = 4  # Of days, and of categories.
QUIET_DAY = 0.1  # A day with less than this share of the busiest day's events is one that articles only mention.


class Highlight(NamedTuple):
    value: datetime.date | str
    filters: dict[str, Any]  # What keeps all the events that this is the best of.
    events: int
    best: Listed


def highlights_of(listing: Listing) -> dict[str, list[Highlight]]:
    """By heading. Days or categories are left out where there is only one."""
    selection = listing.selection
    sections = {"Best of each day": _days(selection), "Best of each category": _categories(selection)}
    sections = {heading: choices for heading, choices in sections.items() if len(choices) > 1}
    narrowed = {value: selection.but(**filters).rows() for one in sections.values() for value, filters in one.items()}
    if not narrowed:
        return {}
    best = {one.event.rank: one for one in listing.listed(np.array([rows[0] for rows in narrowed.values()]))}

    def highlight(value: datetime.date | str, filters: dict[str, Any]) -> Highlight:
        rows = narrowed[value]
        return Highlight(value, filters, len(rows), best[int(selection.columns.rank[rows[0]])])

    return {heading: [highlight(*choice) for choice in choices.items()] for heading, choices in sections.items()}


def _days(selection: Selection) -> dict[Any, dict[str, Any]]:
    since = selection.filters.get("since", datetime.date.min)
    until = selection.filters.get("until", datetime.date.max)
    counts = {day: count for day, count in selection.timeline().items() if since <= day <= until}
    least = QUIET_DAY * max(counts.values(), default=0)
    latest = sorted((day for day, count in counts.items() if count >= least), reverse=True)[:MOST]
    return {day: {"since": day, "until": day} for day in latest}


def _categories(selection: Selection) -> dict[Any, dict[str, Any]]:
    if selection.filters.get("category"):
        return {}
    return {category: {"category": category} for category, _ in selection.facet("category", MOST)}
