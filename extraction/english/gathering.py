"""A run's dictionary of names, from its tweets, from news and from what people have entered."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from corpora.lexicon import Term
from extraction.english import aliases
from extraction.english.candidates import (
    ANYWHERE,
    NEVER_NAMES,
    Candidate,
    candidates,
    floor_of,
    is_name,
    is_place,
    is_unlisted_place,
    shown,
    type_of,
)
from extraction.english.compounds import compound_names, discount_inner
from extraction.english.gazetteer import gazetteer
from extraction.english.hashtags import split_letters
from extraction.english.names import Form, Name, Names, enter_terms, term_phrases
from extraction.english.spelling import phrase_key
from extraction.english.tagger import Kind
from extraction.english.tally import Count, Tally
from extraction.english.tokens import phrases_of
from extraction.english.wordlist import Listed, wordlist

LEAST_HANDLE = 3
FEW_WORDS = 10_000  # In a collection with fewer words than this, a name need not be repeated to be believed.


def built_names(terms: Sequence[Term]) -> list[Term]:
    """The names that were gathered from news. An entry without a count came from a person's file."""
    return [term for term in terms if term.kind == "names" and term.count and not term.edited]


def peoples_terms(terms: Sequence[Term]) -> list[Term]:
    """In rising order of authority."""
    names = [term for term in terms if term.kind == "names" and (term.edited or not term.count)]
    return [*sorted(names, key=lambda term: term.edited), *(term for term in terms if term.kind == "blocked")]


def sought_phrases(terms: Sequence[Term]) -> np.ndarray:
    """The keys of the longer phrases that are worth counting even where the tagger finds no name."""
    phrases = [phrase for _, found in term_phrases(built_names(terms)) for phrase in found if " " in phrase]
    return np.append(_well_known_places(), np.array([phrase_key(phrase) for phrase in phrases], np.uint64))


@cache
def _well_known_places() -> np.ndarray:
    places = gazetteer()
    phrases = [
        p for p, (best, *_) in places.readings.items() if " " in p and not 0 < places.populations[best] < 100_000
    ]
    return np.array([phrase_key(phrase) for phrase in (*phrases, *places.demonyms) if " " in phrase], np.uint64)


def gather(tally: Tally, source: str, terms: Sequence[Term]) -> Names:
    """`source` is the setting that says where names come from."""
    found = candidates(tally)
    names: Names = {}
    if source == "tagger":
        names = {phrase: Form(_as_tagged(each), ANYWHERE) for phrase, each in found.items() if each.tagged}
    elif source == "news":
        enter_terms(names, sorted(built_names(terms), key=lambda term: term.count))
        aliases.join_spellings(names, {phrase: each for phrase, each in found.items() if phrase not in names})
    else:
        names = _infer(tally, found, terms)
    enter_terms(names, peoples_terms(terms))
    if source != "tagger":
        aliases.add_run_together(names)
    return names


def _as_tagged(candidate: Candidate) -> Name:
    if candidate.kind != Kind.PLACE:
        return Name(shown(candidate), type_of(candidate), candidate.phrase, candidate.count)
    place = gazetteer().readings.get(candidate.phrase, (-1,))[0]
    return Name(shown(candidate), "place", candidate.phrase, candidate.count, place)


def _infer(tally: Tally, found: dict[str, Candidate], terms: Sequence[Term]) -> Names:
    for term, (phrase, *_) in term_phrases(built_names(terms)):
        if phrase in found:
            found[phrase].news = term
    seen = dict(zip(tally.phrases, tally.counts[:, Count.SEEN].tolist(), strict=True))
    for phrase in gazetteer().demonyms.keys() & seen.keys():
        found.setdefault(phrase, Candidate(phrase, seen=seen[phrase], count=seen[phrase]))
    places = {phrase: candidate for phrase, candidate in found.items() if is_place(candidate)}
    least = 1 if sum(seen.values()) < FEW_WORDS else 2
    others = [
        each for each in found.values() if each.phrase not in places and each.count >= (1 if each.news else least)
    ]
    longer = compound_names(others, seen)
    longer = discount_inner([*(each for each in places.values() if " " in each.phrase), *longer], found)

    names = _places(list(places.values()))
    for each in [*(each for each in others if " " not in each.phrase and is_name(each)), *longer]:
        if each.phrase not in places:
            kind = "place" if is_unlisted_place(each) else type_of(each)
            names[each.phrase] = Form(Name(shown(each), kind, each.phrase, each.free), floor_of(each))
    _add_handles(names, tally)
    aliases.join_spellings(names, found)
    aliases.join_inhabitants(names, found)
    aliases.join_variants(names)
    aliases.link_nicknames(names, found)
    aliases.link_short_forms(names, found)
    return names


def _add_handles(names: Names, tally: Tally) -> None:
    """A handle that many tweets mention is a name if it spells one."""
    known = wordlist()
    for row in np.flatnonzero(tally.counts[:, Count.HANDLE] >= LEAST_HANDLE).tolist():
        words = split_letters(tally.phrases[row])
        phrase, count = " ".join(words), int(tally.counts[row, Count.HANDLE])
        person = len(words) == 2 and known.has(words[0], Listed.GIVEN_NAME) and known.has(words[1], Listed.SURNAME)
        if (form := names.get(phrase)) and form.name:
            form.name.count += count
        elif person or (
            known.has(phrase, Listed.PROPER) and not known.is_ordinary(phrase) and phrase not in NEVER_NAMES
        ):
            names[phrase] = Form(
                Name(shown(Candidate(phrase)), "person" if person else "other", phrase, count), ANYWHERE
            )


def _places(found: list[Candidate]) -> Names:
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
