"""The part of a name's page that shows whom it deals with."""

import math
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest

from extraction.exploring.listing import Listed, Listing
from extraction.exploring.network import Counterpart, Network
from extraction.views.links import Link, changed

IN_THE_TABLE = 30
IN_THE_DRAWING = 10
KINDS = 4
REACH_ACROSS, REACH_DOWN = 36, 40  # From the middle of the drawing, in hundredths of it.
THICKEST = 7  # Pixels.


class Row(NamedTuple):
    events: Link
    kinds: list[Link]
    best: Listed


class Spoke(NamedTuple):
    link: Link
    x: float
    y: float
    thickness: float


def counterparts_of(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    filters = listing.selection.filters
    network = Network(listing.selection)
    every = network.counterparts(filters["name"])
    shown = every[:IN_THE_TABLE]

    def row(counterpart: Counterpart, best: Listed) -> Row:
        between = network.assumed | {"counterpart": counterpart.name}
        kinds = [
            Link(kind, changed(request, **between, **{network.kind_filter: kind}), events)
            for kind, events in counterpart.kinds[:KINDS]
        ]
        is_chosen = filters.get("counterpart") == counterpart.name
        return Row(Link(counterpart.name, changed(request, **between), counterpart.events, is_chosen), kinds, best)

    best_events = listing.listed(np.array([counterpart.best_row for counterpart in shown], int))
    rows = [row(*pair) for pair in zip(shown, best_events, strict=True)]
    spokes = _spokes([one.events for one in rows[:IN_THE_DRAWING]])
    return {"rows": rows, "count": len(every), "spokes": spokes, "kind": network.kind_filter}


def _spokes(links: list[Link]) -> list[Spoke]:
    """Clockwise from the top."""
    spokes = []
    for place, link in enumerate(links):
        angle = math.tau * place / len(links)
        thickness = max(1, THICKEST * math.sqrt(link.events / max(links[0].events, 9)))
        spokes.append(Spoke(link, 50 + REACH_ACROSS * math.sin(angle), 50 - REACH_DOWN * math.cos(angle), thickness))
    return spokes
