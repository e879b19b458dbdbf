"""All that a step can read and write. The site keeps it in PostgreSQL, and the Python call in memory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from corpora.lexicon import Term
from extraction.pipeline import facts
from extraction.pipeline.documents import Documents
from extraction.pipeline.findings import Amendment, Finding
from extraction.pipeline.packing import pack, unpack
from extraction.pipeline.settings import MethodSettings

T = TypeVar("T")
S_co = TypeVar("S_co", bound=MethodSettings, covariant=True)

FACTS, FINDINGS, AMENDMENTS = "run/facts/", "run/findings/", "run/amendments/"
BATCH_ROWS = 30_000  # Events and mentions that one step stores.


@dataclass(frozen=True)
class Channel(Generic[T]):
    """What one stage gives and later ones need: values of one type, in numbered parts, often one for each shard.

    The type is made of structs, dataclasses, arrays and plain containers.
    """

    name: str
    type: type[T]

    def name_of(self, part: int) -> str:
        return f"{self.name}/{part:06}"


@dataclass(frozen=True)
class Step:
    """Which step a workspace serves, and the channels that its stage has declared."""

    stage: int = 0
    number: int = 0
    needs: Collection[Channel[Any]] = ()
    gives: Collection[Channel[Any]] = ()


class Workspace(ABC, Generic[S_co]):
    """One step's view of a run. Its writes take effect together when it ends, or not at all."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self._appended = 0

    @property
    @abstractmethod
    def settings(self) -> S_co: ...

    @property
    @abstractmethod
    def shards(self) -> int:
        """How many shards the documents make."""

    @abstractmethod
    def documents(self, shard: int) -> Documents: ...

    @abstractmethod
    def terms(self) -> list[Term]:
        """The corpus's dictionary entries as they stood at launch, in a fixed order."""

    @abstractmethod
    def headlines(self) -> list[str]:
        """Headlines given besides the corpus's own, sorted."""

    @abstractmethod
    def cached(self, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        """What `compute` makes of each text, computed once per distinct text and version."""

    @abstractmethod
    def progress(self, fraction: float) -> None:
        """Say how far this step is. Cheap; call it every second or so, since this is where a cancelled run stops."""

    @abstractmethod
    def write(self, name: str, data: bytes) -> None:
        """The storage beneath channels, facts and findings. Stages use those."""

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def names(self, prefix: str) -> list[str]:
        """The stored names that start so, sorted."""

    def put(self, channel: Channel[T], value: T, part: int = 0) -> None:
        if channel not in self.step.gives:
            raise LookupError(f"The stage has not declared that it gives {channel.name}.")
        self.write(channel.name_of(part), pack(value))

    def get(self, channel: Channel[T], part: int = 0) -> T:
        self._check_needed(channel)
        return unpack(self.read(channel.name_of(part)), channel.type)

    def parts(self, channel: Channel[Any]) -> int:
        """How many parts have been put."""
        self._check_needed(channel)
        return len(self.names(f"{channel.name}/"))

    def every(self, channel: Channel[T]) -> Iterator[T]:
        """All the parts, in order."""
        self._check_needed(channel)
        return (unpack(self.read(name), channel.type) for name in self.names(f"{channel.name}/"))

    def report(self, **reported: Any) -> None:
        """Record JSON-ready facts for the run's page. See `facts.gather` for how those of several steps combine."""
        self._append(FACTS, reported)

    def emit(self, findings: Iterable[Finding]) -> None:
        batch, rows = [], 0
        for finding in findings:
            batch.append(finding)
            rows += 1 + len(finding.evidence)
            if rows >= BATCH_ROWS:
                self._append(FINDINGS, batch, f"/{len(batch)}")
                batch, rows = [], 0
        if batch:
            self._append(FINDINGS, batch, f"/{len(batch)}")

    def amend(self, amendment: Amendment) -> None:
        """Its rows are all the findings of earlier stages, in the order of the steps that emitted them."""
        start = 0
        for batch in self.emitted_batches():
            end = start + int(batch.rpartition("/")[2])  # A batch's name ends in its length.
            self._append(f"{AMENDMENTS}{batch}/", amendment.part(slice(start, end)))
            start = end

    def reported_facts(self) -> dict[str, Any]:
        return facts.gather(unpack(self.read(name), dict) for name in self.names(FACTS))

    def emitted_batches(self) -> list[str]:
        return self.names(FINDINGS)

    def emitted(self, batch: str) -> list[Finding]:
        findings = unpack(self.read(batch), list[Finding])
        for name in self.names(f"{AMENDMENTS}{batch}/"):
            unpack(self.read(name), Amendment).apply(findings)
        return findings

    def _check_needed(self, channel: Channel[Any]) -> None:
        if channel not in self.step.needs:
            raise LookupError(f"The stage has not declared that it needs {channel.name}.")

    def _append(self, prefix: str, value: Any, suffix: str = "") -> None:
        """Names sort by stage, step and turn, whichever step happened to finish first."""
        self.write(f"{prefix}{self.step.stage:03}/{self.step.number:06}/{self._appended:06}{suffix}", pack(value))
        self._appended += 1
