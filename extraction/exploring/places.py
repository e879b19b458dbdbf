"""Where a run's events are, and which of those places lie inside which."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from extraction.exploring.counting import EMPTY
from extraction.places.gazetteer import name_key
from extraction.places.lookup import Place, extent_of, find_place, name_like, place_of_event

GATHERING_LEVELS = ("region", "country")


class Spot(NamedTuple):
    """A location as some events have it."""

    written: str
    place: Place | None


class Places:
    def __init__(self, words: Sequence[str], locations: np.ndarray, place_ids: np.ndarray) -> None:
        """The two arrays have a row for each event, and hold places in `words`."""
        pairs, self.spot_of_row = np.unique(locations.astype(np.int64) * len(words) + place_ids, return_inverse=True)
        self.spots: list[Spot] = []
        self._written_as: dict[str, set[int]] = defaultdict(set)
        self._inside: dict[str, set[int]] = defaultdict(set)  # By the id of a place.
        for number, pair in enumerate(pairs.tolist()):
            written, place_id = (words[code] for code in divmod(pair, len(words)))
            place = place_of_event(written, place_id)
            self.spots.append(Spot(written, place))
            if written:
                self._written_as[name_key(written)].add(number)
            for outer_id in (place.id, *place.lies_in) if place else ():
                self._inside[outer_id].add(number)

    def within(self, name: str) -> np.ndarray:
        """Which events are at the place of this name or inside it: "United Kingdom" holds Leeds."""
        wanted = np.zeros(len(self.spots), bool)
        wanted[list(self._spots_within(name))] = True
        return wanted[self.spot_of_row]

    @cached_property
    def spot_names(self) -> list[str]:
        """One name for all the ways of writing a place, unless a filter would take that name for another place."""
        usual = [self._usual_names[spot.place.id] if spot.place else spot.written for spot in self.spots]
        found_by = {name: self._spots_within(name) for name in set(usual)}
        return [name if number in found_by[name] else self.spots[number].written for number, name in enumerate(usual)]

    @cached_property
    def names(self) -> list[str]:
        """What is offered as a filter, after the empty text: each spot, and what gathers several of them."""
        offered = dict.fromkeys(["", *self.spot_names])
        for place_id, spots in self._inside.items():
            place = find_place(place_id=place_id)
            if place and place.level in GATHERING_LEVELS and len({self.spot_names[spot] for spot in spots}) > 1:
                offered.setdefault(self._usual_names[place_id])
        return list(offered)

    @cached_property
    def table(self) -> np.ndarray:
        """For each spot, the places in `names` that hold it."""
        holders: list[list[int]] = [[] for _ in self.spots]
        for code, name in enumerate(self.names):
            for spot in self._spots_within(name):
                holders[spot].append(code)
        width = max([1, *map(len, holders)])
        return np.array([codes + [EMPTY] * (width - len(codes)) for codes in holders], np.int32).reshape(-1, width)

    @cached_property
    def _usual_names(self) -> dict[str, str]:
        return {
            place_id: name_like(place_id, [self.spots[spot].written for spot in sorted(spots)])
            for place_id, spots in self._inside.items()
        }

    def _spots_within(self, name: str) -> set[int]:
        extent = extent_of(name)
        inside = self._inside.get(extent.id, set()) if extent else set()
        return inside | self._written_as.get(name_key(name), set())
