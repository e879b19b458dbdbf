"""What a tuple says, apart from the run that said it. Verdicts are filed under its two keys."""

import datetime
from hashlib import blake2b

import msgspec

from annotation.arithmetic.words import NAME_LENGTH, name_key, stem

JUDGED_KEYWORDS = 2  # The leading ones say what happened. The rest only add colour, and shift with the seed.


class Claim(msgspec.Struct, gc=False):
    entity: str  # The subject, in news.
    keywords: list[str]  # The trigger alone, in news.
    object: str = ""
    location: str = ""
    date: datetime.date | None = None
    negated: bool = False
    article: int | None = None  # In news alone.
    offset: int = 0  # Where the sentence starts in the article.

    @property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.keywords[:JUDGED_KEYWORDS]))

    @property
    def name(self) -> str:
        return name_key(self.entity or self.location)[:NAME_LENGTH]

    @property
    def event_key(self) -> str:
        """For the answer on entity, date and location. A triple has only one answer, so there it is `key`."""
        if self.article is not None:
            return _digest(self.article, self.offset, self.entity, self.keywords, self.object, self.negated)
        return _digest(name_key(self.entity), self.date, name_key(self.location))

    @property
    def key(self) -> str:
        return self.event_key if self.article is not None else _digest(self.event_key, sorted(self.stems))

    def likeness(self, other: "Claim") -> float:
        """The share of what this says that the other says too."""
        slots = [
            (name_key(self.entity), name_key(other.entity)),
            (name_key(self.location), name_key(other.location)),
            (self.object, other.object),
            (self.date, other.date),
        ]
        shared = [float(mine == theirs) for mine, theirs in slots if mine or theirs]
        shared.append(len(self.stems & set(map(stem, other.keywords))) / max(len(self.stems), 1))
        return sum(shared) / len(shared)


def _digest(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=12).hexdigest()
