"""One name in several forms: initials, short forms, hashtags and handles."""

from collections import defaultdict

from extraction.languages.english.names.candidates import (
    ANYWHERE,
    NEVER_NAMES,
    UNLESS_UNLIKELY,
    WHERE_POSSIBLE,
    Candidate,
)
from extraction.languages.english.names.dictionary import Form, Name, Names, distinct, meant
from extraction.languages.english.names.fuzzy import is_known
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.word_classes import COMPANY_ENDINGS, JOINERS, PLACE_ENDINGS, STORMS
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

UNRIVALLED = 0.75  # The share of all its claimants' uses from which a form goes to one of them.
# The uses that a full name needs, for each lone use of its given name or surname: for that word to be short for it now
# and then, and for it to be so always. A famous surname is hardly ever given in full.
MAY_BE_SHORT, MAY_BE_SHORT_IF_FAMOUS, ALWAYS_SHORT = 0.03, 0.003, 0.05
MOST_BEARERS = 5


def join_variants(names: Names) -> None:
    """Join each name with its shorter variants."""
    claims: dict[str, list[Name]] = defaultdict(list)
    for name in distinct(names):
        if " " in name.phrase and name.place < 0:
            for phrase in dict.fromkeys(_variants(name)):
                claims[phrase].append(name)
    for phrase, claimants in claims.items():
        other = meant(names, phrase)
        name = max(claimants, key=lambda claimant: claimant.count)
        if not other or other.place >= 0 or (other.type == "place") != (name.type == "place"):
            continue
        # Two letters are the initials of too much, unless both names are much in use.
        telling = len(phrase) > 2 or name.count >= max(5, other.count / 20)
        if telling and _is_unrivalled(name, claimants):
            _join(name, other)


def _is_unrivalled(name: Name, claimants: list[Name]) -> bool:
    return name.count >= UNRIVALLED * sum(claimant.count for claimant in claimants)


def _variants(name: Name) -> list[str]:
    words = name.phrase.split()
    if words[0] in STORMS:
        return [" ".join(words[1:])]
    if name.type == "person":
        parts = words[1:], words[-2:], words[:-1], words[:2], [words[0], words[-1]]
        return [" ".join(part) for part in parts if 1 < len(part) < len(words)]
    if words[-1] in COMPANY_ENDINGS | PLACE_ENDINGS or (name.type == "outlet" and words[-1] == "news"):
        return [" ".join(words[:-1])]
    initials = "".join(word[0] for word in words if word not in JOINERS)
    if not words[-1].endswith("s") or name.type == "outlet":
        return [initials]
    # A team is known with and without its town.
    town_sizes = [size for size in range(1, len(words)) if " ".join(words[:size]) in gazetteer().readings]
    return [initials, *(" ".join(words[size:]) for size in town_sizes)]


def _join(longer: Name, shorter: Name) -> None:
    """The longer name is shown unless it is far rarer."""
    longer = longer.final()
    kept, other = (longer, shorter) if longer.count >= 0.5 * shorter.count else (shorter, longer)
    kept.absorb(other)
    if other.type == "outlet":
        kept.type = "outlet"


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
    own, known = meant(names, short.phrase), wordlist()
    is_taken = own is not None and (own.type in ("place", "outlet") or own in is_surname)
    is_no_name = own is None and 100 * short.belief < WHERE_POSSIBLE
    if is_taken or is_no_name:
        return
    rare = not short.ordinary and not known.has(short.phrase, Listed.GIVEN_NAME | Listed.SURNAME)
    famous = rare and known.has(short.phrase, Listed.PROPER)

    def is_used_enough(full: Name) -> bool:
        return full.count >= short.free * (MAY_BE_SHORT_IF_FAMOUS if famous and is_surname[full] else MAY_BE_SHORT)

    fulls = sorted(filter(is_used_enough, is_surname), key=lambda full: -full.count)
    if not fulls:
        return
    floor = UNLESS_UNLIKELY if short.ordinary else ANYWHERE
    names.setdefault(short.phrase, Form(None, floor)).short_for = fulls[:MOST_BEARERS]
    # With one main bearer, the word is theirs even when the full name has not been used for hours.
    main = fulls[0]
    well_used = main.count >= ALWAYS_SHORT * short.free or (famous and short.kind == Kind.PERSON)
    if own and well_used and (rare or is_surname[main]) and _is_unrivalled(main, fulls):
        main.absorb(own)


def add_run_together(names: Names) -> None:
    """Let "@JaneRoe" and "#janeroe" stand for Jane Roe."""
    for phrase, form in list(names.items()):
        joined = phrase.replace(" ", "")
        if joined != phrase and form.name and not is_known(joined):
            if (old := meant(names, joined)) and old.phrase == joined:
                form.name.absorb(old)
            names[joined] = Form(form.name, ANYWHERE)
