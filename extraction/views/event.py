"""One event, with its evidence."""

import datetime
from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from eventsite.web import charts
from eventsite.web.requests import PageRequest
from extraction.exploring.evidence import Evidence, Trend
from extraction.exploring.reading import event_for
from extraction.models import Event
from extraction.pipeline.findings import Slot

MENTIONS = 25
LEAST_SHARE = 0.015  # Of the posts, for a runner-up to be worth showing.
HOUR = datetime.timedelta(hours=1)
SHOWN_APART = ("runners_up", "date_reason")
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


@require_safe
def detail(request: PageRequest, event_id: int) -> HttpResponse:
    event = event_for(request.user, event_id)
    evidence = Evidence(event)
    fold = not evidence.news and request.GET.get("fold") != "false"
    runners_up = _runners_up(event)
    context = {
        "corpus": event.run.corpus,
        "run": event.run,
        "event": event,
        "news": evidence.news,
        "count": evidence.count,
        "fold": fold,
        "folded_posts": evidence.foldable,
        "page": (evidence.folded_page if fold else evidence.page)(request.GET.get("cursor"), MENTIONS),
        "trend": _chart(evidence.trend(), evidence.news),
        "parts": _parts(event, LEVELS if evidence.news else {}),
        "runners_up": runners_up,
        "facts": {name: value for name, value in event.details.items() if name not in SHOWN_APART},
        "fixes": _fixes(event, evidence.news, runners_up),
    }
    return render(request, "extraction/event.html", context)


def _runners_up(event: Event) -> dict[str, list[Any]]:
    given = event.details.get("runners_up", {})
    slots = (slot.name.lower() for slot in Slot)
    kept = {slot: [(text, share) for text, share in given.get(slot, []) if share >= LEAST_SHARE] for slot in slots}
    return {slot: sorted(others, key=lambda other: -other[1]) for slot, others in kept.items() if others}


def _parts(event: Event, meanings: dict[str, str]) -> list[Part]:
    largest = max(map(abs, event.parts.values()), default=0) or 1
    names = [name for name in dict.fromkeys([*meanings, *event.parts]) if name in event.parts]
    return [Part(name, event.parts[name], abs(event.parts[name]) / largest, meanings.get(name, "")) for name in names]


def _fixes(event: Event, news: bool, others: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Each word of the tuple, its slot, and the names that it could be another form of."""
    named = {"subject": event.entity, "object": event.object} if news else {"entity": event.entity}
    named["location"] = event.location
    names = [
        {"slot": slot, "text": text, "is_name": True, "others": [other for other, _ in others.get(slot, [])]}
        for slot, text in named.items()
        if text
    ]
    return names + [{"slot": "trigger" if news else "keyword", "text": word} for word in event.words]


def _chart(trend: Trend, news: bool) -> str:
    if sum(trend.hours.values()) < 2:
        return ""
    title = "Articles over time" if news else "Posts over time"
    if trend.step > 1:
        title += f", estimated from one in {trend.step}"
    first, last = min(trend.hours), max(trend.hours)
    if not news and HOUR <= last - first < charts.MOST_BARS * HOUR:
        return charts.hourly(trend.hours, title)
    days: Counter[datetime.date] = Counter()
    for hour, count in trend.hours.items():
        days[hour.date()] += count
    return charts.timeline(days, title)
