"""A view as something to hand over: its main events, under the days on which they were first reported."""

import datetime
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from extraction.exploring.columns import NO_DAY, NO_TIME
from extraction.exploring.listing import Listed, Listing
from extraction.exploring.selection import PRESENTATION, Selection
from extraction.exploring.views import usual_filters
from extraction.exploring.wording import described

EVENTS_IN_A_DAY = 25
EVENTS_IN_ALL = 200
DEVELOPMENTS_OF_AN_EVENT = 40
QUARTER_HOUR = 900  # Seconds. Every time zone's days start on one.


class Day(NamedTuple):
    date: datetime.date | None
    events: list[Listed]  # In the order of the view.
    total: int  # Shown or not.


def briefing_of(selection: Selection) -> dict[str, Any]:
    """What the briefing's template needs."""
    listing = Listing(selection)
    ordinals = _days_reported(selection, listing.leading)
    counts = Counter(ordinals)

    # Each day's first event is taken before any day's second, so that a busy day cannot crowd out the others.
    taken: Counter[int] = Counter()
    turns = []
    for ordinal in ordinals:
        turns.append(taken[ordinal])
        taken[ordinal] += 1
    in_turn = np.argsort(turns, kind="stable")[:EVENTS_IN_ALL].tolist()
    chosen = sorted(place for place in in_turn if turns[place] < EVENTS_IN_A_DAY)

    by_day: dict[int, list[Listed]] = {}
    for place, listed in zip(chosen, listing.listed(listing.leading[chosen], DEVELOPMENTS_OF_AN_EVENT), strict=True):
        by_day.setdefault(ordinals[place], []).append(listed)
    days = [
        Day(None if ordinal == NO_DAY else datetime.date.fromordinal(ordinal), by_day[ordinal], counts[ordinal])
        for ordinal in sorted(by_day, key=lambda ordinal: (ordinal == NO_DAY, ordinal))
    ]
    run = selection.run
    return {
        "run": run,
        "corpus": run.corpus,
        "days": days,
        "shown": len(chosen),
        "count": len(ordinals),
        "conditions": _conditions(selection),
    }


def _conditions(selection: Selection) -> list[str]:
    """So that a reader knows what was left out."""
    usual = usual_filters(selection.run, selection.filters)
    chosen = {name: value for name, value in selection.filters.items() if value != usual.get(name)}
    return [described(name, value) for name, value in chosen.items() if name not in PRESENTATION]


def _days_reported(selection: Selection, rows: np.ndarray) -> list[int]:
    """As ordinals, on the corpus's clock. An event whose documents have no times is on its own date."""
    columns, zone = selection.columns, selection.run.corpus.zone
    ordinals = columns.day[rows]
    is_timed = columns.reported[rows] != NO_TIME
    quarters, quarter_of_row = np.unique(columns.reported[rows[is_timed]] // QUARTER_HOUR, return_inverse=True)
    days = [datetime.datetime.fromtimestamp(quarter * QUARTER_HOUR, zone).toordinal() for quarter in quarters.tolist()]
    ordinals[is_timed] = np.array(days, np.int32)[quarter_of_row]
    return ordinals.tolist()
