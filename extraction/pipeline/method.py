"""What an extraction method is: settings, and stages whose steps share nothing but a workspace.

The steps of one stage may run at once, in any process on any machine. A stage starts when the one before it is done.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, Generic, Protocol, TypeVar

import numpy as np
from msgspec import Meta, Struct

from corpora.lexicon import Term

T = TypeVar("T")


class MethodSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A method's settings. Forms, the API and validation all follow from each field's type and `Meta`."""

    seed: Annotated[int, Meta(ge=0, lt=2**31, title="Seed", description="The same seed gives the same events.")] = 0


S = TypeVar("S", bound=MethodSettings)
S_co = TypeVar("S_co", bound=MethodSettings, covariant=True)


class Documents(Struct):
    """One shard of a corpus as columns, ordered by time and then by the user's id, with undated documents last."""

    ids: list[int]  # Only for naming documents in mentions: they follow file order, so no result may depend on them.
    texts: list[str]  # An article is its title, a line break and its body; just its body if it has no title.
    title_lengths: list[int]
    times: np.ndarray  # datetime64[s] on the corpus's own clock; NaT where a document has no time.


class Slot(IntEnum):
    ENTITY = 0
    DATE = 1
    LOCATION = 2
    KEYWORD = 3
    SUBJECT = 4
    TRIGGER = 5
    OBJECT = 6
    SENTENCE = 7


class Evidence(Struct, gc=False):
    """A document that reports an event."""

    document: int
    spans: list[int]  # Slot, start, end, slot, start, end...: code points of the document's text.
    weight: float = 1.0  # Higher for the more telling documents.


class Finding(Struct, kw_only=True, gc=False):
    """A tweet tuple or a news triple. An empty slot is an empty string."""

    rank: int  # From 1, best first, unique in the run.
    story: int  # The rank of the best finding that reports the same happening; often its own.
    size: int  # How many documents report that happening.
    score: float
    entity: str  # The subject, in news.
    keywords: list[str]  # The trigger alone, in news.
    object: str = ""
    location: str = ""
    date: datetime.date | None = None
    negated: bool = False
    planned: bool = False
    parts: dict[str, float]  # What the score is made of.
    details: dict[str, Any] = {}  # For the event's page: runners-up, and how the date was reached.
    evidence: list[Evidence]  # One sentence, in news, with its Slot.SENTENCE span first.


class Workspace(Protocol[S_co]):
    """All that a step can read and write. Its writes take effect together when it ends, or not at all."""

    @property
    def settings(self) -> S_co: ...

    @property
    def shards(self) -> int:
        """How many shards the documents make."""

    def documents(self, shard: int) -> Documents: ...

    def terms(self) -> list[Term]:
        """The corpus's dictionary entries as they stood at launch, in a fixed order."""

    def headlines(self) -> list[str]:
        """Headlines given besides the corpus's own, sorted."""

    def put(self, name: str, value: Any) -> None:
        """Hand a value on to later stages: structs, dataclasses, arrays and plain containers."""

    def get(self, name: str, shape: type[T]) -> T: ...

    def cached(self, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        """What `compute` makes of each text, computed once per distinct text and version, across runs and corpora."""

    def progress(self, fraction: float) -> None:
        """Say how far this step is. Cheap; call it every second or so, since this is where a cancelled run stops."""

    def report(self, **facts: Any) -> None:
        """Record JSON-ready facts for the run's page."""

    def emit(self, findings: Iterable[Finding]) -> None: ...


@dataclass(frozen=True)
class Stage(Generic[S]):
    name: str  # Shown to users: "Tagging".
    work: Callable[[Workspace[S], int], None]  # Does step number n.
    steps: Callable[[Workspace[S]], int] = lambda workspace: 1  # Asked when the stage starts; may be 0.


@dataclass(frozen=True)
class Preparation(Generic[S]):
    """A method's first stages, which a run skips if the last run had the same documents, dictionaries and key."""

    stages: int = 0  # How many. Later stages must not put a name that these have put.
    key: Callable[[S], object] = repr  # All else that they depend on: their settings, code and models.


@dataclass(frozen=True)
class Method(Generic[S]):
    """Raise `eventsite.errors.Refusal` from a step to end the run with a message that names the cause."""

    presets: Mapping[str, S]  # "default" and "paper", at least.
    stages: Sequence[Stage[S]]
    shard_size: int  # Documents in a shard, at most.
    libraries: Sequence[str]  # Distributions whose versions a run records.
    preparation: Preparation[S] = Preparation()
