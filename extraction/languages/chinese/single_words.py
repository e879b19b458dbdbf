"""Candidates as the paper has them: every name, place or time word before a trigger with every one after it."""

import bisect
import itertools
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from extraction.languages.articles import NO_PHRASE, Span, Triple
from extraction.languages.chinese.passages import Passage
from extraction.languages.chinese.segmenters import Tagged
from extraction.languages.chinese.triples import circumstances
from extraction.languages.network.sheaves import Reading

# jieba's tags as the paper has them: its three for people are one.
ELEMENT_TAGS = {"nr": "nr", "nrfg": "nr", "nrt": "nr", "ns": "ns", "t": "t"}
NEAREST_ELEMENTS = 10  # On each side of a trigger; it bounds the work on a list of a thousand names.


class Element(NamedTuple):
    span: Span
    tag: str


class Sides(NamedTuple):
    subjects: list[Element]
    objects: list[Element]


def triggers_with_sides(passage: Passage, words: list[Tagged], triggers: Collection[str]) -> dict[Span, Sides]:
    """The triggers that have an element on each side in their sentence."""
    spans = list(itertools.pairwise(itertools.accumulate((len(word) for word, _ in words), initial=0)))
    found = {}
    for sentence in passage.sentences:
        first, after_last = (bisect.bisect_left(spans, (place, 0)) for place in sentence.span)
        elements: list[Element] = []
        elements_before: dict[Span, int] = {}
        for (word, tag), span in zip(words[first:after_last], spans[first:after_last], strict=True):
            if span[1] > sentence.span[1]:
                break
            if word in triggers:
                elements_before[span] = len(elements)
            elif tag in ELEMENT_TAGS:
                elements.append(Element(span, ELEMENT_TAGS[tag]))
        for span, count in elements_before.items():
            if 0 < count < len(elements):
                found[span] = Sides(elements[:count][-NEAREST_ELEMENTS:], elements[count:][:NEAREST_ELEMENTS])
    return found


def candidates(passage: Passage, reading: Reading, sides: Sides) -> Iterator[Triple]:
    shared = circumstances(passage, reading)
    subjects, objects = ([(passage.phrase(element.span), element.tag) for element in side] for side in sides)
    for (subject, subject_tag), (object_, object_tag) in itertools.product(subjects, objects):
        yield replace(
            shared,
            subject=subject,
            object=object_,
            subject_name=NO_PHRASE if subject_tag == "t" else subject,
            object_name=NO_PHRASE if object_tag == "t" else object_,
            tags=f"{subject_tag} {object_tag}",
        )
