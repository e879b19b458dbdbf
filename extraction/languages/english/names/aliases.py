"""One name in several forms: initials, short forms, hashtags and handles."""

from collections import defaultdict

from extraction.languages.english.names.candidates import ANYWHERE, NEVER_NAMES, UNLESS_UNLIKELY, Candidate
from extraction.languages.english.names.dictionary import Form, Name, Names, distinct, meant
from extraction.languages.english.names.fuzzy import is_known
from extraction.languages.english.tagging.tagger import Kind
from extraction.languages.english.words.word_classes import COMPANY_ENDINGS, JOINERS, PLACE_ENDINGS, STORMS
from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer

NO_DEMONYM = Listed.COMMON | Listed.SURNAME | Listed.GIVEN_NAME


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
        if not other or (other.type == "place") != (name.type == "place") or other.place >= 0:
            continue
        # Two letters are the initials of too much, unless both names are much in use.
        if _is_unrivalled(name, claimants) and (len(phrase) > 2 or name.count >= max(5, other.count / 20)):
            _join(name, other)


def _is_unrivalled(name: Name, claimants: list[Name]) -> bool:
    return name.count >= 0.75 * sum(claimant.count for claimant in claimants)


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
    # A team is known with and without its town.
    towns = [size for size in range(1, len(words)) if " ".join(words[:size]) in gazetteer().readings]
    return [initials, *(" ".join(words[size:]) for size in towns if words[-1].endswith("s") and name.type != "outlet")]


def _join(longer: Name, shorter: Name) -> None:
    """The longer name is shown unless it is far rarer."""
    longer = longer.final()
    kept, other = (longer, shorter) if longer.count >= 0.5 * shorter.count else (shorter, longer)
    kept.absorb(other)
    if other.type == "outlet":
        kept.type = "outlet"


def link_nicknames(names: Names, found: dict[str, Candidate]) -> None:
    """A team's name is clipped and keeps its plural: "Caps" for "Capitals"."""
    for phrase in list(names):
        team = meant(names, phrase)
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
    own, known = meant(names, short.phrase), wordlist()
    if (own and (own.type in ("place", "outlet") or own in is_surname)) or (not own and short.belief < 0.15):
        return
    # Few people have a rare name, and a famous one is hardly ever given in full.
    rare = not short.ordinary and not known.has(short.phrase, Listed.GIVEN_NAME | Listed.SURNAME)
    famous = rare and known.has(short.phrase, Listed.PROPER)
    fulls = [full for full in is_surname if full.count >= short.free * (0.003 if famous and is_surname[full] else 0.03)]
    if not fulls:
        return
    main, *_ = fulls = sorted(fulls, key=lambda full: -full.count)
    names.setdefault(short.phrase, Form(None, UNLESS_UNLIKELY if short.ordinary else ANYWHERE)).short_for = fulls[:5]
    # With one main bearer, the word is theirs even when the full name has not been used for hours.
    well_used = main.count >= 0.05 * short.free or (famous and short.kind == Kind.PERSON)
    if own and well_used and (rare or is_surname[main]) and _is_unrivalled(main, fulls):
        main.absorb(own)


def join_inhabitants(names: Names, found: dict[str, Candidate]) -> None:
    """Let "Londoners" and "Bostonian" stand for their places, as the gazetteer's demonyms do for countries."""
    for phrase, form in list(names.items()):
        if form.name and form.name.place >= 0 and form.floor == ANYWHERE and len(phrase) > 4:
            endings = ("n",) if phrase.endswith("a") else ("er", "ian", "ite")
            for people in (phrase.removesuffix("y") + ending + plural for ending in endings for plural in ("", "s")):
                if people in found and people not in gazetteer().readings and not wordlist().has(people, NO_DEMONYM):
                    names[people] = Form(form.name, ANYWHERE)


def add_run_together(names: Names) -> None:
    """Let "@JaneRoe" and "#janeroe" stand for Jane Roe."""
    for phrase, form in list(names.items()):
        joined = phrase.replace(" ", "")
        if joined != phrase and form.name and not is_known(joined):
            if (old := meant(names, joined)) and old.phrase == joined:
                form.name.absorb(old)
            names[joined] = Form(form.name, ANYWHERE)
