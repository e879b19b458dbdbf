"""Places by id or by name, for filters, maps and findings. Light enough for the web process."""

from collections.abc import Iterable
from typing import NamedTuple

from extraction.places.gazetteer import NOWHERE, gazetteer, name_key

LONGEST_CHINESE_NAME = 10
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


def is_within(wanted: str, location: str, place_id: str = "") -> bool:
    """Whether an event's location is the place named `wanted` or lies inside it: "United Kingdom" holds Leeds.

    An event that was stored without a place's id is taken to be at the best-known place of its location's name.
    """
    if name_key(wanted) == name_key(location):
        return True
    outer, inner = find_place(wanted), find_place(location, place_id)
    if outer is None or inner is None:
        return False
    # A city stands also for the region that is called after it, as Tokyo does.
    above = find_place(place_id=outer.lies_in[0]) if outer.level == "town" else None
    widest = above if above and above.level == "region" and above.name == outer.name else outer
    return widest.id in (inner.id, *inner.lies_in)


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
    return known.parents[row] if known.levels[row] == "town" else NOWHERE
