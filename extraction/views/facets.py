"""The links beside a list of events that narrow it, and those above it that widen it again."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext

from extraction.exploring.filters import TAKING_SEVERAL
from extraction.exploring.selection import Selection
from extraction.exploring.wording import described, value_name
from extraction.views.links import Link, changed

FACET_VALUES = 30


def facets_of(request: HttpRequest, selection: Selection) -> dict[str, list[Link]]:
    """By heading."""
    facets = {heading: _links(request, selection, name) for name, heading in selection.run.shape.facets.items()}
    if selection.columns.surged.any() and (count := selection.but(surged=True).count()):
        current = selection.filters.get("surged") is True
        surged = Link(gettext("surged"), changed(request, surged=None if current else "true"), count, current)
        facets[selection.run.shape.facets["change"]].append(surged)
    return {heading: links for heading, links in facets.items() if links}


def removers(request: HttpRequest, chosen: Mapping[str, Any]) -> list[Link]:
    """A link for each chosen value, which takes it away."""
    links = []
    for name, given in chosen.items():
        values = _as_list(given)
        links += [Link(described(name, value), changed(request, **{name: _without(values, value)})) for value in values]
    return links


def _links(request: HttpRequest, selection: Selection, name: str) -> list[Link]:
    chosen = _as_list(selection.filters.get(name) or [])
    links = []
    for value, events in selection.facet(name, FACET_VALUES):
        text = value_name(name, value)
        if value in chosen:
            links.append(Link(text, changed(request, **{name: _without(chosen, value)}), events, current=True))
        else:
            also = changed(request, **{name: [*chosen, value]}) if chosen and name in TAKING_SEVERAL else ""
            links.append(Link(text, changed(request, **{name: value}), events, also=also))
    return links


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _without(values: list[Any], unwanted: Any) -> list[Any]:
    return [value for value in values if value != unwanted]
