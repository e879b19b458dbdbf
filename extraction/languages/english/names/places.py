"""Which of a collection's phrases are places, and which of the gazetteer's places they are."""

import math
from collections import Counter
from functools import cache

import numpy as np

from extraction.languages.english.names.candidates import NEVER_NAMES, Candidate, floor_of
from extraction.languages.english.names.dictionary import Form, Name, Names
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.spelling import phrase_key
from extraction.languages.english.words.tokens import phrases_of
from extraction.languages.english.words.word_classes import PLACE_ENDINGS
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

SMALL_TOWN, GREAT_TOWN = 100_000, 500_000  # In people.


@cache
def well_known_places() -> np.ndarray:
    """The keys of their names of several words."""
    places = gazetteer()
    longer = [(phrase, rows[0]) for phrase, rows in places.readings.items() if " " in phrase]
    phrases = [
        phrase for phrase, best in longer if places.populations[best] >= SMALL_TOWN or not places.populations[best]
    ]
    phrases += [phrase for phrase in places.demonyms if " " in phrase]
    return np.array([phrase_key(phrase) for phrase in phrases], np.uint64)


def is_place(candidate: Candidate) -> bool:
    """A gazetteer has towns called Police and Reading, so the smaller the place, the more its uses must show."""
    places, phrase = gazetteer(), candidate.phrase
    if phrase in places.demonyms or phrase not in places.readings:
        return phrase in places.demonyms
    best, place = places.readings[phrase][0], candidate.kinds[Kind.PLACE]
    if NEVER_NAMES.issuperset(phrase.split()) or len(phrase) == 2:
        return len(phrase) == 2 and candidate.tagged > 0 and place >= 0.5
    borne_by_people = wordlist().has(phrase.split()[0], Listed.GIVEN_NAME | Listed.SURNAME)
    if places.levels[best] in ("country", "continent") or places.populations[best] >= GREAT_TOWN:
        personal = borne_by_people and candidate.kinds[Kind.PERSON] >= 0.6 and candidate.setting < 0.15
        return not personal and (not candidate.ordinary or place >= 0.3)
    small = places.levels[best] == "town" and places.populations[best] < SMALL_TOWN
    if small and wordlist().famous.get(phrase, "place") not in ("place", "person"):
        return False
    if candidate.ordinary or candidate.generic:
        named = candidate.belief >= 0.5 and candidate.tagged >= 0.4 * candidate.count
        return named and place >= 0.5 and candidate.setting >= (0.35 if small else 0.15)
    has_other_uses = borne_by_people or wordlist().commonness(phrase) >= 4.2
    never_a_setting = candidate.count > 3 and candidate.setting < 0.1
    if small and has_other_uses and never_a_setting:
        return False
    return candidate.belief >= 0.3 and place + candidate.setting >= 0.5


def is_unlisted_place(candidate: Candidate) -> bool:
    """For a name that the gazetteer lacks. The tagger alone takes too many foreign names for places."""
    famous = wordlist().famous.get(candidate.phrase)
    if famous or (" " in candidate.phrase and candidate.phrase.split()[-1] in PLACE_ENDINGS):
        return famous in (None, "place") and candidate.kinds[Kind.PLACE] + candidate.setting >= 0.3
    if wordlist().has(candidate.phrase.split()[-1], Listed.COMMON):  # A museum or a hospital is also an actor.
        return False
    settings = candidate.setting * candidate.count / (candidate.count + 2)
    return settings >= 0.15 and candidate.kinds[Kind.PLACE] + settings >= 0.65


def place_names(found: list[Candidate]) -> Names:
    """Of several places with one name, take the largest, with weight for how much its region and country are named."""
    places = gazetteer()
    found = sorted(found, key=lambda candidate: (-candidate.count, candidate.phrase))
    readings = [
        (places.demonyms[c.phrase],) if c.phrase in places.demonyms else places.readings.get(c.phrase, ())
        for c in found
    ]
    mentions: Counter[int] = Counter()
    for candidate, options in zip(found, readings, strict=True):
        mentions.update(dict.fromkeys(options[:1], candidate.count))

    def likelihood(place: int) -> float:
        return places.populations[place] * math.sqrt(1 + sum(mentions[above] for above in places.lineage(place)[1:]))

    names: Names = {}
    by_row: dict[int, Name] = {}
    for candidate, options in zip(found, readings, strict=True):
        towns = places.levels[options[0]] == "town" and len(candidate.phrase) > 2
        row = max(options, key=likelihood) if towns else options[0]
        name = by_row.setdefault(row, Name(places.names[row], "place", "", place=row))
        name.count += candidate.free
        names[candidate.phrase] = Form(name, floor_of(candidate))
    for name, phrase in zip(by_row.values(), phrases_of([name.text for name in by_row.values()]), strict=True):
        name.phrase = phrase
        names.setdefault(phrase, Form(name, floor_of(Candidate(phrase))))
    return names
