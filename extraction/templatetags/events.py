"""Showing events and their evidence, on whichever page."""

import re
from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from eventsite.web.highlighting import Span, highlight
from eventsite.web.translating import translated
from extraction.exploring.headlines import narrowed
from extraction.exploring.listing import Listed
from extraction.exploring.wording import type_name
from extraction.methods.news.types import TYPES
from extraction.methods.registry import method_named
from extraction.models import Event, Mention
from extraction.pipeline.findings import Slot

register = template.Library()
register.filter("narrowed", narrowed)
register.filter("type_name", type_name)

QUOTE_LENGTH = 600


@register.inclusion_tag("extraction/parts/tuple.html")
def event_tuple(event: Event, method: str) -> dict[str, Any]:
    """An event's slots, each in its colour. Anything with an event's fields will do."""
    return {"event": event, "shape": method_named(method).shape, "keywords": ", ".join(event.keywords)}


@register.inclusion_tag("extraction/parts/types.html")
def built_in_types() -> dict[str, Any]:
    return {"types": TYPES}


@register.filter
def as_found(events: Iterable[Event]) -> list[Listed]:
    """For a list that shows a run's own output, whatever people have decided."""
    return [Listed.as_found(event) for event in events]


@register.filter
def site_of(link: str) -> str:
    host = re.split(r"[/\\?#]", link)[2].rpartition("@")[2]
    return host.removeprefix("www.") or "source"


@register.filter
def marked(mention: Mention, around: int = 0) -> SafeString:
    """A post, or a sentence with `around` characters on either side, with its slots marked."""
    text = mention.document.text
    spans: list[Span] = [(slot.name.lower(), start, end) for slot, start, end in mention.slots]
    sentence = next(((start, end) for slot, start, end in mention.slots if slot is Slot.SENTENCE), None)
    # The title is shown apart, unless the sentence is in it.
    body = len(text) - len(mention.document.body)
    opening = body if sentence and sentence[0] >= body else 0
    if sentence:
        left, right = max(sentence[0] - around, opening), sentence[1] + around
    else:
        first = min((start for _, start, _ in spans), default=0)
        left = first - QUOTE_LENGTH // 4 if first > QUOTE_LENGTH // 2 and len(text) > QUOTE_LENGTH else 0
        right = left + QUOTE_LENGTH + around
    shown = [(name, start - left, end - left) for name, start, end in spans if around or name != "sentence"]
    cut = "…" if around or not sentence else ""
    before, after = cut if left > opening else "", cut if right < len(text) else ""
    return format_html("{}{}{}", before, highlight(text[left:right], shown), after)


@register.filter
def figure(value: Any, digits: int = 3) -> str:
    """Something that a method reported, as people would write it."""
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.{digits}g}"
    if isinstance(value, list):
        return ", ".join(map(figure, value))
    return gettext("Not set") if value is None else str(value)


@register.filter
def heading(name: str) -> str:
    return translated(capfirst(name.replace("_", " ")))


@register.filter
def seconds(length: float) -> str:
    if length < 60:
        return gettext("%(seconds)s s") % {"seconds": f"{length:.1f}"}
    minutes, rest = divmod(round(length), 60)
    return gettext("%(minutes)s min %(seconds)s s") % {"minutes": minutes, "seconds": rest}
