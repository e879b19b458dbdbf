"""What pages, exports and scores ask of an event's shape, so that none of them branches on the kind of corpus."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import msgspec

from extraction.pipeline.findings import Finding, Slot

TRIPLE_SLOTS = {Slot.SUBJECT, Slot.TRIGGER, Slot.OBJECT}


class Record(msgspec.Struct, gc=False):
    """All that an export can say of an event. The site reads it from the database, the Python call from a finding."""

    rank: int
    story: int
    size: int
    score: float
    entity: str
    keywords: list[str]
    trigger: str
    object: str
    entity_name: str
    object_name: str
    location: str
    place: str
    latitude: float | None
    longitude: float | None
    date: datetime.date | None
    negated: bool
    planned: bool
    main: bool
    type: str
    key: str
    change: str
    category: str
    first_reported: datetime.datetime | None  # In UTC.
    parent_key: str | None
    document: str  # The user's id of its most telling document.
    sentence: str  # The sentence there that reports it.
    documents: list[str]  # The most telling first. Empty unless the shape exports them.
    link: str  # Where its most telling document is on the web.
    surged: bool = False
    verdict: str | None = None
    corrections: dict[str, Any] | None = None  # What people would have in its slots.


@dataclass(frozen=True)
class Shape:
    name: str
    document: str  # What one of its documents is called.
    slots: Mapping[str, str]  # As users name each, in the order shown, and the field of an event that holds it.
    # The fields that make up what an event says. Events that agree in them make the same claim.
    says: Sequence[str]
    names: Mapping[str, str]  # The fields that hold a phrase, and the field of the name inside each.
    parties: tuple[str, str]  # The fields of who acts, and of whom or where they deal with.
    happening: str  # What a word that says what happened is called, as a filter too.
    facets: Mapping[str, str]  # The filters whose commonest values are offered, and their headings.
    columns: Mapping[str, str]  # Of an export, in order, and the field of a `Record` that holds each.
    # Whether an event is what one sentence says, and not what many documents say together.
    in_one_sentence: bool

    @property
    def has_status(self) -> bool:
        """Whether an event can be denied, or only planned."""
        return "negated" in self.columns

    def said(self, event: Any) -> tuple[Any, ...]:
        """What an event says. Anything with its fields will do: a finding, a stored event or a verdict."""
        return tuple(getattr(event, name) for name in self.says)

    def key(self, finding: Finding, external_id: str, digest: bytes) -> str:
        """A new event's key follows from the data, never from database ids. The arguments name its best document.

        A triple is known by where its slots stand, so that no dictionary's rewording makes it another.
        """
        spans = finding.most_telling.spans
        if self.in_one_sentence:
            what: Any = [spans[at : at + 3] for at in range(0, len(spans), 3) if spans[at] in TRIPLE_SLOTS]
        else:
            what = self.said(finding), finding.parent is None
        return blake2b(msgspec.msgpack.encode((external_id, digest, what)), digest_size=8).hexdigest()

    def row(self, record: Record) -> dict[str, Any]:
        """An export's row, in which an empty slot is null."""
        values = {column: getattr(record, name) for column, name in self.columns.items()}
        return {column: None if value == "" else value for column, value in values.items()}


def columns_named(*names: str, **renamed: str) -> dict[str, str]:
    """Columns in this order. Each is held by the field of its own name, unless `renamed` gives another."""
    return {name: renamed.get(name, name) for name in names}


# Every shape's export has these after its own.
SHARED_COLUMNS = columns_named(
    *("rank", "size", "category", "key", "change"),
    *("parent", "headline", "first_reported", "main", "type", "latitude", "longitude", "verdict"),
    *("place", "link", "surged", "corrections"),
    parent="parent_key",
    headline="sentence",
)
