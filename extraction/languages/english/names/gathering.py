"""A run's dictionary of names, from its tweets, from news and from what people have entered."""

from collections.abc import Sequence

import numpy as np

from corpora.lexicon import Term
from extraction.languages.english.names import aliases
from extraction.languages.english.names.candidates import (
    ANYWHERE,
    NEVER_NAMES,
    NOWHERE_SURE,
    Candidate,
    candidates,
    floor_of,
    is_name,
    type_of,
)
from extraction.languages.english.names.compounds import compound_names, discount_inner, has_clean_ends
from extraction.languages.english.names.dictionary import Form, Name, Names, enter_terms, is_built, meant, term_phrases
from extraction.languages.english.names.fuzzy import join_spellings
from extraction.languages.english.names.phrase_counts import Count, PhraseCounts
from extraction.languages.english.names.places import is_place, is_unlisted_place, place_names, well_known_places
from extraction.languages.english.names.writing import capitalised, shown
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.hashtags import split_letters
from extraction.languages.english.words.spelling import phrase_key
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

LEAST_HANDLE = 3
LEAST_TAGGED, LEAST_UNUSUAL = 2, 5  # Uses from which a phrase that the dictionary turns down is noted all the same.
FEW_WORDS = 10_000  # In a collection with fewer words than this, a name need not be repeated to be believed.


def built_names(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if is_built(term)]


def peoples_terms(terms: Sequence[Term]) -> list[Term]:
    """In rising order of authority."""
    names = [term for term in terms if term.kind == "names" and not is_built(term)]
    return [*sorted(names, key=lambda term: term.edited), *(term for term in terms if term.kind == "blocked")]


def sought_phrases(terms: Sequence[Term]) -> np.ndarray:
    """The keys of the longer phrases that are worth counting even where the tagger finds no name."""
    phrases = [phrase for _, found in term_phrases(built_names(terms)) for phrase in found if " " in phrase]
    return np.append(well_known_places(), np.array([phrase_key(phrase) for phrase in phrases], np.uint64))


def gather(counted: PhraseCounts, source: str, terms: Sequence[Term]) -> Names:
    """`source` is the setting that says where names come from."""
    found = candidates(counted)
    names: Names = {}
    if source == "tagger":
        names = {phrase: Form(_as_tagged(each), ANYWHERE) for phrase, each in found.items() if each.tagged}
    elif source == "news":
        enter_terms(names, sorted(built_names(terms), key=lambda term: term.count))
        join_spellings(names, {phrase: each for phrase, each in found.items() if phrase not in names})
    else:
        names = _infer(counted, found, terms)
    enter_terms(names, peoples_terms(terms))
    if source != "tagger":
        aliases.add_run_together(names)
    if source == "both":
        _add_doubtful(names, found)
    return names


def _add_doubtful(names: Names, found: dict[str, Candidate]) -> None:
    """What may be a name stays a keyword, but is noted: in one event it may still prove a name."""
    for phrase, candidate in found.items():
        words = phrase.split()
        sometimes_tagged = candidate.tagged >= LEAST_TAGGED
        unusual = candidate.count >= LEAST_UNUSUAL and not any(map(wordlist().is_ordinary, words))
        if (sometimes_tagged or unusual) and phrase not in names and phrase not in NEVER_NAMES:
            well_formed = has_clean_ends(candidate) if len(words) > 1 else phrase[0].isalpha() and len(phrase) > 1
            if well_formed:
                names[phrase] = Form(None, NOWHERE_SURE)


def _as_tagged(candidate: Candidate) -> Name:
    if candidate.kind != Kind.PLACE:
        return Name(shown(candidate), type_of(candidate), candidate.phrase, candidate.count)
    place = gazetteer().readings.get(candidate.phrase, (-1,))[0]
    return Name(shown(candidate), "place", candidate.phrase, candidate.count, place)


def _infer(counted: PhraseCounts, found: dict[str, Candidate], terms: Sequence[Term]) -> Names:
    for term, (phrase, *_) in term_phrases(built_names(terms)):
        if phrase in found:
            found[phrase].news = term
    seen = dict(zip(counted.phrases, counted.counts[:, Count.SEEN].tolist(), strict=True))
    for phrase in sorted(gazetteer().demonyms.keys() & seen.keys()):
        found.setdefault(phrase, Candidate(phrase, seen=seen[phrase], count=seen[phrase]))
    places = {phrase: candidate for phrase, candidate in found.items() if is_place(candidate)}
    least = 1 if sum(seen.values()) < FEW_WORDS else 2
    others = [each for phrase, each in found.items() if phrase not in places]
    others = [each for each in others if (each.news and each.count) or each.count >= least]
    longer_places = [each for each in places.values() if " " in each.phrase]
    longer = discount_inner([*longer_places, *compound_names(others, seen)], found)
    singles = [each for each in others if " " not in each.phrase and is_name(each)]

    names = place_names(list(places.values()))
    for each in [*singles, *longer]:
        if each.phrase not in places:
            kind = "place" if is_unlisted_place(each) else type_of(each)
            names[each.phrase] = Form(Name(shown(each), kind, each.phrase, each.free), floor_of(each))
    _add_handles(names, counted)
    join_spellings(names, found)
    aliases.join_variants(names)
    aliases.link_short_forms(names, found)
    return names


def _add_handles(names: Names, counted: PhraseCounts) -> None:
    """A handle that many tweets mention is a name if it spells one."""
    known = wordlist()
    for row in np.flatnonzero(counted.counts[:, Count.HANDLE] >= LEAST_HANDLE).tolist():
        words = split_letters(counted.phrases[row])
        phrase, count = " ".join(words), int(counted.counts[row, Count.HANDLE])
        person = len(words) == 2 and known.has(words[0], Listed.GIVEN_NAME) and known.has(words[1], Listed.SURNAME)
        proper = known.has(phrase, Listed.PROPER) and not known.is_ordinary(phrase) and phrase not in NEVER_NAMES
        if name := meant(names, phrase):
            name.count += count
        elif person or proper:
            name = Name(capitalised(phrase), "person" if person else "other", phrase, count)
            names[phrase] = Form(name, ANYWHERE)
