"""What a tuple says, apart from the run that said it. Verdicts are filed under its two keys.

Stored verdicts hold these keys, so the way they are made changes only together with a migration.
"""

import datetime
from hashlib import blake2b

import msgspec

from annotation.arithmetic.words import NAME_LENGTH, name_key, stem
from extraction.shapes.shape import Shape
from extraction.shapes.triples import TRIPLE
from extraction.shapes.tuples import TUPLE

JUDGED_KEYWORDS = 2  # The leading ones say what happened. The rest only add colour, and shift with the seed.


class Claim(msgspec.Struct, gc=False):
    entity: str  # The subject, in news.
    keywords: list[str] = []
    object: str = ""
    location: str = ""
    date: datetime.date | None = None
    negated: bool = False
    trigger: str = ""
    article: int | None = None  # In news alone.
    offset: int = 0  # Where the sentence starts in the article.

    @property
    def shape(self) -> Shape:
        return TUPLE if self.article is None else TRIPLE

    @property
    def words(self) -> list[str]:
        """Those that say what happened."""
        return [self.trigger] if self.shape.in_one_sentence else self.keywords

    @property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.words[:JUDGED_KEYWORDS]))

    @property
    def name(self) -> str:
        return name_key(self.entity or self.location)[:NAME_LENGTH]

    @property
    def event_key(self) -> str:
        """For the answer on entity, date and location. A triple has only one answer, so there it is `key`."""
        if self.shape.in_one_sentence:
            subject, trigger, object_, negated = TRIPLE.said(self)
            return _digest(self.article, self.offset, subject, [trigger], object_, negated)
        entity, date, location, _ = TUPLE.said(self)
        return _digest(name_key(entity), date, name_key(location))

    @property
    def key(self) -> str:
        """All that its shape says, without what differs between two ways of writing it."""
        return self.event_key if self.shape.in_one_sentence else _digest(self.event_key, sorted(self.stems))

    def likeness(self, other: "Claim") -> float:
        """The share of what this says that the other says too."""
        slots = [
            (name_key(self.entity), name_key(other.entity)),
            (name_key(self.location), name_key(other.location)),
            (self.object, other.object),
            (self.date, other.date),
        ]
        shared = [float(mine == theirs) for mine, theirs in slots if mine or theirs]
        shared.append(len(self.stems & set(map(stem, other.words))) / max(len(self.stems), 1))
        return sum(shared) / len(shared)


def _digest(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=12).hexdigest()
