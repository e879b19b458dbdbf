"""One order for events and developments together."""

from typing import NamedTuple

from extraction.methods.lem.events import Event
from extraction.methods.lem.tweets import NONE

BELOW_ITS_EVENT = 0.99


class Standing(NamedTuple):
    rank: int  # From 1.
    parent: int | None  # The rank of the event that it is a development of.
    importance: float


def _says_something(event: Event) -> bool:
    return bool(event.entity.chosen or event.location.chosen or event.keywords.chosen)


def standings(
    events: list[Event], developments: list[Event], most: int | None
) -> tuple[dict[int, Standing], dict[int, Standing]]:
    """Of the `most` best events and of their developments, by position. A development never outranks its event."""
    worded = [number for number, event in enumerate(events) if _says_something(event)]
    best = sorted(worded, key=lambda number: -events[number].importance)[:most]
    rows = [(events[number].importance, number, NONE) for number in best]
    ceilings = {number: events[number].importance * BELOW_ITS_EVENT for number in best}
    for number, development in enumerate(developments):
        if development.parent in ceilings and _says_something(development):
            rows.append((min(development.importance, ceilings[development.parent]), number, development.parent))

    of_events: dict[int, Standing] = {}
    of_developments: dict[int, Standing] = {}
    for rank, (importance, number, parent) in enumerate(sorted(rows, key=lambda row: -row[0]), 1):
        if parent == NONE:
            of_events[number] = Standing(rank, None, importance)
        else:
            of_developments[number] = Standing(rank, of_events[parent].rank, importance)
    return of_events, of_developments
