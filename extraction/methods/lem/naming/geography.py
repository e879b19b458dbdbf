"""Which of the gazetteer's places a name is in one event. The event's other places tell: Moore is in Oklahoma."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from extraction.languages.posts import Known, Sign, Vocabulary
from extraction.methods.lem.naming.candidates import Candidates
from extraction.places.gazetteer import NOWHERE, gazetteer

# What it adds to a reading's log population if all the event's tweets name another place in its region, or country.
PULL = {"town": 0.0, "region": 14.0, "country": 8.0, "continent": 0.0}
COLLECTIONS_READING = 2.5  # What it adds to be the reading that the collection as a whole suggests.
UNKNOWN_POPULATION = 100_000


@dataclass
class Geography:
    """Columns beside those of `Candidates`. The shares are of tweets that name other places."""

    place: np.ndarray  # A row of the gazetteer, or NOWHERE.
    inside: np.ndarray  # Places within it.
    around: np.ndarray  # Places that it lies in.
    nearby: np.ndarray  # Other places in its country.
    abroad: np.ndarray  # The most named place in another country.


def locate(candidates: Candidates, vocabulary: Vocabulary) -> Geography:
    count, spellings = len(candidates.spelling), candidates.spelling.tolist()
    readings = {spelling: readings_of(spelling, vocabulary) for spelling in set(spellings)}
    is_demonym = vocabulary.spellings.known[candidates.spelling] & Known.DEMONYM.value > 0
    weights = (candidates.share * np.where(is_demonym, 1, candidates.showing(Sign.PLACE))).tolist()
    found = Geography(np.full(count, NOWHERE), *np.zeros((4, count)))
    for event in range(len(candidates.offsets) - 1):
        options = {row: readings[spellings[row]] for row in candidates.rows_of(event) if readings[spellings[row]]}
        places = _settled(options, weights)
        for row, place in places.items():
            found.place[row] = place
        _relate(places, weights, found)
    return found


def readings_of(spelling: int, vocabulary: Vocabulary) -> tuple[int, ...]:
    """The places that it can name, that of the collection as a whole first."""
    known, spellings = gazetteer(), vocabulary.spellings
    flags, phrase = int(spellings.known[spelling]), spellings.phrases[spelling]
    place_id = vocabulary.places.ids[spellings.names[spelling]] if flags & Known.PLACE.value else ""
    usual = (known.rows[place_id],) if place_id else ()
    if flags & (Known.ENTERED | Known.DEMONYM).value:
        return usual
    return tuple(dict.fromkeys((*usual, *known.readings.get(phrase, ()))))


def _settled(options: dict[int, tuple[int, ...]], weights: list[float]) -> dict[int, int]:
    """Each row's likeliest reading, given the first readings of the others."""
    known = gazetteer()
    named: Counter[int] = Counter()
    for row, (first, *_) in options.items():
        named.update(dict.fromkeys(known.lineage(first), weights[row]))

    def likelihood(row: int, place: int) -> float:
        own = known.lineage(options[row][0])
        by_others = {above: named[above] - weights[row] * (above in own) for above in known.lineage(place)}
        pull = sum(PULL[known.levels[above]] * math.sqrt(max(share, 0)) for above, share in by_others.items())
        size = math.log(known.populations[place] or UNKNOWN_POPULATION)
        return size + pull + COLLECTIONS_READING * (place == options[row][0])

    def settle(row: int) -> int:
        # A country, or a region that goes before its namesakes, yields to no town.
        first, *others = options[row]
        rivals = [place for place in others if known.levels[first] == "town" or known.levels[place] != "town"]
        return max((first, *rivals), key=lambda place: likelihood(row, place)) if rivals else first

    return {row: settle(row) for row in options}


def _relate(places: dict[int, int], weights: list[float], found: Geography) -> None:
    known = gazetteer()
    lineages = {row: known.lineage(place) for row, place in places.items()}
    countries = {row: lineage[-2:][0] for row, lineage in lineages.items()}  # The last is the continent.
    for row, place in places.items():
        inside = around = nearby = abroad = 0.0
        for other, other_place in places.items():
            if other_place == place:
                continue
            if place in lineages[other]:
                inside += weights[other]
            elif other_place in lineages[row]:
                around += weights[other]
            elif countries[other] == countries[row]:
                nearby += weights[other]
            else:
                abroad = max(abroad, weights[other])
        found.inside[row], found.around[row], found.nearby[row], found.abroad[row] = inside, around, nearby, abroad
