"""Running a pipeline with no database: the workspace is in memory, and a stage's steps run in forked processes."""

import gc
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, TypeVar

import numpy as np

from corpora.lexicon import Term
from eventsite.cores import OBJECTS_BETWEEN_COLLECTIONS
from extraction.pipeline.documents import Documents
from extraction.pipeline.findings import Finding
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.stages import Pipeline
from extraction.pipeline.workspace import Channel, Step, Workspace

S = TypeVar("S", bound=MethodSettings)
Written = dict[str, bytes]
Show = Callable[[str, float], None]  # Is told the stage at work, and how far the whole run is.


@dataclass
class MemoryRun(Generic[S]):
    pipeline: Pipeline[S]
    settings: S
    documents: Documents  # All of them, in order.
    terms: Sequence[Term] = ()
    headlines: Sequence[str] = ()
    cache: dict[tuple[str, str], bytes] | None = None  # Keeps what depends on one text alone, from run to run.
    stored: Written = field(default_factory=dict)

    def __post_init__(self) -> None:
        lengths = np.array([len(text.encode()) for text in self.documents.texts], np.int64)
        self.shards = self.pipeline.shard_size.cut(lengths)

    def run(self, processes: int = 1, show: Show = lambda stage, fraction: None) -> list[Finding]:
        """The findings, best first."""
        stages = self.pipeline.stages
        for position, stage in enumerate(stages):
            show(stage.name, position / len(stages))
            count = stage.steps(MemoryWorkspace(self, stage.step(position)))
            written: Written = {}
            for done, step_writes in enumerate(self._do_steps(position, count, processes), 1):
                written |= step_writes
                show(stage.name, (position + done / count) / len(stages))
            self.stored |= written
        workspace = self.workspace()
        findings = [finding for batch in workspace.emitted_batches() for finding in workspace.emitted(batch)]
        return sorted(findings, key=attrgetter("rank"))

    @property
    def facts(self) -> dict[str, Any]:
        return self.workspace().reported_facts()

    def workspace(self) -> "MemoryWorkspace[S]":
        """For looking at all that the stages have given, once they have run."""
        given: list[Channel[Any]] = [channel for stage in self.pipeline.stages for channel in stage.gives]
        return MemoryWorkspace(self, Step(needs=given))

    def do_step(self, position: int, number: int) -> Written:
        stage = self.pipeline.stages[position]
        workspace = MemoryWorkspace(self, stage.step(position, number))
        stage.work(workspace, number)
        return workspace.written

    def _do_steps(self, position: int, count: int, processes: int) -> Iterator[Written]:
        processes = min(processes, count)
        if processes < 2 or not _can_fork():
            yield from (self.do_step(position, number) for number in range(count))
            return
        # A forked process has the run as it stands, so only what a step writes is copied between processes.
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _adopt, (self,))
        try:
            yield from pool.map(_do_adopted_step, [position] * count, range(count))
        finally:
            pool.shutdown(cancel_futures=True)


class MemoryWorkspace(Workspace[S]):
    def __init__(self, run: MemoryRun[S], step: Step) -> None:
        super().__init__(step)
        self.run = run
        self.written: Written = {}

    @property
    def settings(self) -> S:
        return self.run.settings

    @property
    def shards(self) -> int:
        return len(self.run.shards)

    def documents(self, shard: int) -> Documents:
        whole, part = self.run.documents, self.run.shards[shard]
        return Documents(whole.ids[part], whole.texts[part], whole.title_lengths[part], whole.times[part])

    def terms(self) -> list[Term]:
        return list(self.run.terms)

    def headlines(self) -> list[str]:
        return sorted(self.run.headlines)

    def cached(self, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        known = {} if self.run.cache is None else self.run.cache
        if new := [text for text in dict.fromkeys(texts) if (version, text) not in known]:
            known.update(zip(((version, text) for text in new), compute(new), strict=True))
        return [known[version, text] for text in texts]

    def progress(self, fraction: float) -> None:
        """Progress is shown by whole steps, and Ctrl-C is what cancels."""

    def write(self, name: str, data: bytes) -> None:
        self.written[name] = data

    def read(self, name: str) -> bytes:
        return self.run.stored[name]

    def names(self, prefix: str) -> list[str]:
        return sorted(name for name in self.run.stored if name.startswith(prefix))


def _can_fork() -> bool:
    """A worker of `multiprocessing.Pool`, or of Celery, may have no children."""
    return "fork" in multiprocessing.get_all_start_methods() and not multiprocessing.current_process().daemon


_adopted: list[MemoryRun[Any]] = []  # In a forked process: the run that it works for.


def _adopt(run: MemoryRun[Any]) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    _adopted.append(run)


def _do_adopted_step(position: int, number: int) -> Written:
    return _adopted[-1].do_step(position, number)
