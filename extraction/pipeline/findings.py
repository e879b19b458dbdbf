"""What a method finds: events, and the documents that report them."""

import datetime
from enum import IntEnum
from operator import attrgetter
from typing import Any

from msgspec import Struct


class Slot(IntEnum):
    ENTITY = 0
    DATE = 1
    LOCATION = 2
    KEYWORD = 3
    SUBJECT = 4
    TRIGGER = 5
    OBJECT = 6
    SENTENCE = 7


class Evidence(Struct, array_like=True, gc=False):
    """A document that reports an event."""

    document: int
    # Slot, start, end, slot, start, end...: code points of the document's text. A Slot.SENTENCE span comes first.
    spans: list[int]
    weight: float = 1.0  # Higher for the more telling documents.


def sentence_of(text: str, spans: list[int]) -> str:
    """The sentence that reports an event, or the whole text where none is marked."""
    return text[spans[1] : spans[2]] if spans[:1] == [Slot.SENTENCE] else text


class Finding(Struct, array_like=True, kw_only=True, gc=False):
    """An event of either shape. A slot that is empty, or that its shape lacks, is an empty string.

    Nothing here may quote a sentence: a headline is read from its document, so that it goes when that is deleted.
    """

    rank: int  # From 1, most important first, unique in the run.
    story: int  # The rank of the best finding that reports the same happening; often its own.
    parent: int | None = None  # The rank of the event that this is a development of. Its evidence includes this one's.
    size: int  # How many documents report that happening.
    score: float  # The probability that it is right.
    # What the ranks follow, so it never rises from one to the next. An update merges its findings with older events
    # by it, so it must mean the same in a run on part of the corpus.
    importance: float = 0.0
    entity: str  # Who: the subject of a triple.
    keywords: list[str] = []
    trigger: str = ""
    object: str = ""
    entity_name: str = ""  # The name inside a triple's subject, a pronoun resolved. Empty if it names nobody.
    object_name: str = ""
    location: str = ""
    place: str = ""  # The location's id in the gazetteer.
    latitude: float | None = None
    longitude: float | None = None
    date: datetime.date | None = None
    negated: bool = False
    planned: bool = False
    main: bool = False  # It is its article's main event.
    type: str = ""
    parts: dict[str, float]  # What the score is made of.
    details: dict[str, Any] = {}  # For the event's page: runners-up, and how the date was reached.
    first_report: int | None = None  # The document that reported it first, if that is not the most telling one.
    evidence: list[Evidence]  # One sentence, for a triple.

    @property
    def most_telling(self) -> Evidence:
        return self.evidence_in_order()[0]

    def evidence_in_order(self) -> list[Evidence]:
        """The most telling first."""
        if len(self.evidence) == 1:
            return self.evidence
        return sorted(self.evidence, key=attrgetter("weight"), reverse=True)


class Amendment(Struct):
    """What a later stage settles about findings, so that they need not be written again. A row for each finding."""

    fields: dict[str, list[Any]]  # Numbers, or None.
    details: dict[str, list[Any]] = {}  # None where a finding is not to have that detail.

    def part(self, rows: slice) -> "Amendment":
        fields = {name: values[rows] for name, values in self.fields.items()}
        return Amendment(fields, {name: values[rows] for name, values in self.details.items()})

    def apply(self, findings: list[Finding]) -> list[Finding]:
        """Changes them in place."""
        for name, values in self.fields.items():
            for finding, value in zip(findings, values, strict=True):
                setattr(finding, name, value)
        for name, values in self.details.items():
            for finding, value in zip(findings, values, strict=True):
                if value is not None:
                    finding.details[name] = value
        return findings
