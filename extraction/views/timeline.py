"""The timeline over a list of events, whose bars choose days."""

from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest

from eventsite.web import charts
from extraction.views.links import Link, changed

DAY = timedelta(days=1)
AROUND_A_DAY = 45 * DAY
STRAYS = 0.01  # The share of events, at either end, that is left off the chart if it would squash the rest.


class Timeline(NamedTuple):
    chart: str
    beyond: list[Link]


def timeline_of(request: HttpRequest, days: dict[date, int], since: date | None, until: date | None) -> Timeline:
    """A chosen span fills the chart, so that a click on a year shows its weeks. One day stands among its neighbours."""
    one_day = since if since == until else None

    def href(first: date, last: date) -> str:
        again = first == last == one_day
        return changed(request, since=None, until=None) if again else changed(request, since=first, until=last)

    if one_day:
        near = {day: count for day, count in days.items() if abs(day - one_day) <= AROUND_A_DAY}
        return Timeline(charts.timeline(near, "Events over time", href, (one_day, one_day)), [])
    chosen = {day: count for day, count in days.items() if (since or day) <= day <= (until or day)}
    if not chosen:
        return Timeline("", [])
    first, last = _bulk(chosen)
    beyond = []
    if earlier := sum(count for day, count in chosen.items() if day < first):
        beyond.append(Link("earlier", changed(request, until=first - DAY), earlier))
    if later := sum(count for day, count in chosen.items() if day > last):
        beyond.append(Link("later", changed(request, since=last + DAY), later))
    shown = {day: count for day, count in chosen.items() if first <= day <= last}
    return Timeline(charts.timeline(shown, "Events over time", href), beyond)


def _bulk(days: dict[date, int]) -> tuple[date, date]:
    """The days that the chart spans. News recalls events of long ago, which would make one bar of all the rest."""
    ordinals = [day.toordinal() for day in days]
    low, high = np.quantile(ordinals, [STRAYS, 1 - STRAYS], weights=list(days.values()), method="inverted_cdf")
    margin = max((high - low) / 4, AROUND_A_DAY.days)
    kept = [day for day in days if low - margin <= day.toordinal() <= high + margin]
    return min(kept), max(kept)
