"""Places by id or by name, for filters, maps and findings. Light enough for the web process."""

from typing import NamedTuple

from extraction.places.gazetteer import NOWHERE, gazetteer, name_key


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
