"""A selection's events as dots on a map."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from extraction.exploring.selection import Selection
from extraction.maps.frames import Frame, frame_around

MOST_DOTS = 200
MOST_LABELS = 14
LEAST_RADIUS, MOST_RADIUS = 4, 18  # Pixels.
LABEL_WIDTH, LABEL_HEIGHT = 11, 5  # The room that a label needs, in hundredths of the map.


class Dot(NamedTuple):
    name: str
    events: int  # What the place's filter keeps, which includes the places inside it.
    x: float  # In hundredths of the map.
    y: float
    radius: float  # Its area follows the events at this very place.
    labelled: bool


class Map(NamedTuple):
    frame: Frame
    dots: list[Dot]  # The largest first.
    more_places: int
    unplaced: int  # Events with no location, or with one that the gazetteer cannot put on a map.


def map_of(selection: Selection) -> Map:
    places = selection.columns.places
    spots, counts = np.unique(places.spot_of_row[selection.rows()], return_counts=True)
    at_point: Counter[tuple[str, float, float]] = Counter()
    for spot, count in zip(spots.tolist(), counts.tolist(), strict=True):
        place = places.spots[spot].place
        if place and place.latitude is not None and place.longitude is not None:
            at_point[places.spot_names[spot], place.latitude, place.longitude] += count

    shown = dict(at_point.most_common(MOST_DOTS))
    frame = frame_around([latitude for _, latitude, _ in shown], [longitude for _, _, longitude in shown])
    kept_by_name = dict(selection.facet("location", len(places.names)))
    largest = max(shown.values(), default=1)
    dots: list[Dot] = []
    for (name, latitude, longitude), count in shown.items():
        x, y = 100 * frame.across(longitude), 100 * frame.down(latitude)
        radius = max(LEAST_RADIUS, MOST_RADIUS * math.sqrt(count / max(largest, 4)))
        dots.append(Dot(name, kept_by_name[name], x, y, radius, _has_room(x, y, dots)))
    return Map(frame, dots, len(at_point) - len(shown), int(counts.sum()) - at_point.total())


def _has_room(x: float, y: float, dots: list[Dot]) -> bool:
    labelled = [dot for dot in dots if dot.labelled]
    is_clear = all(abs(dot.x - x) > LABEL_WIDTH or abs(dot.y - y) > LABEL_HEIGHT for dot in labelled)
    return is_clear and len(labelled) < MOST_LABELS
