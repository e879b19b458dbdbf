"""A dictionary of names: each with its usual form, and the phrases that stand for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from corpora.lexicon import Term
from extraction.languages.english.names.candidates import ANYWHERE, NEVER_NAMES, WHERE_LIKELY, WHERE_POSSIBLE
from extraction.languages.english.words.tokens import phrases_of
from extraction.languages.english.words.wordlist import wordlist
from extraction.places.gazetteer import gazetteer


@dataclass(eq=False)
class Name:
    text: str
    type: str  # As in a `Term`, or "blocked".
    phrase: str  # The plain words of its usual form.
    count: int = 0
    place: int = -1  # Its row in the gazetteer.
    merged_into: "Name | None" = None

    def final(self) -> "Name":
        return self.merged_into.final() if self.merged_into else self

    def absorb(self, other: "Name") -> None:
        kept, other = self.final(), other.final()
        if kept is not other:
            other.merged_into = kept
            kept.count += other.count


@dataclass
class Form:
    name: Name | None  # What the phrase stands for when none of the longer names is in the air.
    floor: int  # How sure the tagger must be.
    short_for: list[Name] = field(default_factory=list)
    entered: bool = False  # A person's dictionary has this very phrase.


Names = dict[str, Form]  # By plain phrase.


def meant(names: Names, phrase: str) -> Name | None:
    form = names.get(phrase)
    return form.name.final() if form and form.name else None


def distinct(names: Names) -> list[Name]:
    return list(dict.fromkeys(form.name.final() for form in names.values() if form.name))


def is_built(term: Term) -> bool:
    """Whether it is a name that was gathered from news. An entry without a count came from a person's file."""
    return term.kind == "names" and bool(term.count) and not term.edited


def term_phrases(terms: Iterable[Term]) -> list[tuple[Term, list[str]]]:
    """Each term with its plain phrases, that of its usual form first."""
    terms = list(terms)
    phrases = iter(phrases_of([text for term in terms for text in (term.text, *term.aliases)]))
    listed = [(term, [next(phrases) for _ in range(1 + len(term.aliases))]) for term in terms]
    return [(term, [phrase for phrase in found if phrase]) for term, found in listed if found[0]]


def enter_terms(names: Names, terms: Iterable[Term]) -> None:
    """Enter terms over what is there. A name that was shown as one of a term's forms joins it with all its own."""
    entered: set[Name] = set()
    for term, phrases in term_phrases(terms):
        before = [name for phrase in phrases if (name := meant(names, phrase))]
        name = _name_of(term, phrases, before)
        for other in before:
            if other.phrase in phrases and (other not in entered or other.phrase == name.phrase or term.edited):
                name.absorb(other)
        names.update({phrase: Form(name, _floor(phrase, term), entered=not is_built(term)) for phrase in phrases})
        entered.add(name)


def _name_of(term: Term, phrases: list[str], before: list[Name]) -> Name:
    """A term without a type has the one that was inferred."""
    readings = gazetteer().readings
    kind = "blocked" if term.kind == "blocked" else term.type or (before[0].type if before else "other")
    places = [name.place for name in before if name.place >= 0] + [readings[p][0] for p in phrases if p in readings]
    return Name(term.text, kind, phrases[0], term.count, places[0] if kind == "place" and places else -1)


def _floor(phrase: str, term: Term) -> int:
    if term.kind == "blocked":
        return ANYWHERE
    if phrase in NEVER_NAMES or (len(phrase) == 2 and not term.edited):
        return WHERE_LIKELY
    if term.edited or " " in phrase or not wordlist().is_ordinary(phrase):
        return ANYWHERE
    return WHERE_POSSIBLE
