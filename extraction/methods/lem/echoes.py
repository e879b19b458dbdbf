"""Events that, once put into words, say nothing that a larger one does not."""

from collections import defaultdict

import numpy as np

from extraction.methods.lem.events import Event
from extraction.methods.lem.tweets import NONE

FEW = 10  # Fewer tweets than this about the same names,
DAYS = 2  # within this many days and with a word in common, are a follow-up and no event of their own.


def _echoes(event: Event, size: int, larger: Event) -> bool:
    pairs = (event.entity.first, larger.entity.first), (event.location.first, larger.location.first)
    if any(mine != theirs for mine, theirs in pairs if NONE not in (mine, theirs)):
        return False
    days = abs(event.date.first - larger.date.first)
    if size < FEW and days <= DAYS:
        mine, theirs = ({word for word, _ in one.keywords.candidates[:5]} for one in (event, larger))
        return bool(mine & theirs)
    return not days and set(event.keywords.chosen) == set(larger.keywords.chosen)


def originals(events: list[Event], sizes: list[int]) -> np.ndarray:
    """For each event, the larger one that it echoes, or itself."""
    result, by_name = np.arange(len(events)), defaultdict[tuple[str, int], list[int]](list)
    for number in sorted(range(len(events)), key=lambda number: -sizes[number]):
        event = events[number]
        names = [("entity", name) for name in event.entity.chosen] + [("place", p) for p in event.location.chosen]
        echoed = (other for name in names for other in by_name[name] if _echoes(event, sizes[number], events[other]))
        result[number] = next(echoed, number)
        if result[number] == number:
            for name in names:
                by_name[name].append(number)
    return result
