"""Triples as the corpus's dictionaries have them: aliases in their usual form, listed places, and nothing blocked."""

import re
from collections.abc import Callable, Sequence

from corpora.lexicon import Term
from extraction.languages.articles import NO_PHRASE, Phrase, Span, Triple


class Wording:
    def __init__(self, terms: Sequence[Term], plain: Callable[[str], str]) -> None:
        self.plain = plain
        names = [term for term in terms if term.kind == "names"]
        self.usual = {self._key(form): term.text for term in names for form in (*term.aliases, term.text)}
        self.not_places = {self._key(term.text) for term in names if term.edited and term.type not in ("", "place")}
        self.blocked = {self._key(term.text) for term in terms if term.kind == "blocked"}
        places = {plain(form) for term in names if term.type == "place" for form in (term.text, *term.aliases)}
        longest_first = sorted(places, key=lambda form: (-len(form), form))
        self.places = re.compile("|".join(map(re.escape, longest_first))) if places else None
        synonyms = [(term.text, *term.aliases) for term in terms if term.kind == "thesaurus" and term.aliases]
        self.first_synonym = {word: min(words) for words in synonyms for word in words}
        self.first_synonym |= {words[0]: min(words) for words in synonyms}

    def _key(self, phrase: str) -> str:
        return self.plain(phrase).casefold()

    def name(self, phrase: str) -> str:
        """In its usual form; empty if it is blocked."""
        if not (self.usual or self.blocked):
            return phrase
        usual = self.usual.get(self._key(phrase), phrase)
        return usual if self.blocked.isdisjoint(map(self._key, (phrase, usual))) else ""

    def place(self, phrase: str) -> str:
        """In its usual form; empty if it is blocked, or listed as something else."""
        usual = self.name(phrase)
        return "" if self.not_places and self._key(usual) in self.not_places else usual

    def barred_spans(self, plain_text: str) -> list[Span]:
        """Where a text has names that may not be a place. Nor may a part of one."""
        folded = plain_text.casefold()
        names = (name for name in self.not_places | self.blocked if name in folded)
        return [found.span() for name in names for found in re.finditer(re.escape(name), folded)]

    def reworded(self, triples: list[Triple], plain_text: str) -> list[Triple]:
        """The triples that have nothing blocked in them, changed in place."""
        if not (self.usual or self.blocked):
            return triples
        allowed = [triple for triple in triples if self._allows(triple)]
        for triple in allowed:
            triple.subject, triple.subject_name = self._slot(triple.subject, triple.subject_name)
            triple.object, triple.object_name = self._slot(triple.object, triple.object_name)
            triple.place = self._place_of(triple, plain_text)
        return allowed

    def _allows(self, triple: Triple) -> bool:
        return all(self.name(phrase.text) for phrase in (triple.subject, triple.trigger, triple.object) if phrase.text)

    def _slot(self, phrase: Phrase, name: Phrase) -> tuple[Phrase, Phrase]:
        """A phrase that is listed whole is a name, whatever the reader took it for."""
        shown = Phrase(self.name(phrase.text), phrase.span)
        if self._key(phrase.text) in self.usual:
            return shown, shown
        usual = self.name(name.text)
        return shown, Phrase(usual, name.span) if usual else NO_PHRASE

    def _place_of(self, triple: Triple, plain_text: str) -> Phrase:
        """A listed place completes the one that was read, or stands in where none was."""
        listed = list(self.places.finditer(plain_text, *triple.sentence)) if self.places else []
        start, end = triple.place.span
        overlapping = [one for one in listed if one.start() < end and start < one.end()]
        completing = [Phrase(one[0], one.span()) for one in overlapping if one.start() < start or end < one.end()]
        for place in (*completing, triple.place, *(Phrase(one[0], one.span()) for one in listed)):
            if shown := self.place(place.text):
                return Phrase(shown, place.span)
        return NO_PHRASE
