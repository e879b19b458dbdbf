"""The timeline over a list of events, whose bars choose days."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest

from eventsite.web import charts
from extraction.exploring.selection import Selection
from extraction.views.links import Link, changed

TITLE = "Events over time"
DAY = timedelta(days=1)
AROUND_A_DAY = 45 * DAY
STRAYS = 0.04  # The share of events, at either end, that is left off the chart if it would squash the rest.


class Timeline(NamedTuple):
    chart: str
    beyond: list[Link]
    span: tuple[date, date] | None  # Of all days, chosen or not.


def timeline_of(request: HttpRequest, selection: Selection) -> Timeline:
    """A chosen span fills the chart, so that a click on a year shows its weeks. One day stands among its neighbours."""
    days = selection.timeline()
    span = (min(days), max(days)) if days else None
    since, until = selection.filters.get("since", date.min), selection.filters.get("until", date.max)
    if since == until:
        return Timeline(_around(request, days, since), [], span)
    chosen = {day: count for day, count in days.items() if since <= day <= until}
    if not chosen:
        return Timeline("", [], span)

    periods = charts.periods(*_bulk(chosen))
    first, last = periods[0].first, periods[-1].last
    starts = [period.first.toordinal() for period in periods]
    earlier, *counts, later = selection.count_in_periods([*starts, last.toordinal() + 1])
    bars = []
    for period, count in zip(periods, counts, strict=True):
        href = changed(request, since=max(period.first, since), until=min(period.last, until))
        bars.append(charts.Bar(period.label, count, href if count else ""))
    beyond = []
    if earlier:
        beyond.append(Link("earlier", changed(request, until=first - DAY), earlier))
    if later:
        beyond.append(Link("later", changed(request, since=last + DAY), later))
    return Timeline(charts.bars(bars, TITLE), beyond, span)


def _around(request: HttpRequest, days: dict[date, int], chosen: date) -> str:
    def href(first: date, last: date) -> str:
        again = first == chosen
        return changed(request, since=None, until=None) if again else changed(request, since=first, until=last)

    near = {day: count for day, count in days.items() if abs(day - chosen) <= AROUND_A_DAY}
    return charts.timeline(near, TITLE, href, (chosen, chosen))


def _bulk(days: dict[date, int]) -> tuple[date, date]:
    """The days that the chart spans. News recalls events of long ago, which would make one bar of all the rest."""
    ordinals = [day.toordinal() for day in days]
    low, high = np.quantile(ordinals, [STRAYS, 1 - STRAYS], weights=list(days.values()), method="inverted_cdf")
    margin = max((high - low) / 4, AROUND_A_DAY.days)
    kept = [day for day in days if low - margin <= day.toordinal() <= high + margin]
    return min(kept), max(kept)
