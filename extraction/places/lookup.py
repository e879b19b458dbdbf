"""Places by id or by name, for filters, maps and findings. Light enough for the web process."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from extraction.places.gazetteer import NOWHERE, gazetteer, name_key

HAN = re.compile("[\u4e00-\u9fff]")
LONGEST_CHINESE_NAME = 15
CHINESE_UNITS = frozenset("省市县区州")


class Place(NamedTuple):
    id: str
    name: str  # In English.
    level: str
    latitude: float | None
    longitude: float | None
    lies_in: tuple[str, ...]  # Ids, the smallest place first.


def place_at(row: int) -> Place:
    known = gazetteer()
    above = tuple(known.ids[place] for place in known.lineage(row)[1:])
    return Place(
        known.ids[row], known.names[row], known.levels[row], known.latitudes[row], known.longitudes[row], above
    )


def find_place(name: str = "", place_id: str = "") -> Place | None:
    """The place with this id or, without one, the best known of this name in English or Chinese."""
    known = gazetteer()
    row = known.rows.get(place_id, NOWHERE) if place_id else known.readings.get(name_key(name), (NOWHERE,))[0]
    return None if row == NOWHERE else place_at(row)


def place_of_event(location: str, place_id: str = "") -> Place | None:
    """An event that was stored without a place's id is taken to be at the best-known place of its location's name."""
    return find_place(location, place_id) or (place_in_address(location) if HAN.match(location) else None)


def extent_of(name: str) -> Place | None:
    """What a filter on this name covers. A city stands also for the region that is called after it, as Tokyo does."""
    place = find_place(name)
    above = find_place(place_id=place.lies_in[0]) if place and place.level == "town" else None
    return above if place and above and above.level == "region" and above.name == place.name else place


def name_like(place_id: str, locations: Sequence[str]) -> str:
    """A place's name for the readers of these locations: in Chinese if they are, and as most of them write it."""
    row = gazetteer().rows[place_id]
    names = _chinese_names().get(row) if any(map(HAN.search, locations)) else None
    if not names:
        return gazetteer().names[row]
    return min(names, key=lambda name: (-sum(name in location for location in locations), len(name)))


@cache
def _chinese_names() -> dict[int, list[str]]:
    """By row, those for which it is the best-known place."""
    names = defaultdict(list)
    for name, rows in gazetteer().readings.items():
        if not name.isascii() and HAN.search(name):
            names[rows[0]].append(name)
    return names


def place_in_address(address: str, context: Iterable[str] = ()) -> Place | None:
    """The smallest known place of a Chinese address, which runs from large to small: 广西柳州市, 北京人民大会堂.

    Of several places with its first name, one that lies in a place of the `context` goes first.
    """
    known = gazetteer()
    found, start = NOWHERE, 0
    while start < len(address):
        ends = range(min(len(address), start + LONGEST_CHINESE_NAME), start + 1, -1)
        end = next((end for end in ends if address[start:end] in known.readings), None)
        options = known.readings[address[start:end]] if end else ()
        if found != NOWHERE:
            options = tuple(row for row in options if found in known.lineage(row))
        elif len(options) > 1:
            around = {known.readings[name][0] for name in context if name in known.readings}
            options = (*(row for row in options if _region_of(row) in around - {options[0]}), *options)
        if end is None or not options:
            break
        found, start = options[0], end + (address[end : end + 1] in CHINESE_UNITS)
    return None if found == NOWHERE else place_at(found)


def _region_of(row: int) -> int:
    known = gazetteer()
    if known.levels[row] != "town":
        return NOWHERE
    return next((above for above in known.lineage(row) if known.levels[above] != "town"), NOWHERE)
