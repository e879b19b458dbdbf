"""One event, with its developments and its evidence."""

import datetime
from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from eventsite.web import charts
from eventsite.web.requests import PageRequest
from extraction.exploring.evidence import Evidence, Trend
from extraction.exploring.listing import Listing
from extraction.exploring.reading import event_for
from extraction.exploring.selection import Selection
from extraction.models import Event
from extraction.pipeline.findings import Slot
from extraction.shapes.shape import Shape

MENTIONS = 25
DEVELOPMENTS = 150
LEAST_SHARE = 0.015  # Of the posts, for a runner-up to be worth showing.
HOUR = datetime.timedelta(hours=1)
SHOWN_APART = ("runners_up", "date_reason", "place_reason")
LEVELS = {
    "sentence": "How well these words go with the trigger in headlines.",
    "report": "How much the article dwells on them.",
    "topic": "How typical they are of the article's topic.",
    "structure": "Where they stand in the sentence, and what kind of words they are.",
}


class Part(NamedTuple):
    name: str
    value: float
    share: float  # Of the largest part.
    meaning: str


class Name(NamedTuple):
    slot: str
    text: str
    others: list[str]  # The names that it could be another form of.


@require_safe
def detail(request: PageRequest, event_id: int) -> HttpResponse:
    found = event_for(request.user, event_id)
    run, shape, evidence = found.run, found.run.shape, Evidence(found)
    kept = Selection(run, {"fold": True, "corrected": True, "verdict": "kept"})
    [listed] = Listing(kept).at_ranks([found.rank], DEVELOPMENTS)
    fold = not shape.in_one_sentence and request.GET.get("fold") != "false"
    runners_up, trend = _runners_up(found), evidence.trend()
    context = {
        "corpus": run.corpus,
        "run": run,
        "shape": shape,
        "listed": listed,
        "event": listed.event,
        "found": found,  # Without people's corrections.
        "count": evidence.count,
        "fold": fold,
        "folded_posts": evidence.foldable,
        "page": (evidence.folded_page if fold else evidence.page)(request.GET.get("cursor"), MENTIONS),
        "trend": trend,
        "chart": _chart(trend, shape),
        "date_reason": _date_reason(found),
        "date_figures": found.date and not shape.in_one_sentence,
        "parts": _parts(found),
        "runners_up": runners_up,
        "facts": {name: value for name, value in found.details.items() if name not in SHOWN_APART},
        "names": _names(listed.event, shape, runners_up),
        "found_names": _names(found, shape, runners_up),
    }
    return render(request, "extraction/event.html", context)


def _date_reason(event: Event) -> str:
    """The page counts the listed posts itself. A share that was stored with the reason may be of other posts."""
    reason = event.details.get("date_reason", "")
    return "" if "%" in reason else reason


def _runners_up(event: Event) -> dict[str, list[Any]]:
    given = event.details.get("runners_up", {})
    slots = (slot.name.lower() for slot in Slot)
    kept = {slot: [(text, share) for text, share in given.get(slot, []) if share >= LEAST_SHARE] for slot in slots}
    return {slot: sorted(others, key=lambda other: -other[1]) for slot, others in kept.items() if others}


def _parts(event: Event) -> list[Part]:
    largest = max(map(abs, event.parts.values()), default=0) or 1
    names = [name for name in dict.fromkeys([*LEVELS, *event.parts]) if name in event.parts]
    return [Part(name, event.parts[name], abs(event.parts[name]) / largest, LEVELS.get(name, "")) for name in names]


def _names(event: Event, shape: Shape, runners_up: dict[str, list[Any]]) -> list[Name]:
    """The name in each slot that can hold one or, where it holds none, its whole phrase."""
    names = []
    for slot, field in {**shape.slots, "location": "location"}.items():
        if field in ("entity", "object", "location"):
            text = getattr(event, shape.names.get(field, field)) or getattr(event, field)
            names.append(Name(slot, text, [other for other, _ in runners_up.get(slot, [])]))
    return [name for name in names if name.text]


def _chart(trend: Trend, shape: Shape) -> str:
    if len(trend.hours) < 2:
        return ""
    title = gettext("Articles over time") if shape.in_one_sentence else gettext("Posts over time")
    if trend.step > 1:
        title += gettext(", estimated from one in %(step)s") % {"step": trend.step}
    first, last = min(trend.hours), max(trend.hours)
    if not shape.in_one_sentence and HOUR <= last - first < charts.MOST_BARS * HOUR:
        return charts.hourly(trend.hours, title)
    days: Counter[datetime.date] = Counter()
    for hour, count in trend.hours.items():
        days[hour.date()] += count
    return charts.timeline(days, title) if len(days) > 1 else ""
