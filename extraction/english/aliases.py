"""One name in several forms: spellings, initials, short forms, hashtags and handles."""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from extraction.english.candidates import ANYWHERE, NEVER_NAMES, UNLESS_UNLIKELY, Candidate
from extraction.english.gazetteer import gazetteer
from extraction.english.names import Form, Name, Names, distinct
from extraction.english.word_classes import COMPANY_ENDINGS
from extraction.english.wordlist import Listed, wordlist

SHORTEST_FUZZY = 5  # Letters. Shorter names match only exactly.
TWO_SLIPS = 10  # Letters from which two may differ.


def join_spellings(names: Names, found: dict[str, Candidate]) -> None:
    """Give a phrase to the commoner name that is spelled almost the same, unless it is a known word itself."""
    targets, variants = defaultdict(list), defaultdict(list)
    for phrase, form in names.items():
        if form.name and form.floor == ANYWHERE and len(phrase) >= SHORTEST_FUZZY and form.name.count > 1:
            targets[_block(phrase)].append((phrase, form.name))
    for phrase, candidate in found.items():
        if len(phrase) >= SHORTEST_FUZZY and candidate.belief >= 0.25 and _may_be_misspelt(phrase):
            variants[_block(phrase)].append(candidate)
    for block, candidates in variants.items():
        if rivals := sorted(targets[block], key=lambda target: -target[1].count):
            slips = cdist(
                [c.phrase for c in candidates],
                [p for p, _ in rivals],
                scorer=OSA.distance,
                score_cutoff=2,
                dtype=np.uint8,
            )
            for row, column in np.argwhere((slips > 0) & (slips <= 2)).tolist():
                _join_spelling(names, candidates[row], *rivals[column], slips[row, column])


def _block(phrase: str) -> tuple[str, int]:
    return phrase[0], phrase.count(" ")


def _is_known(word: str) -> bool:
    known = wordlist()
    return known.commonness(word) >= 3 or known.has(word, Listed.COMMON | Listed.PLACE | Listed.GIVEN_NAME)


def _may_be_misspelt(phrase: str) -> bool:
    return (
        phrase not in gazetteer().readings
        and phrase not in gazetteer().demonyms
        and (" " in phrase or not _is_known(phrase))
    )


def _join_spelling(names: Names, variant: Candidate, phrase: str, name: Name, slips: int) -> None:
    own = form.name if (form := names.get(variant.phrase)) else None
    if (own and (own.final().phrase != variant.phrase or variant.news)) or variant.count >= name.final().count:
        return
    for wrong, right in zip(variant.phrase.split(), phrase.split(), strict=True):
        # In a person's name the other words vouch for it, so one known spelling may stand for another.
        vouched = " " in phrase and name.type == "person" and slips == 1
        if wrong != right and (
            len(right) < SHORTEST_FUZZY or not wrong.isalpha() or (_is_known(wrong) and not vouched)
        ):
            return
    if slips == 1 or len(phrase) >= TWO_SLIPS:
        if own:
            name.absorb(own)
        names[variant.phrase] = Form(name, ANYWHERE)


def join_variants(names: Names) -> None:
    """Join a name with its initials, with itself less "Inc", and a person's long name with a part of it."""
    for name in distinct(names):
        words = name.phrase.split()
        if len(words) < 2 or name.type == "place":
            continue
        others = []
        if name.type == "person" and len(words) > 2:
            others = [" ".join(words[1:]), " ".join(words[:-1]), f"{words[0]} {words[-1]}"]
        elif words[-1] in COMPANY_ENDINGS:
            others = [" ".join(words[:-1])]
        elif name.type != "person":
            others = ["".join(word[0] for word in words if word not in ("of", "the", "and", "for", "&"))]
        for phrase in others:
            other = form.name.final() if (form := names.get(phrase)) and form.name else None
            # Two letters are the initials of too much, unless both names are much in use.
            if other and other.type != "place" and (len(phrase) > 2 or name.count >= max(5, other.count / 20)):
                commoner, rarer = sorted((name.final(), other), key=lambda each: -each.count)
                commoner.absorb(rarer)


def link_short_forms(names: Names, found: dict[str, Candidate]) -> None:
    """Note what each surname, given name and team name may be short for. Each tweet's time settles which."""
    longer: dict[str, dict[Name, bool]] = defaultdict(dict)
    for phrase, form in names.items():
        if form.name and " " in phrase:
            for short, is_head in _short_forms(phrase.split(), form.name.final()):
                longer[short][form.name.final()] = is_head
    for short, fulls in longer.items():
        form, candidate = names.get(short), found.get(short)
        own = form.name.final() if form and form.name else None
        if not candidate or short in NEVER_NAMES or len(short) < 3 or (own and (own.type == "place" or own in fulls)):
            continue
        likely = sorted((full for full in fulls if full.count >= 0.015 * candidate.count), key=lambda full: -full.count)
        if not likely or (not own and candidate.belief < 0.15):
            continue
        form = names.setdefault(short, Form(None, UNLESS_UNLIKELY if candidate.ordinary else ANYWHERE))
        form.short_for = likely[:5]
        # A rare surname or team name with one main bearer needs no mention of the full name close by.
        main = fulls[likely[0]] and likely[0].count >= 0.75 * sum(full.count for full in likely)
        if own and main and not wordlist().has(short, Listed.GIVEN_NAME) and likely[0].count > 1:
            form.name = likely[0]
            for other in (
                (f for f in names.values() if f.name and f.name.final() is own) if own.count > candidate.count else ()
            ):
                other.name, other.short_for = form.name, form.short_for


def _short_forms(words: list[str], name: Name) -> list[tuple[str, bool]]:
    if name.type == "person":
        return [(words[0], False), (words[-1], True)]
    if name.type in ("organisation", "other"):
        splits = range(1, len(words))
        return [(" ".join(words[i:]), True) for i in splits if " ".join(words[:i]) in gazetteer().readings]
    return []


def add_run_together(names: Names) -> None:
    """Let "@JaneRoe" and "#janeroe" stand for Jane Roe."""
    for phrase, form in list(names.items()):
        joined = phrase.replace(" ", "")
        if joined != phrase and form.name and not _is_known(joined):
            if (old := names.get(joined)) and old.name and old.name.final().phrase == joined:
                form.name.absorb(old.name)
            names[joined] = Form(form.name, ANYWHERE)
