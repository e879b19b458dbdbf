"""Misspelt names, matched after the exact ones."""

import re
from collections import defaultdict

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from extraction.languages.english.names.candidates import ANYWHERE, Candidate
from extraction.languages.english.names.dictionary import Form, Name, Names, meant
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

SHORTEST = 5  # Letters. Shorter words match only exactly, and those just so long may differ only in a vowel.
VOWEL = re.compile("[aeiouy]")
TWO_SLIPS = 10  # Letters from which two may differ.
KNOWN = Listed.COMMON | Listed.PLACE | Listed.GIVEN_NAME


def is_known(word: str) -> bool:
    return wordlist().commonness(word) >= 3 or wordlist().has(word, KNOWN)


def join_spellings(names: Names, found: dict[str, Candidate]) -> None:
    """Give a phrase to the commoner name that is spelled almost the same, unless it is a known word itself."""
    targets, variants = defaultdict(list), defaultdict(list)
    for phrase, form in names.items():
        if form.name and form.floor == ANYWHERE and len(phrase) >= SHORTEST and form.name.count > 1:
            targets[_block(phrase)].append((phrase, form.name))
    for phrase, candidate in found.items():
        if len(phrase) >= SHORTEST and candidate.belief >= 0.25 and _may_be_misspelt(phrase):
            variants[_block(phrase)].append(candidate)
    for block, candidates in variants.items():
        if rivals := sorted(targets[block], key=lambda target: -target[1].count):
            rows, columns = [candidate.phrase for candidate in candidates], [phrase for phrase, _ in rivals]
            slips = cdist(rows, columns, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
            for row, column in np.argwhere((slips > 0) & (slips <= 2)).tolist():
                _join(names, candidates[row], *rivals[column], slips[row, column])


def _block(phrase: str) -> tuple[str, int]:
    """Only phrases with the same first letter and as many words are compared."""
    return phrase[0], phrase.count(" ")


def _may_be_misspelt(phrase: str) -> bool:
    places = gazetteer()
    return phrase not in places.readings and phrase not in places.demonyms and (" " in phrase or not is_known(phrase))


def _join(names: Names, variant: Candidate, phrase: str, name: Name, slips: int) -> None:
    own = meant(names, variant.phrase)
    if (own and (own.phrase != variant.phrase or variant.news)) or variant.count >= name.final().count:
        return
    vouched = " " in phrase and name.type == "person" and slips == 1
    pairs = zip(variant.phrase.split(), phrase.split(), strict=True)
    if (slips == 1 or len(phrase) >= TWO_SLIPS) and all(_may_stand_for(*pair, vouched) for pair in pairs):
        if own:
            name.absorb(own)
        names[variant.phrase] = Form(name, ANYWHERE)


def _may_stand_for(wrong: str, right: str, vouched: bool) -> bool:
    """In a person's name the other words vouch for a known spelling too, unless it makes another known surname."""
    if wrong == right or len(right) < SHORTEST or not wrong.isalpha():
        return wrong == right
    if min(len(wrong), len(right)) <= SHORTEST and not vouched and VOWEL.sub("", wrong) != VOWEL.sub("", right):
        return False
    known = wordlist()
    surnames = all(known.has(word, Listed.SURNAME) for word in (wrong, right))
    return not is_known(wrong) or (vouched and (not surnames or known.has(wrong, Listed.GIVEN_NAME)))
