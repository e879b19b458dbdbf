"""The paper's candidates for one trigger: each single word on its left with each on its right."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from extraction.languages.articles import NO_PHRASE, Phrase, Triple

NEAREST_ELEMENTS = 10  # On each side of a trigger; it bounds the work on a list of a thousand names.


class Element(NamedTuple):
    phrase: Phrase
    tag: str  # As in the paper: nr for a name, ns for a place, t for a time.

    @property
    def name(self) -> Phrase:
        return NO_PHRASE if self.tag == "t" else self.phrase


class Sides(NamedTuple):
    subjects: list[Element]
    objects: list[Element]


def candidates(shared: Triple, sides: Sides) -> Iterator[Triple]:
    """`shared` has the trigger and its circumstances."""
    for subject, object_ in itertools.product(*sides):
        yield replace(
            shared,
            subject=subject.phrase,
            object=object_.phrase,
            subject_name=subject.name,
            object_name=object_.name,
            tags=f"{subject.tag} {object_.tag}",
        )
