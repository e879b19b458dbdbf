"""One name in several forms: spellings, initials, short forms, hashtags and handles."""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from extraction.english.candidates import ANYWHERE, NEVER_NAMES, UNLESS_UNLIKELY, Candidate
from extraction.english.gazetteer import gazetteer
from extraction.english.names import Form, Name, Names, distinct
from extraction.english.word_classes import COMPANY_ENDINGS, PLACE_ENDINGS, STORMS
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
    """Join each name with its shorter variants, and show the commonest."""
    claims: dict[str, list[Name]] = defaultdict(list)
    for name in distinct(names):
        if " " in name.phrase and name.place < 0:
            for phrase in _variants(name):
                claims[phrase].append(name)
    for phrase, claimants in claims.items():
        other = form.name.final() if (form := names.get(phrase)) and form.name else None
        name = max(claimants, key=lambda claimant: claimant.count)
        if not other or (other.type == "place") != (name.type == "place") or other.place >= 0:
            continue
        unrivalled = name.count >= 0.75 * sum(claimant.count for claimant in claimants)
        # Two letters are the initials of too much, unless both names are much in use.
        if unrivalled and (len(phrase) > 2 or name.count >= max(5, other.count / 20)):
            _join(name, other)


def _variants(name: Name) -> list[str]:
    words = name.phrase.split()
    if words[0] in STORMS:
        return [" ".join(words[1:])]
    if name.type == "person":
        return [" ".join(words[1:]), " ".join(words[:-1]), f"{words[0]} {words[-1]}"] if len(words) > 2 else []
    if words[-1] in COMPANY_ENDINGS | PLACE_ENDINGS or (name.type == "outlet" and words[-1] == "news"):
        return [" ".join(words[:-1])]
    initials = "".join(word[0] for word in words if word not in ("of", "the", "and", "for", "&"))
    # A team is known with and without its town.
    towns = [size for size in range(1, len(words)) if " ".join(words[:size]) in gazetteer().readings]
    return [initials, *(" ".join(words[size:]) for size in towns if words[-1].endswith("s") and name.type != "outlet")]


def _join(one: Name, other: Name) -> None:
    commoner, rarer = sorted((one.final(), other.final()), key=lambda name: -name.count)
    commoner.absorb(rarer)
    if rarer.type == "outlet":
        commoner.type = "outlet"


def link_nicknames(names: Names, found: dict[str, Candidate]) -> None:
    """A team's name is clipped and keeps its plural: "Caps" for "Capitals"."""
    for phrase, form in list(names.items()):
        team = form.name.final() if form.name else None
        if team and team.type == "organisation" and team.count >= 5 and phrase.endswith("s") and phrase.isalpha():
            singular = [] if wordlist().is_ordinary(phrase[:-1]) else [phrase[:-1]]
            for clipped in [*singular, *(f"{phrase[:size]}s" for size in range(3, min(6, len(phrase) - 2)))]:
                if clipped in found and clipped not in NEVER_NAMES and not found[clipped].written.isupper():
                    own = names.setdefault(clipped, Form(None, ANYWHERE))
                    own.short_for += [team] if not own.name or own.name.type != "place" else []


def link_short_forms(names: Names, found: dict[str, Candidate]) -> None:
    """Note whose surname or given name each word may be. Each tweet's time settles whose it is there."""
    bearers: dict[str, dict[Name, bool]] = defaultdict(dict)
    for phrase, form in names.items():
        if form.name and " " in phrase and form.name.final().type == "person":
            first, *_, last = phrase.split()
            bearers[first].setdefault(form.name.final(), False)
            bearers[last][form.name.final()] = True
    for short, is_surname in bearers.items():
        if short in found and short not in NEVER_NAMES and len(short) > 2:
            _link(names, found[short], is_surname)


def _link(names: Names, short: Candidate, is_surname: dict[Name, bool]) -> None:
    own = form.name.final() if (form := names.get(short.phrase)) and form.name else None
    if (own and (own.type in ("place", "outlet") or own in is_surname)) or (not own and short.belief < 0.15):
        return
    # Few people have a rare surname, so it takes fewer mentions of one of them to claim it.
    rare = not short.ordinary and not wordlist().has(short.phrase, Listed.GIVEN_NAME | Listed.SURNAME)
    shares = {full: full.count / max(short.free, 1) for full in is_surname}
    fulls = [full for full, share in shares.items() if share >= (0.003 if rare and is_surname[full] else 0.03)]
    if not fulls:
        return
    fulls.sort(key=lambda full: -full.count)
    main = fulls[0]
    names.setdefault(short.phrase, Form(None, UNLESS_UNLIKELY if short.ordinary else ANYWHERE)).short_for = fulls[:5]
    unrivalled = main.count >= 0.75 * sum(full.count for full in fulls)
    if own and unrivalled and (shares[main] >= 0.05 if rare != is_surname[main] else rare and own.type == "person"):
        main.absorb(own)


def join_inhabitants(names: Names, found: dict[str, Candidate]) -> None:
    """Let "Londoners" and "Bostonian" stand for their places, as the gazetteer's demonyms do for countries."""
    for phrase, form in list(names.items()):
        if form.name and form.name.place >= 0 and form.floor == ANYWHERE and len(phrase) >= SHORTEST_FUZZY:
            endings = ("n",) if phrase.endswith("a") else ("er", "ian", "ite")
            for people in (phrase.removesuffix("y") + ending + plural for ending in endings for plural in ("", "s")):
                if (
                    people in found
                    and people not in gazetteer().readings
                    and not wordlist().has(people, Listed.COMMON | Listed.SURNAME | Listed.GIVEN_NAME)
                ):
                    names[people] = Form(form.name, ANYWHERE)


def add_run_together(names: Names) -> None:
    """Let "@JaneRoe" and "#janeroe" stand for Jane Roe."""
    for phrase, form in list(names.items()):
        joined = phrase.replace(" ", "")
        if joined != phrase and form.name and not _is_known(joined):
            if (old := names.get(joined)) and old.name and old.name.final().phrase == joined:
                form.name.absorb(old.name)
            names[joined] = Form(form.name, ANYWHERE)
