"""What spaCy's parses teach: each word's role, and rough triples."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.news.labels import Label
from extraction.languages.chinese.features import Role

ROLE_OF_TAG = {
    **dict.fromkeys(("VC", "VE"), Role.COPULA),
    **dict.fromkeys(("CD", "OD", "M"), Role.AMOUNT),
    **dict.fromkeys(("JJ", "VA"), Role.ADJECTIVE),
    **dict.fromkeys(("AD", "CS"), Role.ADVERB),
    **dict.fromkeys(("P", "BA", "LB", "SB"), Role.PREPOSITION),
    **dict.fromkeys(("DEC", "DEG"), Role.DE),
    "NT": Role.TIME,
    "LC": Role.LOCALISER,
    "CC": Role.AND,
    "DT": Role.DETERMINER,
    "PU": Role.MARK,
}
SUBJECTS = ("nsubj", "nsubjpass", "nmod:topic")
OBJECTS = ("dobj", "nmod:range")
ROLE_OF_NOUN = {
    **dict.fromkeys(SUBJECTS, Role.SUBJECT),
    **dict.fromkeys(OBJECTS, Role.OBJECT),
    **dict.fromkeys(("compound:nn", "nmod:assmod", "nmod", "name", "amod"), Role.MODIFIER),
    "nmod:prep": Role.GOVERNED,
}
CLAUSAL = ("ROOT", "conj", "ccomp", "dep")


class Word(NamedTuple):
    start: int
    end: int
    tag: str
    relation: str
    head: int


class Parse(NamedTuple):
    text: str
    words: list[Word]

    def role(self, word: Word) -> Role:
        if word.tag == "VV":
            while word.relation in ("conj", "ccomp", "compound:vc"):
                word = self.words[word.head]
            return (
                Role.PREDICATE if word.relation in CLAUSAL else Role.RELATIVE if word.relation == "acl" else Role.VERB
            )
        if word.tag in ("NN", "NR", "PN"):
            return ROLE_OF_NOUN.get(word.relation, Role.NOUN)
        return ROLE_OF_TAG.get(word.tag, Role.PARTICLE)

    def labels(self) -> Iterator[Label]:
        children: dict[int, dict[str, int]] = defaultdict(dict)
        starts = [word.start for word in self.words]
        for number, word in enumerate(self.words):
            if word.head != number:
                children[word.head][word.relation] = number
            if word.head > number:
                starts[word.head] = min(starts[word.head], starts[number])

        def phrase(verb: int, relations: tuple[str, ...]) -> list[tuple[int, int]]:
            heads = [children[verb][relation] for relation in relations if relation in children[verb]]
            return [(starts[head], self.words[head].end) for head in heads[:1]]

        for number, word in enumerate(self.words):
            if self.role(word) == Role.PREDICATE:
                owner = number
                while not phrase(owner, SUBJECTS) and self.words[owner].relation in ("conj", "ccomp"):
                    owner = self.words[owner].head
                if subject := phrase(owner, SUBJECTS):
                    yield Label(subject, [(word.start, word.end)], phrase(number, OBJECTS), core=True)


def read_parses(path: Path) -> list[Parse]:
    with path.open(encoding="utf-8") as lines:
        return [Parse(row["text"], [Word(*word) for word in row["words"]]) for row in map(json.loads, lines)]
